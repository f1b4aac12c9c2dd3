import type { Server } from 'node:http';
import type { onSendHookHandler } from 'fastify';

const longestHoldMs = 100;

/**
 * Node accepts one connection per turn of its event loop, and under load a turn is long. So when a crowd connects at
 * once, those who got in first would be answered again and again while the rest wait outside. This hook holds answers
 * back for as long as each turn brings a new connection, up to `longestHoldMs`. With nothing else to do, turns are
 * short and the crowd gets in.
 */
export function holdAnswersWhileAccepting(server: Server): onSendHookHandler {
  let held: (() => void)[] | undefined;
  let arrived = false;

  function endTurn(untilMs: number): void {
    if (arrived && performance.now() < untilMs) {
      arrived = false;
      setImmediate(endTurn, untilMs);
      return;
    }
    const answers = held ?? [];
    held = undefined;
    for (const send of answers) send();
  }

  server.on('connection', () => {
    arrived = true;
    if (held) return;
    held = [];
    setImmediate(endTurn, performance.now() + longestHoldMs);
  });

  return (_request, _reply, _payload, done) => {
    if (held) held.push(done);
    else done();
  };
}
