import { setTimeout as sleep } from 'node:timers/promises';
import type { AmqpMessage, AmqpPublisher } from '../../toolkit/amqp/amqp-publisher.js';
import { DependencyDown } from '../../toolkit/dependency.js';
import { type Outcome, unanswered } from '../transport.js';

const pauseMs = 250;

/** A queue can be stuck on a broker that answers every ping, as when it has lost most of its replicas. */
const triesOnWorkingBroker = 5;

/**
 * Publishes all at once and gives the outcome of each. While the broker is away nothing is failed: those that it has
 * not confirmed are published again, in the same order, until it is back or `signal` aborts.
 */
export async function publishInOrder(
  publisher: AmqpPublisher,
  messages: AmqpMessage[],
  signal: AbortSignal,
): Promise<Outcome[]> {
  const outcomes = new Map<AmqpMessage, Outcome>();
  for (let tries = 0; ; ) {
    if (!publisher.dependency.breakerOpen) tries++;
    const mayWait = (error: unknown): boolean => error instanceof DependencyDown && tries < triesOnWorkingBroker;
    const publish = (message: AmqpMessage) =>
      publisher.publish(message).then(
        () => outcomes.set(message, undefined),
        (error) => mayWait(error) || outcomes.set(message, unanswered(error.message, error instanceof DependencyDown)),
      );
    await Promise.all(messages.filter((message) => !outcomes.has(message)).map(publish));
    if (outcomes.size === messages.length) return messages.map((message) => outcomes.get(message));
    await sleep(pauseMs, undefined, { signal });
  }
}
