import { notFound } from '../protocol/problems.js';
import type { Batch } from './batch.js';
import { catchUp, isBehind } from './catch-up.js';
import type { Books, Command } from './command.js';
import { tellOfStock } from './stock.js';

export const noCampaign = notFound('campaign');

function decide(batch: Batch, books: Books, { operation, campaignId, input }: Command): unknown {
  const book = books.get(campaignId);
  if (!book || book.campaign.deleted)
    return operation.decideMissing ? operation.decideMissing(batch, input, books) : noCampaign;
  const answer = operation.decide(book, input);
  tellOfStock(book);
  return answer;
}

const turnOf = ({ operation }: Command): number => (operation.creates ? 2 : operation.changesTerms ? 1 : 0);

/** Gives the answer to each command of a locked batch, and leaves their changes in the batch. */
export function decideAll(batch: Batch, books: Books, commands: readonly Command[]): unknown[] {
  for (const book of books.values()) {
    catchUp(book);
    tellOfStock(book);
  }
  let answers: unknown[] = [];
  for (const turn of [0, 1, 2])
    answers = commands.map((command, place) =>
      turnOf(command) === turn ? decide(batch, books, command) : answers[place],
    );
  return answers;
}

/** Answers a command from a snapshot, if that takes no change. */
export function answerLockFree(books: Books, { operation, campaignId, input }: Command): unknown {
  const book = books.get(campaignId);
  if (!book) return noCampaign;
  // An overdue hold may be about to free the very unit that is asked for.
  return isBehind(book.campaign, book.now) ? undefined : operation.lockFree?.answer(book, input);
}
