import { notFound } from '../protocol/problems.js';
import type { Batch } from './batch.js';
import { catchUp, isBehind } from './catch-up.js';
import type { Command } from './command.js';

export const noCampaign = notFound('campaign');

function decide(batch: Batch, { operation, campaignId, input }: Command): unknown {
  const book = batch.books.get(campaignId);
  return book ? operation.decide(book, input) : (operation.decideMissing?.(batch, input) ?? noCampaign);
}

/** Gives the answer to each command of a locked batch, and leaves their changes in the batch. */
export function decideAll(batch: Batch, commands: readonly Command[]): unknown[] {
  for (const book of batch.books.values()) catchUp(book);
  const answers = commands.map((command) => (command.operation.changesTerms ? undefined : decide(batch, command)));
  return commands.map((command, place) => answers[place] ?? decide(batch, command));
}

/** Answers a command from a snapshot, if that takes no change. */
export function answerLockFree(batch: Batch, { operation, campaignId, input }: Command): unknown {
  const book = batch.books.get(campaignId);
  if (!book) return noCampaign;
  // An overdue hold may be about to free the very unit that is asked for.
  return isBehind(book.campaign, batch.now) ? undefined : operation.lockFree?.answer(book, input);
}
