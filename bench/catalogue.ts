import type { Case } from './case.js';
import { askingAhead } from './cases/asking-ahead.js';
import { audience } from './cases/audience.js';
import { backlog } from './cases/backlog.js';
import { bulk } from './cases/bulk.js';
import { blocks, identities } from './cases/buyer-limits.js';
import { openTeamReads, ownOrderReads } from './cases/buyer-reads.js';
import { ceiling } from './cases/ceiling.js';
import { draw } from './cases/draw.js';
import { drawEntries, entries } from './cases/entries.js';
import { eventDelay } from './cases/event-delay.js';
import { expiry } from './cases/expiry.js';
import { exportAudience, exportOrders, importCsv, importXlsx } from './cases/files.js';
import { flood } from './cases/flood.js';
import { groupBuy } from './cases/group-buy.js';
import { hotPacket } from './cases/hot-packet.js';
import { idleSubscriptions } from './cases/idle-subscriptions.js';
import { keyedWins } from './cases/keyed-wins.js';
import { limits } from './cases/limits.js';
import { longList } from './cases/long-list.js';
import { million } from './cases/million.js';
import { nextInLine } from './cases/next-in-line.js';
import { oneClient } from './cases/one-client.js';
import { opening } from './cases/opening.js';
import { overload } from './cases/overload.js';
import { passes } from './cases/passes.js';
import { partialRefunds, payments } from './cases/payments.js';
import { queued } from './cases/queued.js';
import { quotes } from './cases/quotes.js';
import { deletion, erase } from './cases/removal.js';
import { report } from './cases/report.js';
import { routeFloods } from './cases/route-floods.js';
import { smallPackets } from './cases/small-packets.js';
import { soak } from './cases/soak.js';
import { sockets } from './cases/sockets.js';
import { soldOut } from './cases/sold-out.js';
import { storefront, storefrontWithToken } from './cases/storefront.js';
import { subscriber } from './cases/subscriber.js';
import { waitingRoom } from './cases/waiting-room.js';
import { manyWaves, setStock, waveOpening, waves } from './cases/waves.js';
import { wholeSale } from './cases/whole-sale.js';
import { wins } from './cases/wins.js';

/** Every case, by its name on the command line. */
export const cases = {
  wins,
  'keyed-wins': keyedWins,
  'sold-out': soldOut,
  bulk,
  opening,
  'one-client': oneClient,
  ceiling,
  million,
  'hot-packet': hotPacket,
  'small-packets': smallPackets,
  'group-buy': groupBuy,
  payments,
  'partial-refunds': partialRefunds,
  report,
  erase,
  delete: deletion,
  quotes,
  audience,
  waves,
  'many-waves': manyWaves,
  'wave-opening': waveOpening,
  'set-stock': setStock,
  identities,
  blocks,
  expiry,
  queued,
  storefront,
  'storefront-with-token': storefrontWithToken,
  limits,
  flood,
  passes,
  'waiting-room': waitingRoom,
  entries,
  'draw-entries': drawEntries,
  'long-list': longList,
  draw,
  'next-in-line': nextInLine,
  subscriber,
  backlog,
  'event-delay': eventDelay,
  sockets,
  'import-csv': importCsv,
  'import-xlsx': importXlsx,
  'export-audience': exportAudience,
  'export-orders': exportOrders,
  overload,
  'own-orders': ownOrderReads,
  'open-teams': openTeamReads,
  'idle-subscriptions': idleSubscriptions,
  'asking-ahead': askingAhead,
  'route-floods': routeFloods,
  'whole-sale': wholeSale,
  soak,
} satisfies Record<string, Case>;

export type CaseName = keyof typeof cases;
