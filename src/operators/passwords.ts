import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { Batcher } from '../toolkit/batcher.js';

/** N, r and p, which take 32 MiB. Each hash keeps its own, so that they can be raised. */
const cost = '32768,8,3';

const derive = ([password, costText, salt]: [string, string, string]): Promise<string> =>
  new Promise((resolve, reject) => {
    const [N, r, p] = costText.split(',').map(Number);
    scrypt(password.normalize('NFKC'), salt, 32, { N, r, p, maxmem: 2 ** 28 }, (error, key) =>
      error ? reject(error) : resolve(key.toString('hex')),
    );
  });

/** One at a time with a short line, so that a flood of log-ins takes one core at most from a sale. */
const hashing = new Batcher<[string, string, string], string>({
  batchWeight: 1,
  backlogWeight: 32,
  patienceMs: 30_000,
  async run(jobs) {
    for (const job of jobs) job.resolve(await derive(job.input));
  },
});

/** For one who has shown a right to set it. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  return `${cost}:${salt}:${await hashing.submit([password, cost, salt], 1, true)}`;
}

/** Takes as long when there is no hash, so that the time does not tell which names exist. `urgent` passes the line. */
export async function isPassword(password: string, hash: string | null | undefined, urgent: boolean): Promise<boolean> {
  const [costText = cost, salt = '', key] = hash?.split(':') ?? [];
  const derived = await hashing.submit([password, costText, salt], 1, urgent);
  return key !== undefined && timingSafeEqual(Buffer.from(derived), Buffer.from(key));
}
