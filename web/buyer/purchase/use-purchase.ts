/**
 * One purchase at a time, from the tap to an order, an entry or a refusal. The claim and its key are stored before
 * anything is sent, and forgotten only once the outcome is certain. Until then every try, after a reload too, is the
 * same claim.
 */
import { useEffect, useRef, useState } from 'preact/hooks';
import {
  type ClaimInput,
  type Code,
  type Entry,
  NoAnswerError,
  newIdempotencyKey,
  type Order,
  type Progress,
  type Refusal,
  type Result,
} from '../../../src/client/browser.js';
import { jittered } from '../jitter.js';
import { type LinkParams, subjectOf } from '../link-params.js';
import type { Connection, Status } from '../view.js';
import { prospectOf } from './held-item.js';

/** With `isEntry`, it asks for a place in the item's line. */
export type Intent = ClaimInput & { isEntry?: boolean };

export type Step =
  | Progress
  | { step: 'sending' }
  | { step: 'captcha'; image: string; failures: number; answer(text: string): void }
  | { step: 'retrying'; isBusy: boolean; retryNow(): void }
  | { step: 'item_held'; claim: Intent }
  | { step: 'refused'; refusal: Refusal; claim: Intent }
  | { step: 'unsupported' | 'preview' };

export interface Purchase {
  step: Step | undefined;
  /** Counts the purchases that have come to an outcome. */
  outcomes: number;
  /** The order or the entry that the last of them made. */
  wonId: string | undefined;
  buy(claim: Intent): void;
  /** Starts the same purchase over, which brings a new captcha. */
  resume(): void;
  /** For the steps at which nothing has been claimed. */
  giveUp(): void;
}

interface Attempt {
  key: string;
  claim: Intent;
}

/** After these, an earlier try may have won all the same. */
const inconclusive: Code[] = ['rate_limited', 'busy', 'unavailable', 'internal_error'];

const stepsOfWaiting: (Step['step'] | undefined)[] = ['captcha', 'waiting', 'item_held'];

const ended: Refusal = { ok: false, code: 'ended', detail: '' };

/** The page stays covered for this long, so the second tap of two cannot land on what the first has brought up. */
const doubleTapMs = 500;

export function usePurchase(
  { campaignId, token = '' }: LinkParams,
  connection: Connection,
  status: Status,
  hasLine: boolean,
): Purchase {
  const { client, view, hear, expire, login, isPreview } = connection;
  const storedAs = `onrush.attempt.${campaignId}.${subjectOf(token)}`;
  const [step, setStep] = useState<Step>();
  const [{ outcomes, wonId }, setOutcome] = useState<Pick<Purchase, 'outcomes' | 'wonId'>>({
    outcomes: 0,
    wonId: undefined,
  });
  const running = useRef<AbortController>();
  const actedOn = useRef<object>();
  const prospect = (claim: Intent) => prospectOf(view.campaign, hasLine, claim);
  const latestProspect = useRef(prospect);
  latestProspect.current = prospect;

  async function takeIn(made: Order | Entry): Promise<void> {
    if (!('position' in made)) return hear({ type: 'order', order: made });
    hear({ type: 'entry', entry: made });
    // It has won at once, and the socket may be down.
    const won = made.orderId ? await client.getOrder(made.orderId, { retries: 0 }).catch(() => {}) : undefined;
    if (won?.ok && won.data.state !== 'queued') hear({ type: 'order', order: won.data });
  }

  async function untilCertain({ key, claim: intent }: Attempt, signal: AbortSignal): Promise<Result<Order | Entry>> {
    const { isEntry, ...claim } = intent;
    const solveImage = (image: string, failures: number) =>
      new Promise<string>((answer) => setStep({ step: 'captcha', image, failures, answer })).finally(() =>
        setStep({ step: 'sending' }),
      );
    const options = { idempotencyKey: key, signal, solveImage, onProgress: setStep, retries: 2 };
    for (let failures = 0; ; failures++) {
      setStep({ step: 'sending' });
      const result = await client[isEntry ? 'joinLine' : 'buy'](campaignId, claim, options).catch((error) => {
        if (!(error instanceof NoAnswerError)) throw error;
      });
      if (result && (result.ok || !inconclusive.includes(result.code))) return result;
      const waitMs = (result?.retryAfterSeconds ?? 0) * 1000 + jittered(Math.min(15_000, 2000 * 2 ** failures));
      await new Promise<void>((retryNow) => {
        setStep({ step: 'retrying', isBusy: result !== undefined, retryNow });
        setTimeout(retryNow, waitMs);
      });
    }
  }

  async function run(attempt: Attempt): Promise<void> {
    running.current = new AbortController();
    const { signal } = running.current;
    const covered = new Promise((resolve) => setTimeout(resolve, doubleTapMs));
    try {
      const result = await untilCertain(attempt, signal);
      if (result.ok) await takeIn(result.data);
      await covered;
      const { claim } = attempt;
      if (!result.ok && result.code === 'sold_out' && latestProspect.current(claim) !== 'gone')
        return setStep({ step: 'item_held', claim });
      // The purchase goes on when the buyer is back with a new token.
      if (!result.ok && result.code === 'unauthorized') expire();
      else sessionStorage.removeItem(storedAs);
      setStep(result.ok ? undefined : { step: 'refused', refusal: result, claim });
      setOutcome((last) => ({ outcomes: last.outcomes + 1, wonId: result.ok ? result.data.id : undefined }));
    } catch (error) {
      if (signal.aborted) return;
      console.error(error);
      setStep({ step: 'unsupported' });
    }
    running.current = undefined;
  }

  const storedAttempt = (): Attempt | null => JSON.parse(sessionStorage.getItem(storedAs) ?? 'null');

  function resume(): void {
    const attempt = storedAttempt();
    running.current?.abort();
    if (attempt && login === 'valid') void run(attempt);
  }

  function giveUp(): void {
    running.current?.abort();
    running.current = undefined;
    if (login === 'valid') sessionStorage.removeItem(storedAs);
    setStep(undefined);
  }

  useEffect(resume, []);

  // In the waiting room the client sleeps for up to half a minute. The socket knows sooner when the wait is over.
  const isAdmitted = step?.step === 'waiting' && view.place !== undefined && !('position' in view.place);
  const isItemDecided = step?.step === 'item_held' && prospect(step.claim) !== 'held';
  const isWaitOver = isItemDecided || (isAdmitted && actedOn.current !== view.place);
  useEffect(() => {
    if (!isWaitOver) return;
    const timer = setTimeout(() => {
      actedOn.current = view.place;
      resume();
    }, jittered(1000));
    return () => clearTimeout(timer);
  }, [isWaitOver]);

  // Nobody need ask the server to learn that there is nothing left to wait for. An open team outlasts the end.
  const isWaiting = stepsOfWaiting.includes(step?.step);
  useEffect(() => {
    const claim = isWaiting && storedAttempt()?.claim;
    if (!claim || !(status === 'voided' || (status === 'ended' && !claim.teamId))) return;
    giveUp();
    setStep({ step: 'refused', refusal: ended, claim });
  }, [isWaiting, status]);

  // A claim that went on waiting could land in a new campaign with the same id.
  useEffect(() => {
    if (view.missing && view.campaign && isWaiting) giveUp();
  }, [view.missing, isWaiting]);

  return {
    step,
    outcomes,
    wonId,
    buy(claim) {
      if (isPreview) return setStep({ step: 'preview' });
      if (running.current) return;
      const attempt = { key: newIdempotencyKey(), claim };
      sessionStorage.setItem(storedAs, JSON.stringify(attempt));
      void run(attempt);
    },
    resume,
    giveUp,
  };
}
