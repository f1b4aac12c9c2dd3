import type { Refusal } from '../protocol/problems.js';
import type { Batch } from './batch.js';
import type { Book } from './book.js';
import type { Outline } from './campaigns/outline.js';

/** How a command asks for records of its campaign. Asking twice costs nothing more. */
export interface Needs {
  /** The campaign as it was last seen, and as it is once it has been loaded. Absent if it is not known. */
  readonly outline: Outline | undefined;
  /** What has been loaded so far. */
  readonly book: Book | undefined;
  order(id: string): void;
  /** But for refused tickets. */
  ordersOfBuyer(buyerId: string): void;
  /** Those that were not cancelled and did not expire. */
  unlapsedOrdersOfBuyer(buyerId: string): void;
  /** All of them, or at least `enough`. */
  lapsedOrdersOfBuyer(buyerId: string, enough: number): void;
  orderWithKey(buyerId: string, idempotencyKey: string): void;
  membership(audienceId: string, buyerId: string): void;
  /** The team, and its orders that have not lapsed. */
  team(id: string): void;
  payment(orderId: string, reference: string): void;
  refund(id: string): void;
  refundsOfOrder(orderId: string): void;
  requestKey(scope: string, idempotencyKey: string): void;
}

/** One kind of change to a campaign. Every function here is synchronous and does no I/O. */
export interface Operation<Input, Answer> {
  /** Called before each round of loading, until a round finds nothing new to load. */
  needs?(needs: Needs, input: Input): void;
  decide(book: Book, input: Input): Answer | Refusal;
  /** Called instead of `decide` when the campaign does not exist. Without it, the answer is `not_found`. */
  decideMissing?(batch: Batch, input: Input): Answer | Refusal;
  /** An audience that must not be deleted while it is decided. `batch.audienceIds` then tells whether it exists. */
  namesAudience?(input: Input, book: Book | undefined): string | undefined;
  /** Such commands are decided last, as the records of the others were chosen under the terms before. */
  changesTerms?: true;
  /** Its share of a batch's room, where a claim's is 1. */
  weight?(input: Input, outline: Outline | undefined): number;
  /** The team that is loaded for it. A batch bears that weight once, however many commands name the team. */
  team?(input: Input): string | null | undefined;
  /** Buyers can send it, so it waits in their line and cannot crowd out payments. */
  fromCrowd?: true;
  /** For operations that are often answered with no change. */
  lockFree?: {
    /** A guess from the campaign as it was last seen. A wrong one costs time and nothing else. */
    isLikely(outline: Outline | undefined, input: Input, now: number): boolean;
    /** The answer that `decide` would give, if that changes nothing. */
    answer(book: Book, input: Input): Answer | Refusal | undefined;
  };
}

/** The steps of an operation that never changes anything, and so is answered from a snapshot whenever it can be. */
export const onlyReads = <Input, Answer>(
  answer: (book: Book, input: Input) => Answer | Refusal,
): Pick<Operation<Input, Answer>, 'decide' | 'lockFree'> => ({
  decide: answer,
  lockFree: { isLikely: () => true, answer },
});

export interface Command<Input = unknown, Answer = unknown> {
  readonly operation: Operation<Input, Answer>;
  readonly campaignId: string;
  readonly input: Input;
}
