/**
 * A burst is split between the ledgers and over turns of the event loop, so batches are of any size. Some campaigns have
 * so many items or waves that a ledger keeps them, and loads only their changes.
 */
import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { WaitingRooms } from '../../../src/admission/waiting-room/waiting-rooms.js';
import { createLedger } from '../../../src/app/start/create-ledger.js';
import { Audiences } from '../../../src/audiences/audiences.js';
import { Blocks } from '../../../src/buyers/blocks.js';
import { Erasures } from '../../../src/buyers/erasure/erasures.js';
import { deriveFrom } from '../../../src/database/salt.js';
import { selectText } from '../../../src/database/table.js';
import { readDraw } from '../../../src/kinds/draw/draw-queries.js';
import { makeDraw } from '../../../src/kinds/draw/make-draw-queries.js';
import type { Ledger } from '../../../src/ledger/ledger.js';
import { FailedDeliveries } from '../../../src/notifications/failed-deliveries.js';
import { Activity } from '../../../src/operators/activity.js';
import type { EntryView } from '../../../src/protocol/entries.js';
import type { Operation } from '../../../src/rules/command.js';
import { noCampaign } from '../../../src/rules/decide.js';
import { LiveSettings } from '../../../src/settings/live-settings.js';
import { LocalBus } from '../../../src/toolkit/bus/local-bus.js';
import type { Random } from '../../support/random.js';
import type { Command } from '../command.js';
import type { SimulatedDatabase } from './simulated-database.js';
import { plain, submit } from './submit.js';

export interface Call {
  command: Command;
  answer?: unknown;
  /** Rises with the moment at which the ledger last looked at the command. */
  turn: number;
  /** The campaign that it was submitted to, unless it was answered before that. */
  reached?: string;
  /** The transaction that decided it, if that had the lock. */
  batch?: object;
  /** A batch decides ordinary commands, then changes of terms, then creations, and serves the lines after each round. */
  round?: string;
}

export const areOfOneRound = (one: Call, other: Call | undefined): boolean =>
  one.batch !== undefined && one.batch === other?.batch && one.round === other.round;

const currentCall = new AsyncLocalStorage<Call>();

/** Two ledgers on one database, as two processes would be. What each remembers of a campaign is often out of date. */
export class System {
  readonly audiences: Audiences;
  readonly blocks: Blocks;
  readonly settings: LiveSettings;
  /** The orders that entries have won, by entry. */
  readonly wins = new Map<string, string | null>();
  readonly #ledgers: Ledger[];
  readonly #sweeps: Promise<void>[] = [];
  #turns = 0;

  constructor(
    readonly database: SimulatedDatabase,
    readonly random: Random,
    readonly onBatch: (lane: string, commands: number) => void,
  ) {
    this.audiences = new Audiences(database);
    this.blocks = new Blocks(database);
    this.settings = new LiveSettings(database);
    this.#ledgers = [this.#startLedger(), this.#startLedger()];
  }

  get anyLedger(): Ledger {
    return this.random.pick(this.#ledgers);
  }

  /** The new one remembers nothing. */
  replaceLedger(): void {
    this.#ledgers[this.random.between(0, 1)] = this.#startLedger();
  }

  /** Sends the commands side by side, over a few turns of the event loop. Gives them in the order of their deciding. */
  async send(commands: Command[]): Promise<Call[]> {
    const calls: Call[] = commands.map((command) => ({ command, turn: 0 }));
    const ledgers = this.random.percent(50) ? this.#ledgers : [this.anyLedger];
    const pauseChance = this.random.pick([0, 5, 30]);
    const answered: Promise<void>[] = [];
    for (const call of calls) {
      const answer = currentCall.run(call, submit, this.random.pick(ledgers), call.command, this.blocks.exist);
      answered.push(
        // The model never expects a failure, so the comparison reports it beside its command.
        answer
          .catch((failure: unknown) => ({ failure }))
          .then((given) => {
            call.answer = given;
            call.turn ||= ++this.#turns;
          }),
      );
      if (this.random.percent(pauseChance)) await nextTurn();
    }
    await Promise.all(answered);
    await nextTurn();
    return calls.sort((one, other) => one.turn - other.turn);
  }

  /** One pass, in which the sweeper finds by itself what is due. */
  async sweep(): Promise<void> {
    await this.anyLedger.sweeper.startDue(() => {});
    await Promise.all(this.#sweeps.splice(0));
    await nextTurn();
  }

  /** Both ledgers may take up the background job at once. */
  async makeDraw(campaignId: string): Promise<void> {
    await Promise.all([this.anyLedger, this.anyLedger].map((ledger) => makeDraw(ledger, campaignId)));
    await nextTurn();
  }

  /** No answer tells the alias, so it is read from the erasure's note just before that goes. */
  async erase(buyerId: string): Promise<{ answer: unknown; alias: string | undefined }> {
    const { database, blocks, audiences } = this;
    let alias: string | undefined;
    const forget = async (): Promise<void> => {
      [alias] = await database.query('read', selectText('SELECT alias FROM onrush_erasures'));
    };
    const erasures = new Erasures(this.anyLedger, {
      blocks,
      audiences,
      rooms: new WaitingRooms(database),
      failedDeliveries: new FailedDeliveries(database),
      activity: new Activity(database),
      others: [{ forget }],
    });
    return { answer: plain(await database.alone(() => erasures.erase(buyerId))), alias };
  }

  readDraw(campaignId: string) {
    return this.anyLedger.submit(readDraw, campaignId, undefined);
  }

  #startLedger(): Ledger {
    const { database } = this;
    const ledger = createLedger(database, deriveFrom('salt'), new LocalBus());
    const submitToLedger = ledger.submit.bind(ledger);
    ledger.submit = (operation, id, ...rest) => submitToLedger(this.#watch(operation, id), id, ...rest);
    const finish = ledger.sweeper.finish.bind(ledger.sweeper);
    ledger.sweeper.finish = (id) => {
      const finished = finish(id);
      this.#sweeps.push(finished);
      return finished;
    };
    ledger.on('batch', (lane, commands) => this.onBatch(lane, commands));
    ledger.on('committed', (events) => {
      for (const [type, data] of events) if (type === 'entry.won') this.wins.set(data.id, (data as EntryView).orderId);
    });
    // The commands of the batch then fail with it, which the model never expects.
    ledger.on('unheardFailure', (error) => {
      throw error;
    });
    return ledger;
  }

  /** Notes when the operation runs, and changes nothing of what it does. */
  #watch<Input, Answer>(operation: Operation<Input, Answer>, campaignId: string): Operation<Input, Answer> {
    const call = currentCall.getStore();
    if (!call) return operation;
    call.reached = campaignId;
    call.round = operation.creates ? 'creations' : operation.changesTerms ? 'terms' : 'ordinary';
    const noting =
      <Args extends unknown[], Result>(step: (...args: Args) => Result) =>
      (...args: Args): Result => {
        call.turn = ++this.#turns;
        return step(...args);
      };
    const { needs = () => {}, decide, decideMissing = () => noCampaign } = operation;
    // A command that is answered from a snapshot takes its place when the snapshot is loaded.
    return {
      ...operation,
      needs: noting(needs),
      decide: noting((book, input) => {
        call.batch = book.batch;
        return decide(book, input);
      }),
      decideMissing: noting(decideMissing),
    };
  }
}
