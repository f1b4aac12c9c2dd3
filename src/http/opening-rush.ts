import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import type { onSendHookHandler } from 'fastify';

const holdMs = 100;

/** Turns get short only once those who were inside have been served, and each takes about this long. */
const moreMsPerInsider = 0.1;

interface Hold {
  untilMs: number;
  newcomers: Set<Socket>;
  answers: (() => void)[];
}

/**
 * Node accepts one connection per turn of its event loop, and under load a turn is long. So when a crowd connects at
 * once, those who got in first would be answered again and again while the rest wait outside. This hook holds answers
 * back for as long as each turn brings a new connection, up to a limit. With nothing else to do, turns are short and
 * the crowd gets in.
 */
export function holdAnswersWhileAccepting(server: Server): onSendHookHandler {
  let hold: Hold | undefined;

  function endTurn(own: Hold, newcomersBefore: number): void {
    if (own.newcomers.size > newcomersBefore && performance.now() < own.untilMs) {
      setImmediate(endTurn, own, own.newcomers.size);
      return;
    }
    hold = undefined;
    for (const send of own.answers) send();
  }

  server.on('connection', (socket) => {
    if (!hold) {
      hold = { untilMs: performance.now() + holdMs, newcomers: new Set(), answers: [] };
      setImmediate(endTurn, hold, 0);
    }
    hold.newcomers.add(socket);
  });

  return ({ raw }, _reply, _payload, done) => {
    if (!hold) return done();
    hold.answers.push(done);
    if (!hold.newcomers.has(raw.socket)) hold.untilMs += moreMsPerInsider;
  };
}
