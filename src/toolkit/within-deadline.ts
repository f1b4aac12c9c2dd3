export class NoAnswer extends Error {
  override readonly name = 'NoAnswer';
}

/**
 * Fails with `NoAnswer` once the time is up. The last tenth has a timer of its own, so that after a stall of this
 * process the request can still be sent and its answer read.
 */
export function withinDeadline<Result>(working: Promise<Result>, timeoutMs: number): Promise<Result> {
  return new Promise((resolve, reject) => {
    const lastTenthMs = Math.ceil(timeoutMs / 10);
    // After a long turn of the event loop, timers run before the answers that came meanwhile are read.
    const giveUp = () => setImmediate(() => reject(new NoAnswer(`No answer in ${timeoutMs} ms`)));
    let timer = setTimeout(() => {
      timer = setTimeout(giveUp, lastTenthMs).unref();
    }, timeoutMs - lastTenthMs).unref();
    working.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
