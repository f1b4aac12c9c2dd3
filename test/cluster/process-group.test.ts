import { describe, expect, test } from 'vitest';
import { takenPort } from '../cli/scratch.js';
import { times } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { callersOf, outcomeOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { startProcess } from '../support/running-onrush.js';
import { runOnrush } from '../support/servers/onrush.js';
import { beginClaim, call, claimOptions, isListening } from './raw-http.js';

const env = { ONRUSH_PROCESSES: '2', ONRUSH_LOG_LEVEL: 'debug' };

const logOf = (server) =>
  server
    .output()
    .split('\n')
    .filter((line) => line.startsWith('{') && line.endsWith('}'))
    .map((line) => JSON.parse(line));

const pidsOf = (server, isWanted) => [
  ...new Set(
    logOf(server)
      .filter(isWanted)
      .map(({ pid }) => pid),
  ),
];
const membersOf = (server) => pidsOf(server, ({ msg }) => msg === 'started');

async function startGroup(onTestFinished) {
  const server = await startProcess(undefined, { env });
  onTestFinished(server.kill);
  await eventually(() => membersOf(server), { length: 2 });
  const callers = callersOf(server);
  return { server, ...callers, sale: await callers.shop.create(flashSale({ stock: 100 })) };
}

// `exited` waits for the output to close, which the members share. So it also shows that none of them is left.

describe.concurrent('--processes 2', () => {
  test('share a port, add up their metrics, replace a killed member, and die with the leader', async ({
    onTestFinished,
  }) => {
    const { server, sale, shop, buyer, anonymous } = await startGroup(onTestFinished);
    const claim = (place) => call(`${server.url}/v1/campaigns/${sale.id}/claims`, claimOptions(`buyer-${place}`));
    expect(await times(30, claim)).toMatchObject(Array(30).fill({ status: 201 }));
    await eventually(() => pidsOf(server, ({ path }) => path?.endsWith('/claims')).sort(), membersOf(server).sort());
    expect(await claim(0)).toMatchObject({ status: 409 });

    const samples = await eventually(() => scrape(server), { onrush_feed_lag_seconds: expect.any(Number) });
    expect(samples).toMatchObject({
      'onrush_answers_total{operation="claim",outcome="201"}': 30,
      'onrush_answers_total{operation="claim",outcome="limit_reached"}': 1,
      'onrush_answer_seconds_count{operation="claim"}': 31,
      'onrush_events_total{type="order.held"}': 30,
      'onrush_breaker_open{dependency="database"}': 0,
      onrush_backlog: 0,
    });
    const batched = Object.entries(samples).filter(([name]) => name.startsWith('onrush_batch_commands_sum'));
    expect(batched.reduce((sum, [, commands]) => sum + commands, 0)).toBeGreaterThanOrEqual(31);
    expect(await outcomeOf(anonymous.get('/metrics'))).toBe('unauthorized');
    expect(await outcomeOf(buyer().get('/metrics'))).toBe('forbidden');

    const [killed] = membersOf(server);
    process.kill(killed, 'SIGKILL');
    await eventually(() => membersOf(server), { length: 3 });
    const replacement = membersOf(server)[2];
    await eventually(async () => {
      await call(`${server.url}/healthz`);
      return pidsOf(server, ({ pid, msg }) => pid === replacement && msg === 'answered');
    }, [replacement]);
    await eventually(() => shop.stock(sale), { held: 30 });
    await eventually(() => scrape(server), { onrush_backlog: 0 });

    process.kill(server.pid, 'SIGKILL');
    expect(await server.exited).toMatchObject({ signal: 'SIGKILL' });
  });

  test.for([
    ['SIGTERM to the leader', (server) => process.kill(server.pid, 'SIGTERM')],
    ['Ctrl-C', (server) => server.signal('SIGINT')],
  ])('on %s, answer what is in flight and exit with 0', async ([, stop], { onTestFinished }) => {
    const { server, sale } = await startGroup(onTestFinished);
    const inFlight = [await beginClaim(server, sale, 'alice'), await beginClaim(server, sale, 'bob')];
    stop(server);
    await eventually(async () => [await isListening(server)], [false]);
    expect(await Promise.all(inFlight.map((finish) => finish()))).toEqual([201, 201]);
    expect(await server.exited).toMatchObject({ code: 0 });
    expect(pidsOf(server, ({ msg }) => msg === 'stopped')).toHaveLength(2);
    expect(pidsOf(server, ({ level }) => level === 'error')).toEqual([]);
  });
});

test('a group that is signalled as soon as its port answers stops in good order', async () => {
  const server = await startProcess(undefined, { env, rateLimited: true });
  const { code, output } = await server.terminate();
  expect(code, output).toBe(0);
  expect(output).toContain('"stopped"');
});

test('a group that cannot start says so once, and exits with 2', async () => {
  const { code, stderr } = await runOnrush(['serve'], { env: { ...env, ONRUSH_PORT: String(await takenPort()) } });
  expect(code).toBe(2);
  expect(stderr).toMatch(/^onrush: Cannot listen on .*ONRUSH_PORT.*\n$/);
});
