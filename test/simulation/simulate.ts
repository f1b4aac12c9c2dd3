/**
 * Sends random commands (`traffic/`) to the real ledger and rules (`system/`), and checks each result against a model of the
 * API's contract (`model/`). A seed decides everything, even ids and draws, so a failure can be repeated. Any change to the
 * traffic or to the batches changes what every seed does.
 *
 * What is compared, and when:
 * - The answer: for every command, and every erasure.
 * - Each resource's events, with their order and their data: after each sweep. Those around an erased buyer's are read again
 *   after the erasure, and the whole feed at the end.
 * - A draw's state, hash and seed: before and after the job that makes it.
 * - All records and the sales report, by the API's queries: now and then, at the end, and a week after the end.
 * - The audit, which must find nothing: at the same times, and also with deadlines outstanding.
 *
 * Transactions run one at a time and never fail, and nothing runs beside an erasure. HTTP, imports, the waiting room, a
 * deletion during a void, lines and draws longer than one slice, row locks, PostgreSQL, MySQL, Redis and crashes are left
 * to the other suites.
 */
import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { cancelHolds } from '../../src/buyers/cancel-holds.js';
import { migrate } from '../../src/database/migrate.js';
import type { DrawView } from '../../src/protocol/entries.js';
import { groupBy } from '../../src/toolkit/group-by.js';
import { Random } from '../support/random.js';
import type { Command, Ticket } from './command.js';
import { FeedComparison } from './compare-feed.js';
import { compareAudit, compareState } from './compare-state.js';
import { compare } from './expectation.js';
import { awaitsDraw, drawView, makeDraw } from './model/draw.js';
import { Model } from './model/model.js';
import type { Campaign } from './model/records.js';
import { seedGlobals } from './system/seed-globals.js';
import { SimulatedDatabase } from './system/simulated-database.js';
import { areOfOneRound, type Call, System } from './system/system.js';
import type { Tally } from './tally.js';
import { buyerIds, regulars } from './traffic/buyers.js';
import { crowdedSales } from './traffic/crowded-sales.js';
import { buyerToErase, payOutTo } from './traffic/leaving-buyers.js';
import { audienceIds, madeAudienceIds } from './traffic/terms.js';
import { Traffic } from './traffic/traffic.js';

/** Short, so that repeating a failure takes seconds however long the search for it took. */
export const commandsPerSeed = 5000;

const startsAt = Date.parse('2027-06-18T12:00:00Z');
const weekMs = 7 * 86_400_000;

class Run {
  sent = 0;
  readonly #model: Model;
  readonly #system: System;
  readonly #traffic: Traffic;
  readonly #feed: FeedComparison;
  readonly #aliases = new Set<string>();

  constructor(
    readonly database: SimulatedDatabase,
    readonly random: Random,
    readonly tally: Tally,
  ) {
    this.#system = new System(database, random, (lane, commands) => tally.addBatch(lane, commands));
    const orderWonBy = (entryId: string) => this.#system.wins.get(entryId) ?? undefined;
    this.#model = new Model(startsAt, (corner) => tally.addCorner(corner), orderWonBy);
    const { tickets } = this.#system.anyLedger;
    const issue = (campaignId: string, buyerId: string) => tickets.issue(campaignId, buyerId, database.now()) as Ticket;
    this.#traffic = new Traffic(random, this.#model, issue);
    this.#feed = new FeedComparison(this.#system, this.#model);
  }

  async play(commands: number): Promise<void> {
    const { random } = this;
    for (const id of madeAudienceIds) await this.#replaceAudience(id);
    while (this.sent < commands) {
      if (random.percent(5)) await this.#deleteAudience();
      if (random.percent(3)) this.#system.replaceLedger();
      if (random.percent(5)) await this.#beforeLinesHear(this.#replaceAudience(random.pick(madeAudienceIds)));
      if (random.percent(this.#model.servesLines ? 1 : 30)) await this.#beforeLinesHear(this.#flipKillSwitch());
      this.#moveClock(this.#traffic.nextTime());
      if (random.percent(6)) await (random.percent(50) ? this.#block() : this.#liftBlocks());
      await this.#send(this.#traffic.nextBurst().slice(0, commands - this.sent));
      if (random.percent(20)) await this.#feed.readPage();
      // The audit must hold with deadlines outstanding too.
      if (random.percent(3)) await compareAudit(this.#system.anyLedger);
      if (random.percent(15)) await this.#sweepAndCompareFeed();
      if (random.percent(40)) await this.#makeDraws();
      if (random.percent(8)) await this.#erase(buyerToErase(random, this.#campaigns), random.percent(75));
      if (random.percent(0.5)) await this.#compareAll();
    }
    await this.#compareAll();
    for (const command of crowdedSales(this.#model.now)) await this.#send([command]);
    // Now every deadline has passed, so a hold, a team or a remainder that the sweeper cannot find will show.
    this.#moveClock(this.#model.now + weekMs);
    await this.#compareAll();
    await this.#erase(random.pick(regulars), true);
    await this.#send(this.#traffic.nextBurst());
    await this.#compareAll();
    await this.#feed.compareAgain();
  }

  get #campaigns(): Campaign[] {
    return [...this.#model.campaigns.values()];
  }

  #moveClock(now: number): void {
    this.database.moveClock(now);
    this.#model.moveClock(now);
  }

  /** A line may take a second to hear of a change outside its campaign. */
  async #beforeLinesHear(changing: Promise<void>): Promise<void> {
    await changing;
    this.#moveClock(this.#model.now + 1000);
  }

  /** Only the lines read the stored switch. A request brings its own word of it. */
  async #flipKillSwitch(): Promise<void> {
    this.#model.servesLines = !this.#model.servesLines;
    await this.#system.settings.edit({ claimsEnabled: this.#model.servesLines });
  }

  async #replaceAudience(id: string): Promise<void> {
    const members = buyerIds.filter(() => this.random.percent(70));
    this.#model.replaceAudience(id, members);
    await this.#system.audiences.replace(id, Readable.from([members]));
  }

  async #deleteAudience(): Promise<void> {
    const id = this.random.pick(audienceIds);
    const refusal = await this.#system.audiences.delete(id);
    compare('the deletion of an audience', refusal?.code, this.#model.deleteAudience(id), id);
  }

  async #block(): Promise<void> {
    const buyerId = this.random.pick(buyerIds);
    this.#model.blocked.add(buyerId);
    await this.#system.blocks.put(buyerId, null);
    if (this.random.percent(30)) return;
    const cancelled = await cancelHolds(this.#system.anyLedger, buyerId);
    await this.#system.sweep();
    this.#model.beSeen();
    compare('the holds that a block cancels', cancelled.sort(), this.#model.cancelHolds(buyerId).sort(), buyerId);
  }

  async #liftBlocks(): Promise<void> {
    for (const buyerId of buyerIds.filter(() => this.random.percent(70)))
      compare('the lifting of a block', await this.#system.blocks.lift(buyerId), this.#model.blocked.delete(buyerId));
    await this.#system.blocks.refresh();
  }

  async #erase(buyerId: string, paysOutFirst: boolean): Promise<void> {
    await this.#sweepAndCompareFeed();
    if (paysOutFirst) {
      await this.#send(payOutTo(buyerId, this.#campaigns));
      await this.#sweepAndCompareFeed();
    }
    const { answer, alias } = await this.#system.erase(buyerId);
    if (alias !== undefined) this.#traffic.postStragglersOf(buyerId);
    compare('an erasure', answer, this.#model.erase(buyerId, alias ?? 'an alias'), buyerId);
    this.tally.addAnswer({ type: 'erase' }, answer);
    if (alias === undefined) return;
    assert(/^erased-[\da-f]{24}$/.test(alias) && !this.#aliases.has(alias), `${alias} is no new alias`);
    this.#aliases.add(alias);
    await this.#feed.compareErased(buyerId, alias);
    // The buyer may have left an audience.
    this.#moveClock(this.#model.now + 1000);
  }

  async #send(burst: Command[]): Promise<void> {
    const calls = await this.#system.send(burst);
    const byCampaign = groupBy(calls, ({ reached }) => reached);
    for (const call of calls) {
      const { command, answer, reached } = call;
      const own = byCampaign.get(reached) as Call[];
      const lookUnlessBeside = (step: number): void => {
        if (reached !== undefined && !areOfOneRound(call, own[own.indexOf(call) + step])) this.#model.beSeen(reached);
      };
      this.sent++;
      lookUnlessBeside(-1);
      compare('an answer', answer, this.#model.apply(command, answer, reached !== undefined), command);
      lookUnlessBeside(1);
      this.tally.addAnswer(command, answer);
    }
  }

  /** Each draw's promise is read before the background job may come to it. */
  async #makeDraws(): Promise<void> {
    for (const campaign of this.#campaigns.filter(awaitsDraw)) {
      const { id } = campaign;
      const before = await this.#system.readDraw(id);
      this.#model.beSeen(id);
      compare('a draw', before, drawView(campaign));
      await this.#system.makeDraw(id);
      const after = (await this.#system.readDraw(id)) as DrawView;
      makeDraw(campaign, (before as DrawView).seedHash, after.seed);
      this.#model.beSeen(id, true);
      compare('a draw', after, drawView(campaign));
    }
  }

  async #sweepAndCompareFeed(): Promise<void> {
    await this.#system.sweep();
    this.#model.beSeen();
    for (const event of await this.#feed.compareRest()) this.tally.addEvent(event);
  }

  async #compareAll(): Promise<void> {
    await this.#sweepAndCompareFeed();
    const ledger = this.#system.anyLedger;
    await compareState(ledger, this.#model);
    await compareAudit(ledger);
  }
}

/** Plays one seed on a new database. It replaces globals while it runs, so two must not overlap in one process. */
export async function simulate(seed: number, tally: Tally, commands = commandsPerSeed): Promise<void> {
  const random = new Random(seed);
  const database = new SimulatedDatabase(startsAt);
  const run = new Run(database, random, tally);
  const restoreGlobals = seedGlobals(random);
  try {
    await migrate(database);
    await run.play(commands);
  } catch (cause) {
    const where = `Seed ${seed} failed at command ${run.sent}, at ${new Date(database.now()).toISOString()}.`;
    const again = `npm run simulate -- --seed ${seed} --commands ${commandsPerSeed}`;
    throw new Error(`${where} To repeat it: ${again}`, { cause });
  } finally {
    restoreGlobals();
    await database.close();
  }
}
