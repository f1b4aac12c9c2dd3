import type { input, output } from 'zod';
import type * as access from '../protocol/access.js';
import type { AudienceView, audienceChange, wholeAudience } from '../protocol/audiences.js';
import type { AuditReport } from '../protocol/audit.js';
import type * as buyers from '../protocol/buyers.js';
import type * as campaignRequests from '../protocol/campaign-requests.js';
import type {
  CampaignView,
  campaignQuery,
  StockAnswer,
  storefrontCampaign,
  storefrontPage,
  storefrontQuery,
} from '../protocol/campaigns.js';
import type { bulkClaimAnswer, bulkClaimRequest, claimRequest, QuoteView } from '../protocol/claims.js';
import type { DeadLetterList, deadLetterQuery, replayAnswer, replayRequest } from '../protocol/dead-letters.js';
import type * as entries from '../protocol/entries.js';
import type { EventPage, eventQuery } from '../protocol/events.js';
import type * as exported from '../protocol/exports.js';
import type * as imports from '../protocol/imports.js';
import type * as money from '../protocol/money.js';
import type { NodeView } from '../protocol/nodes.js';
import type * as orders from '../protocol/orders.js';
import type { pageQuery } from '../protocol/pages.js';
import type { Challenge, challengeRequest, Pass, passRequest, Standing } from '../protocol/protection.js';
import type { newRehearsal } from '../protocol/rehearsals.js';
import type { SalesReport, salesReportQuery } from '../protocol/reports.js';
import type { Findings, searchQuery } from '../protocol/search.js';
import type { Settings, settingsEdit } from '../protocol/settings.js';
import type { PacketShares } from '../protocol/shares.js';
import type { CampaignStats, statsQuery } from '../protocol/stats.js';
import type * as subscriptions from '../protocol/subscriptions.js';
import type { TeamView, teamQuery } from '../protocol/teams.js';
import { bare, type MethodOf, type TableFile, upload, withInput } from './operation.js';
import type { Page } from './paging.js';

export type ClaimInput = input<typeof claimRequest>;
export type StorefrontCampaign = output<typeof storefrontCampaign>;

type Id = [id: string];
type Query<Schema> = [query?: input<Schema>];
type Body<Schema> = [body: input<Schema>];
type IdAndBody<Schema> = [id: string, body: input<Schema>];
type IdAndOptionalBody<Schema> = [id: string, body?: input<Schema>];
type IdAndFile<Schema> = [id: string, file: TableFile, query?: input<Schema>];

type Csv = ReadableStream<Uint8Array>;
type Claimed = orders.OrderView | orders.TicketView;
type Subscription = subscriptions.SubscriptionView;
type Replayed = output<typeof replayAnswer>;

/** Every call of the OpenAPI document but the socket, by its `operationId`. Each becomes a method of the client. */
// biome-ignore format: a table reads best with one call to a line
export const operations = {
  createCampaign: withInput<Body<typeof campaignRequests.newCampaign>, CampaignView>('POST /v1/campaigns', 'keyed'),
  listCampaigns: withInput<Query<typeof campaignQuery>, Page<CampaignView>>('GET /v1/campaigns'),
  getCampaign: bare<Id, CampaignView>('GET /v1/campaigns/{id}'),
  getCampaignStats: withInput<[...Id, ...Query<typeof statsQuery>], CampaignStats>('GET /v1/campaigns/{id}/stats'),
  editCampaign: withInput<IdAndBody<typeof campaignRequests.campaignEdit>, CampaignView>('PATCH /v1/campaigns/{id}'),
  addItem: withInput<IdAndBody<typeof campaignRequests.newItem>, CampaignView>('POST /v1/campaigns/{id}/items'),
  editItem: withInput<[id: string, sku: string, body: input<typeof campaignRequests.itemEdit>], CampaignView>('PATCH /v1/campaigns/{id}/items/{sku}'),
  changeStock: withInput<IdAndBody<typeof campaignRequests.stockChange>, CampaignView>('POST /v1/campaigns/{id}/stock', 'keyed'),
  editItems: withInput<IdAndBody<typeof campaignRequests.itemEdits>, CampaignView>('PATCH /v1/campaigns/{id}/items'),
  deleteItem: bare<[id: string, sku: string], undefined>('DELETE /v1/campaigns/{id}/items/{sku}'),
  setStock: withInput<IdAndBody<typeof campaignRequests.stockTotals>, StockAnswer>('PUT /v1/campaigns/{id}/stock', 'safe'),
  deleteCampaign: withInput<[...Id, query?: { withOrders?: boolean }], undefined>('DELETE /v1/campaigns/{id}'),
  voidCampaign: withInput<IdAndBody<typeof campaignRequests.voidRequest>, CampaignView>('POST /v1/campaigns/{id}/void', 'safe'),

  createRehearsal: withInput<Body<typeof newRehearsal>, CampaignView>('POST /v1/rehearsals'),
  renewRehearsal: bare<Id, CampaignView>('POST /v1/rehearsals/{id}/renew', 'safe'),
  removeRehearsal: bare<Id, undefined>('DELETE /v1/rehearsals/{id}', 'safe'),

  listStorefront: withInput<Query<typeof storefrontQuery>, output<typeof storefrontPage>>('GET /v1/storefront'),
  getStorefront: bare<Id, StorefrontCampaign>('GET /v1/storefront/{id}'),

  claim: withInput<IdAndOptionalBody<typeof claimRequest>, Claimed>('POST /v1/campaigns/{id}/claims', 'keyed'),
  claimWithPass: withInput<[id: string, pass: string, body?: ClaimInput], Claimed>('POST /v1/campaigns/{id}/claims/{pass}', 'keyed'),
  claimInBulk: withInput<IdAndBody<typeof bulkClaimRequest>, output<typeof bulkClaimAnswer>>('POST /v1/campaigns/{id}/bulk-claims', 'keyed-claims'),
  quote: withInput<IdAndOptionalBody<typeof claimRequest>, QuoteView>('POST /v1/campaigns/{id}/quote', 'safe'),
  createChallenge: withInput<IdAndOptionalBody<typeof challengeRequest>, Challenge>('POST /v1/campaigns/{id}/challenges', 'safe'),
  // A repeat keeps the place in line. At worst it finds its challenge spent, and is told to get another.
  createPass: withInput<IdAndOptionalBody<typeof passRequest>, Pass | Standing>('POST /v1/campaigns/{id}/passes', 'safe'),

  listOrders: withInput<Query<typeof orders.orderQuery>, Page<orders.OrderView>>('GET /v1/orders'),
  getOrder: bare<Id, orders.OrderWithMoney | orders.TicketView>('GET /v1/orders/{id}'),
  payOrder: withInput<IdAndBody<typeof money.payRequest>, orders.PayAnswer>('POST /v1/orders/{id}/pay', 'safe'),
  cancelOrder: bare<Id, orders.OrderView>('POST /v1/orders/{id}/cancel', 'safe'),
  refundOrder: withInput<IdAndBody<typeof money.refundRequest>, orders.RefundedOrder>('POST /v1/orders/{id}/refund', 'keyed'),
  settleOrder: withInput<IdAndBody<typeof money.payoutRequest>, orders.OrderView>('POST /v1/orders/{id}/settle', 'safe'),
  search: withInput<[query: input<typeof searchQuery>], Findings>('GET /v1/search'),
  listPayments: withInput<Query<typeof money.paymentQuery>, Page<money.PaymentView>>('GET /v1/payments'),
  listRefunds: withInput<Query<typeof money.refundQuery>, Page<money.RefundView>>('GET /v1/refunds'),
  getRefund: bare<Id, money.RefundView>('GET /v1/refunds/{id}'),
  completeRefund: withInput<IdAndBody<typeof money.payoutRequest>, money.RefundView>('POST /v1/refunds/{id}/complete', 'safe'),
  getSalesReport: withInput<Query<typeof salesReportQuery>, SalesReport>('GET /v1/reports/sales'),

  enter: withInput<IdAndOptionalBody<typeof claimRequest>, entries.EntryView>('POST /v1/campaigns/{id}/entries', 'keyed'),
  enterWithPass: withInput<[id: string, pass: string, body?: ClaimInput], entries.EntryView>('POST /v1/campaigns/{id}/entries/{pass}', 'keyed'),
  listEntries: withInput<Query<typeof entries.entryQuery>, Page<entries.EntryView>>('GET /v1/entries'),
  getEntry: bare<Id, entries.EntryView>('GET /v1/entries/{id}'),
  withdrawEntry: bare<Id, entries.EntryView>('POST /v1/entries/{id}/withdraw', 'safe'),
  listLines: bare<Id, output<typeof entries.lines>>('GET /v1/campaigns/{id}/lines'),
  getLine: withInput<[id: string, sku: string, ...Query<typeof entries.lineQuery>], output<typeof entries.linePage>>('GET /v1/campaigns/{id}/lines/{sku}'),
  getDraw: bare<Id, entries.DrawView>('GET /v1/campaigns/{id}/draw'),
  makeDraw: withInput<IdAndBody<typeof entries.drawRequest>, entries.DrawView>('POST /v1/campaigns/{id}/draw', 'safe'),
  listDrawEntries: withInput<[...Id, ...Query<typeof entries.drawPageQuery>], Page<string>>('GET /v1/campaigns/{id}/draw/entries'),
  listDrawRanking: withInput<[...Id, ...Query<typeof entries.rankingQuery>], entries.Ranking>('GET /v1/campaigns/{id}/draw/ranking'),

  listTeams: withInput<Query<typeof teamQuery>, Page<TeamView>>('GET /v1/teams'),
  listShares: bare<Id, PacketShares>('GET /v1/campaigns/{id}/shares'),
  getTeam: bare<Id, TeamView>('GET /v1/teams/{id}'),
  formTeam: bare<Id, TeamView>('POST /v1/teams/{id}/form', 'safe'),
  listOpenTeams: withInput<[...Id, ...Query<typeof pageQuery>], Page<TeamView>>('GET /v1/campaigns/{id}/teams'),

  getBuyer: bare<Id, buyers.BuyerView>('GET /v1/buyers/{id}'),
  eraseBuyer: bare<Id, output<typeof buyers.erasure>>('POST /v1/buyers/{id}/erase', 'safe'),
  blockBuyer: withInput<IdAndOptionalBody<typeof buyers.blockRequest>, output<typeof buyers.blockAnswer>>('PUT /v1/buyers/{id}/block', 'safe'),
  unblockBuyer: bare<Id, undefined>('DELETE /v1/buyers/{id}/block', 'safe'),
  listBlocks: withInput<Query<typeof pageQuery>, Page<buyers.BlockView>>('GET /v1/blocks'),

  putAudience: withInput<IdAndBody<typeof wholeAudience>, AudienceView>('PUT /v1/audiences/{id}', 'safe'),
  addAudienceMembers: withInput<IdAndBody<typeof audienceChange>, AudienceView>('POST /v1/audiences/{id}/add', 'safe'),
  removeAudienceMembers: withInput<IdAndBody<typeof audienceChange>, AudienceView>('POST /v1/audiences/{id}/remove', 'safe'),
  listAudiences: withInput<Query<typeof pageQuery>, Page<AudienceView>>('GET /v1/audiences'),
  getAudience: bare<Id, AudienceView>('GET /v1/audiences/{id}'),
  deleteAudience: bare<Id, undefined>('DELETE /v1/audiences/{id}'),

  readItems: upload<[file: TableFile, query: input<typeof imports.readItemsQuery>], imports.FileItems>('POST /v1/items/read', 'safe'),
  importItems: upload<IdAndFile<typeof imports.importItemsQuery>, imports.ItemImport>('POST /v1/campaigns/{id}/import', 'safe'),
  importAudience: upload<IdAndFile<typeof imports.importAudienceQuery>, imports.AudienceImport>('POST /v1/audiences/{id}/import', 'safe'),
  exportItems: bare<Id, Csv>('GET /v1/campaigns/{id}/export'),
  exportAudience: bare<Id, Csv>('GET /v1/audiences/{id}/export'),
  exportOrders: withInput<Query<typeof exported.orderExportQuery>, Csv>('GET /v1/exports/orders'),
  exportPayments: withInput<Query<typeof exported.paymentExportQuery>, Csv>('GET /v1/exports/payments'),
  exportRefunds: withInput<Query<typeof exported.refundExportQuery>, Csv>('GET /v1/exports/refunds'),
  exportEntries: withInput<Query<typeof exported.entryExportQuery>, Csv>('GET /v1/exports/entries'),
  exportRanking: withInput<[...Id, query?: { timeZone?: string }], Csv>('GET /v1/campaigns/{id}/ranking/export'),
  exportSalesReport: withInput<Query<typeof salesReportQuery>, Csv>('GET /v1/exports/sales'),
  exportBlocks: withInput<Query<typeof exported.blockExportQuery>, Csv>('GET /v1/exports/blocks'),

  getSettings: bare<[], Settings>('GET /v1/settings'),
  editSettings: withInput<Body<typeof settingsEdit>, Settings>('PATCH /v1/settings'),

  listEvents: withInput<Query<typeof eventQuery>, EventPage>('GET /v1/events'),
  createSubscription: withInput<Body<typeof subscriptions.newSubscription>, Subscription>('POST /v1/subscriptions', 'keyed'),
  listSubscriptions: withInput<Query<typeof pageQuery>, Page<Subscription>>('GET /v1/subscriptions'),
  getSubscription: bare<Id, Subscription>('GET /v1/subscriptions/{id}'),
  editSubscription: withInput<IdAndBody<typeof subscriptions.subscriptionEdit>, Subscription>('PATCH /v1/subscriptions/{id}'),
  deleteSubscription: bare<Id, undefined>('DELETE /v1/subscriptions/{id}'),
  rotateSecret: withInput<IdAndOptionalBody<typeof subscriptions.secretRotation>, Subscription>('POST /v1/subscriptions/{id}/rotate-secret'),
  replayDeliveries: bare<Id, output<typeof subscriptions.deliveriesReplayed>>('POST /v1/subscriptions/{id}/replay'),
  listDeliveries: withInput<Query<typeof subscriptions.deliveryQuery>, Page<subscriptions.DeliveryView>>('GET /v1/deliveries'),
  replayDelivery: bare<Id, subscriptions.DeliveryView>('POST /v1/deliveries/{id}/replay'),

  createKey: withInput<Body<typeof access.newKey>, output<typeof access.createdKey>>('POST /v1/keys', 'keyed'),
  listKeys: withInput<Query<typeof pageQuery>, Page<access.KeyView>>('GET /v1/keys'),
  revokeKey: bare<Id, undefined>('DELETE /v1/keys/{id}'),
  inviteOperator: withInput<Body<typeof access.newOperator>, output<typeof access.invitedOperator>>('POST /v1/operators'),
  listOperators: withInput<Query<typeof pageQuery>, Page<access.OperatorView>>('GET /v1/operators'),
  editOperator: withInput<IdAndBody<typeof access.operatorEdit>, access.OperatorView>('PATCH /v1/operators/{id}'),
  removeOperator: bare<Id, undefined>('DELETE /v1/operators/{id}'),
  createLink: bare<Id, access.LinkView>('POST /v1/operators/{id}/links'),
  readLink: withInput<Body<typeof access.linkRequest>, access.LinkOffer>('POST /v1/links/read', 'safe'),
  acceptLink: withInput<Body<typeof access.linkAcceptance>, access.SessionView>('POST /v1/links/accept'),
  logIn: withInput<Body<typeof access.logInRequest>, access.SessionView>('POST /v1/session'),
  getSession: bare<[], access.SessionView>('GET /v1/session'),
  logOut: bare<[], undefined>('DELETE /v1/session'),
  changePassword: withInput<Body<typeof access.passwordChange>, access.SessionView>('POST /v1/session/password'),
  listActivity: withInput<Query<typeof access.activityQuery>, Page<access.ActivityView>>('GET /v1/activity'),

  audit: withInput<[query?: { campaignId?: string }], AuditReport>('GET /v1/audit'),
  listNodes: bare<[], Page<NodeView>>('GET /v1/nodes'),
  listDeadLetters: withInput<Query<typeof deadLetterQuery>, DeadLetterList>('GET /v1/dead-letters'),
  replayDeadLetters: withInput<[body?: input<typeof replayRequest>], Replayed>('POST /v1/dead-letters/replay'),
  isAlive: bare<[], { ok: true }>('GET /healthz'),
  isReady: bare<[], { ok: true }>('GET /readyz'),
  getMetrics: bare<[], string>('GET /metrics'),
};

export type Calls = { [Name in keyof typeof operations]: MethodOf<(typeof operations)[Name]> };
