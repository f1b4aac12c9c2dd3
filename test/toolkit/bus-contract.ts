import { randomUUID } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { until } from '../support/eventually.js';

/** Publishes until a signal gets through, as any one may be lost. */
export async function untilHeard(from, to) {
  const [topic, listener] = [randomUUID(), vi.fn()];
  const unsubscribe = to.subscribe(topic, listener);
  await until(() => {
    from.publish(topic);
    expect(listener).toHaveBeenCalled();
  });
  unsubscribe();
}

/** `open(context)` gives a bus that publishes and one that listens, which may be the same. */
export function describeBusContract(title, open) {
  const contract = (behaviour, body) =>
    test(behaviour, async (context) => {
      const [from, to] = await open(context);
      await untilHeard(from, to);
      await body(from, to, vi.fn(), vi.fn());
    });

  describe.concurrent(title, () => {
    contract('wakes every listener of a topic, and no other', async (from, to, listener, other) => {
      const second = vi.fn();
      for (const each of [listener, second]) to.subscribe('orders', each);
      to.subscribe('orders ', other);
      await until(() => {
        from.publish('orders');
        expect(listener).toHaveBeenCalled();
        expect(second).toHaveBeenCalled();
      });
      expect(other).not.toHaveBeenCalled();
    });

    contract('wakes the publisher’s own listeners at once, and once', async (from, to, listener) => {
      from.subscribe('orders', listener);
      await untilHeard(to, from);
      from.publish('orders');
      expect(listener).toHaveBeenCalledOnce();
      await untilHeard(from, to);
      await untilHeard(to, from);
      expect(listener).toHaveBeenCalledOnce();
    });

    contract('ends a subscription', async (from, to, listener) => {
      to.subscribe('orders', listener)();
      from.publish('orders');
      await untilHeard(from, to);
      expect(listener).not.toHaveBeenCalled();
    });

    contract('takes any word as a topic', async (from, _to, listener) => {
      from.publish('error');
      from.subscribe('newListener', listener);
      from.subscribe('orders', () => {});
      expect(listener).not.toHaveBeenCalled();
    });

    contract('wakes nobody once it is closed', async (_from, to, listener) => {
      to.subscribe('orders', listener);
      to.close();
      to.publish('orders');
      expect(listener).not.toHaveBeenCalled();
    });
  });
}
