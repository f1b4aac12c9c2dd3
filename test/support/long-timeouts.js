// Gives a minute to each call to Redis, RabbitMQ or ZooKeeper, and to the first contact with them. Other timers stay.
// On a busy machine a call can outlast the usual second or two. That is rightly an outage: claims go direct, limits
// count apart, and a message may come twice. A test that counts on there being none imports this, or has a process do so.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { keepsUsualTimeouts } from './timeouts.js';

const settersOfTimeouts = /within-deadline|first-contact|amqp-connection|SocketTimeout/;

/** `place` is that of the delay among the timer's arguments. The same files make short pauses too. */
const lengthened = (timer, place) =>
  new Proxy(timer, {
    apply(_, self, args) {
      const mayBeTimeout = args[place] >= 400 && !keepsUsualTimeouts();
      const isTimeout = mayBeTimeout && settersOfTimeouts.test(new Error().stack.split('\n')[2]);
      return timer.apply(self, isTimeout ? args.with(place, 60_000) : args);
    },
  });

globalThis.setTimeout = lengthened(setTimeout, 1);
timers.setTimeout = lengthened(timers.setTimeout, 0);
syncBuiltinESMExports();
