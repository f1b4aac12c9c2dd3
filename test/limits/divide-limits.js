// Given to `node --import`, with a query such as `?sockets=100`. It divides those limits before the server reads them,
// so that a test can reach one that would take minutes or gigabytes.
import { limits } from '../../dist/protocol/limits.js';

for (const [name, divisor] of new URL(import.meta.url).searchParams) limits[name] /= Number(divisor);
