import { accessLimits } from '../../src/protocol/access.js';
import { limits } from '../../src/protocol/limits.js';

const count = (...values: number[]): string => values.map((value) => value.toLocaleString('en-US')).join('; ');

const mib = 1024 * 1024;
const size = (bytes: number): string => (bytes < mib ? `${bytes / 1024} KiB` : `${bytes / mib} MiB`);

const days = (seconds: number): string => `${seconds / 86_400} days`;

// A figure that is written out here is not in those tables. It stands beside the code that applies it.
export const limitsPage = `# Limits

Input past a limit is refused whole, and the answer names the cause. [Rate limits](../fair-drop.md) are live settings.

## Sizes and numbers

Past these, the answer is 413 \`too_large\`.

| What | Limit |
|---|---|
| URL and headers together | 16 KiB |
| Body of a buyer's call or a log-in | ${size(limits.buyerBodyBytes)} |
| Body of bulk claims, or of an audience's \`add\` or \`remove\` | ${size(limits.bulkBodyBytes)} |
| Any other JSON body | ${size(limits.bodyBytes)} |
| A file of items | ${size(limits.itemFileBytes)} |
| A whole audience | ${size(limits.audienceBodyBytes)} and ${count(limits.audienceSize)} ids |
| An unpacked workbook; its shared text | ${size(limits.unpackedBytes)}; ${size(limits.workbookTextBytes)} |
| Subscriptions; API keys; operators | ${count(limits.subscriptions, accessLimits.keys, accessLimits.operators)} |

## Values

Past these, the answer is 400 \`invalid_request\`.

| What | Limit |
|---|---|
| Campaign, wave or audience id; an identity's name | 64 characters |
| Buyer id, SKU, reference, channel, idempotency key, identity | 128 characters |
| Title or block reason; description; URL | ${count(limits.titleLength, limits.descriptionLength, limits.urlLength)} characters |
| \`metadata\` | ${size(limits.metadataBytes)}, ${limits.metadataDepth} levels deep, numbers below 2^53 |
| A price or a packet's total | ${count(limits.price)} minor units |
| One payment's \`charged\`; an order's payments together | 10^15; 2^53 − 1 |
| An item's stock, or a packet's shares | ${count(limits.stock)} |
| \`quantity\`, \`perBuyerLimit\`, \`maxUnpaidHolds\` | ${count(limits.quantity)} |
| An entry's \`quantity\` | ${count(limits.entryQuantity)} |
| \`payWithinSeconds\`, \`paymentGraceSeconds\`, \`formWithinSeconds\` | ${days(limits.durationSeconds)} |
| A time | The years 1970 to 4999 |
| A campaign's items; waves; names in \`limitBy\` | ${count(limits.items, limits.waves, limits.limitBy)} |
| Seats in a team | ${count(limits.teamSize)} |
| Claims in a bulk call | ${count(limits.bulkClaims)} |
| \`identities\` in a claim | ${limits.identities}. A token's further identities are ignored |
| A row of a file | ${count(limits.rowLength)} characters |
| Blocked channels | ${count(limits.blockedChannels)} |
| Ids in an \`add\` or \`remove\` | ${count(limits.audienceChange)} |
| A page's \`limit\`; on a draw's public pages | ${count(limits.pageSize, limits.drawPageSize)} |
| A subscription's \`campaignIds\`; \`batchSize\`; \`concurrency\` | ${count(limits.subscriptionCampaigns)}; 1,000; 256 |
| Its \`timeoutSeconds\`; \`delaySeconds\` | 60 s; ${days(limits.delaySeconds)} |

A buyer may make ${limits.entriesOfBuyer} entries in a campaign, withdrawn ones included. The next gets 409 \`limit_reached\`.

## Slow clients

Past these, the connection is closed. A slow request gets 400 first. Requests that have started may still take effect.

| What | Limit |
|---|---|
| Sending the first byte, or the headers | ${limits.slowPeerSeconds} s |
| Sending a body | ${limits.slowPeerSeconds} s, plus a second for each ${size(limits.slowBodyBytesPerSecond)} received; ${limits.requestSeconds / 60} minutes in all |
| Reading none of an answer | ${limits.slowPeerSeconds} to ${2 * limits.slowPeerSeconds} s |
| Pipelined requests on one connection | ${limits.pipelinedRequests} |

## Sockets

| What | Limit | Past it |
|---|---|---|
| Sockets on a process | ${count(limits.sockets)}, and three quarters of its connections | 503 |
| Sockets of one address | Half of those that other addresses leave | 429 |
| A buyer's orders in a snapshot | The latest ${count(limits.pageSize)} | Use \`GET /v1/orders\` |
| Watched campaigns | ${limits.socketCampaigns} | A \`too_large\` error |
| A message | ${size(limits.socketMessageBytes)} | Close 1009 |
| Messages and pings between heartbeats | ${limits.socketMessages} | Close 1008, or dropped |
| Answering a ping | ${limits.heartbeatSeconds} s | Dropped |
| Unsent data, besides the longest message | ${size(limits.socketBacklogBytes)} | Dropped |

## Waiting

Past these, a process answers 503.

| Who waits | How many | How long |
|---|---|---|
| Claims in one lane. The shop's calls have their own room | 65,536 | 5 s |
| Reads by id or buyer | 50,000 | 5 s |
| Image captchas | 500 | 5 s |
| Pages of the storefront, teams or shares | | 2 s |
| A call, for a lock | | 3 to 5 s |
| A call, for the database | | 8 s |

## Memory

These follow from the heap, which \`--max-old-space-size\` in \`NODE_OPTIONS\` sets. Buyers and the shop have separate
allowances for the first three.

| What | Heap of 4 GiB | Of 512 MiB | Past it |
|---|---|---|---|
| Claims in flight | 32,000 | 9,000 | 503 |
| Pipelined requests | 4,096 | 4,096 | 503, and the connection may be closed |
| Buyers' unread answers | 48 MiB | 35 MiB | Connections that have not read for 2 s are closed; then 503 |
| Connections, at most \`ulimit -n\` less 1,000 | 88,000 | 12,000 | The longest-silent buyer is disconnected |
`;
