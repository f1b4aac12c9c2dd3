// A worker thread that plays one part of the crowd. It says when it is ready, starts when told, and ends with its tally.
import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { Connections } from './connections.js';
import { sendCrowd } from './crowd.js';
import { prepareBuyers } from './made-up-buyers.js';
import { newTally } from './tally.js';
import type { Part, Progress } from './threads.js';

const progressEveryMs = 100;

const { url, copy, credentials, firstBuyer, buyers, connections }: Part = workerData;
const parent = parentPort as MessagePort;
const tally = newTally();
const nextBuyer = prepareBuyers(copy, credentials, buyers);
const stage = { copy, tally, nextBuyer, connections: new Connections(url, connections) };

const tellProgress = (): void => parent.postMessage({ done: tally.done, won: tally.won } satisfies Progress);
tellProgress();
await once(parent, 'message');
const telling = setInterval(tellProgress, progressEveryMs);
await sendCrowd(stage, firstBuyer, buyers);
clearInterval(telling);
parent.postMessage(tally);
