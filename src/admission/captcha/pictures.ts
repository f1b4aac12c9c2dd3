import { Worker } from 'node:worker_threads';
import { Batcher, resolveAfterNextStarts } from '../../toolkit/batcher.js';

/** Takes one request at a time, and keeps the process alive only while it works on one. */
class PictureThread {
  gone = false;
  #answer: { resolve(pictures: string[]): void; reject(error: unknown): void } | undefined;
  readonly #worker = new Worker(new URL('./picture-worker.js', import.meta.url), {
    resourceLimits: { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 64 },
  })
    .on('message', (pictures: string[]) => this.#answer?.resolve(pictures))
    .on('error', (error) => this.#fail(error))
    .on('exit', () => this.#fail(new Error('The thread that draws captchas has ended')));

  draw(texts: string[]): Promise<string[]> {
    this.#worker.ref();
    this.#worker.postMessage(texts);
    return new Promise<string[]>((resolve, reject) => {
      this.#answer = { resolve, reject };
    }).finally(() => this.#worker.unref());
  }

  #fail(error: unknown): void {
    this.gone = true;
    this.#answer?.reject(error);
  }
}

let thread: PictureThread | undefined;

const requests = new Batcher<string, string>({
  batchWeight: 64,
  backlogWeight: 500,
  // The backlog keeps a flood's wait short. This must outlast the start of the thread on a busy machine.
  patienceMs: 5000,
  async run(jobs) {
    if (!thread || thread.gone) thread = new PictureThread();
    resolveAfterNextStarts(jobs, await thread.draw(jobs.map(({ input }) => input)));
  },
});

/**
 * A captcha's picture of the text, as a `data:` URL. It is drawn on a thread that starts at the first call, and that
 * alone loads the drawing library. If the thread dies, its batch fails and the next gets a new one.
 */
export const pictureOf = (text: string): Promise<string> => requests.submit(text);
