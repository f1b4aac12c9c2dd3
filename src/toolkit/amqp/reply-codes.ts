export const accessRefused = 403;
const notFound = 404;
const resourceLocked = 405;
export const preconditionFailed = 406;

/** These close one channel, and leave the connection. */
export const channelErrorCodes: unknown[] = [accessRefused, notFound, resourceLocked, preconditionFailed];
