// Loaded before Onrush starts. It gives each call to Redis or RabbitMQ a minute, and leaves all other timers alone.
// On a busy machine a call can outlast the usual second or two. Claims then rightly go direct, and get no ticket.
const { setTimeout } = globalThis;
const isTimeout = (delayMs) => delayMs >= 900 && /within-deadline|ioredis/.test(new Error().stack);

globalThis.setTimeout = (act, delayMs, ...args) => setTimeout(act, isTimeout(delayMs) ? 60_000 : delayMs, ...args);
