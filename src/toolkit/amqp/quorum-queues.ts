/** Since RabbitMQ 4.0 a quorum queue drops a message after 20 deliveries by default, and listing it is a delivery. */
export const quorum = { 'x-queue-type': 'quorum', 'x-delivery-limit': 2 ** 31 - 1 };

/**
 * If a deleted queue is made again before RabbitMQ 3.10 has cancelled its consumers, it carries them over, and they get
 * nothing more.
 */
export const redeclareAfterMs = 500;
