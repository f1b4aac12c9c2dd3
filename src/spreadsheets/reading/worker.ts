import { parentPort, workerData } from 'node:worker_threads';
import type { Refusal } from '../../protocol/problems.js';
import { readBuyerIds } from './buyer-ids.js';
import { Unreadable } from './faults.js';
import { readItemRows } from './item-rows.js';

const readers = { readBuyerIds, readItemRows };

export type Readers = typeof readers;

export interface Job {
  reader: keyof Readers;
  fd: number;
  options: object;
}

export type Outcome = { result: unknown } | Refusal;

const { reader, fd, options } = workerData as Job;
const outcome: Outcome = await readers[reader](fd, options as never).then(
  (result) => ({ result }),
  (error) => (error instanceof Unreadable ? error.refusal : Promise.reject(error)),
);
parentPort?.postMessage(outcome);
