const perTurn = 64;

const waiting: (() => void)[] = [];

function sendSome(): void {
  const due = waiting.splice(0, perTurn);
  if (waiting.length > 0) setImmediate(sendSome);
  for (const send of due) send();
}

/**
 * Calls `send` when a call that found no room may have its 503. Whoever is refused comes back, and refusing costs most
 * of what a win does. Sent all at once, the refusals of a large crowd would make each turn of the event loop so long
 * that no batch ended within its claims' patience, and nobody would win. So a turn sends only a few. A process with time
 * to spare makes many turns, and refuses at once.
 */
export function paceBusyAnswer(send: () => void): void {
  if (waiting.push(send) === 1) setImmediate(sendSome);
}
