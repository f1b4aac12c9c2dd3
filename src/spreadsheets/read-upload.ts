import type { FileHandle } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { invalidField, Refusal } from '../protocol/problems.js';
import { Slots } from '../toolkit/slots.js';
import type { Job, Outcome, Readers } from './reading/worker.js';
import { withScratchFile } from './scratch-file.js';

export interface Upload {
  body: Readable;
  /** If it is known beforehand. */
  bytes?: number;
}

type Findings<Name extends keyof Readers> = Awaited<ReturnType<Readers[Name]>>;

/** One file at a time, so that memory has a bound and a sale keeps its share of the cores. */
const turns = new Slots(1);

const resourceLimits = { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 128 };

const needsTooMuchMemory = new Refusal('too_large', 'The file takes too much memory to read. Save it as CSV.');

async function store({ body, bytes = 0 }: Upload, mostBytes: number, file: FileHandle): Promise<Refusal | undefined> {
  const tooLarge = new Refusal('too_large', `The file may be ${mostBytes / 2 ** 20} MiB at most.`);
  if (bytes > mostBytes) return tooLarge;
  let stored = 0;
  try {
    // The stream outlives a refusal, so that the refusal can still be sent.
    for await (const chunk of body.iterator({ destroyOnReturn: false })) {
      stored += chunk.length;
      if (stored > mostBytes) return tooLarge;
      await file.appendFile(chunk);
    }
    return undefined;
  } catch (error) {
    if (body.errored) return invalidField('', `The file cannot be read. ${body.errored.message}`);
    throw error;
  } finally {
    body.resume();
  }
}

/** Settles once the thread has gone, as until then it may use the job's files. */
function runWorker(job: Job): Promise<Outcome> {
  const worker = new Worker(new URL('./reading/worker.js', import.meta.url), { workerData: job, resourceLimits });
  return new Promise<Outcome>((resolve, reject) => {
    worker.on('message', resolve);
    worker.on('error', (error: NodeJS.ErrnoException) =>
      error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? resolve(needsTooMuchMemory) : reject(error),
    );
    worker.on('exit', () => reject(new Error('A file was left half read')));
  }).finally(() => worker.terminate());
}

/**
 * Reads a file on a thread of its own. No parsing holds up HTTP, and the file libraries are loaded there alone, so
 * their memory goes with it.
 */
export function readUpload<Name extends keyof Readers>(
  upload: Upload,
  mostBytes: number,
  reader: Name,
  options: Parameters<Readers[Name]>[1],
): Promise<Findings<Name> | Refusal> {
  return withScratchFile<unknown>(async (file) => {
    const refusal = await store(upload, mostBytes, file);
    if (refusal) return refusal;
    const outcome = await turns.run(() => runWorker({ reader, fd: file.fd, options }));
    if ('result' in outcome) return outcome.result;
    return new Refusal(outcome.code, outcome.detail, outcome.particulars);
  }) as Promise<Findings<Name> | Refusal>;
}
