import { isDeepStrictEqual } from 'node:util';
import type { Command } from '../command.js';
import { announceIfSoldOut, endIfOver, failTeam, move, refundPaid } from './changes.js';
import { givesAway } from './judge-claim.js';
import { type Campaign, countUnits, lacksAudience, type Reason } from './records.js';
import { applying, passingView, refused } from './views.js';

type Revision = Pick<Command<'edit'>, 'expectedVersion'>;

const invalid = { code: 'invalid_request' };
const notFound = { code: 'not_found' };

const ofSales = ['perBuyerLimit', 'maxUnpaidHolds', 'payWithinSeconds', 'paymentGraceSeconds', 'discount'];

const foreignSettings = {
  flash_sale: ['formWithinSeconds'],
  group_buy: [],
  red_packet: [...ofSales, 'formWithinSeconds'],
};

const conflict = ({ version }: Campaign, { expectedVersion = version }: Revision): Reason | false =>
  expectedVersion !== version && { code: 'version_conflict', version };

const against = (campaign: Campaign, revision: Revision, ...more: (Reason | false | undefined)[]): Reason[] =>
  applying(campaign.voided && { code: 'wrong_state', state: 'voided' }, conflict(campaign, revision), ...more);

function publish(campaign: Campaign): object {
  campaign.version++;
  const view = passingView(campaign);
  campaign.world.announce('campaign.updated', view);
  return view;
}

export function editCampaign(campaign: Campaign, command: Command<'edit'>): object {
  const settings = { ...campaign.settings, ...command.edit };
  const reopens = campaign.ended && settings.endsAt > campaign.world.now;
  const namesAnew = reopens || settings.audience?.id !== campaign.settings.audience?.id;
  const reasons = against(
    campaign,
    command,
    foreignSettings[campaign.kind].some((name) => name in command.edit) && invalid,
    settings.endsAt <= settings.startsAt && invalid,
    givesAway(settings.discount, campaign.items) && invalid,
    namesAnew && lacksAudience(campaign.world, settings) && invalid,
    reopens && campaign.packet && { code: 'wrong_state', state: 'ended' },
  );
  if (reasons.length > 0) return refused(...reasons);
  if (isDeepStrictEqual(settings, campaign.settings)) return passingView(campaign);
  campaign.settings = settings;
  if (reopens) campaign.ended = false;
  publish(campaign);
  endIfOver(campaign);
  return passingView(campaign);
}

export function addItem(campaign: Campaign, command: Command<'addItem'>): object {
  const { sku, price, stock } = command.item;
  const exists = campaign.items.some((item) => item.sku === sku);
  const reasons = against(
    campaign,
    command,
    (campaign.packet || givesAway(campaign.settings.discount, [{ price }])) && invalid,
    exists && { code: 'already_exists' },
  );
  if (reasons.length > 0) return refused(...reasons);
  campaign.items.push({ sku, price, stock });
  return publish(campaign);
}

export function editItem(campaign: Campaign, command: Command<'editItem'>): object {
  const item = campaign.items.find(({ sku }) => sku === command.sku);
  const reasons = against(campaign, command, campaign.packet ? invalid : !item && notFound);
  if (!item || reasons.length > 0) return refused(...reasons);
  const { price = item.price } = command.edit;
  if (price === item.price) return passingView(campaign);
  if (givesAway(campaign.settings.discount, [{ price }])) return refused(invalid);
  item.price = price;
  return publish(campaign);
}

export function changeStock(campaign: Campaign, command: Command<'changeStock'>): object {
  const { sku, delta, key } = command;
  const body = `${sku} ${delta}`;
  const earlier = key === null ? undefined : campaign.stockKeys.get(key);
  if (earlier) return earlier === body ? passingView(campaign) : refused({ code: 'key_reused' });

  const item = campaign.items.find((each) => each.sku === sku);
  const available = item && countUnits(campaign, item).available;
  const ofItem = available === undefined ? notFound : available + delta < 0 && { code: 'stock_in_use', available };
  const reasons = against(campaign, command, campaign.packet ? invalid : ofItem);
  if (!item || reasons.length > 0) return refused(...reasons);
  item.stock += delta;
  if (key !== null) campaign.stockKeys.set(key, body);
  const view = publish(campaign);
  announceIfSoldOut(campaign);
  return view;
}

export function voidCampaign(campaign: Campaign, command: Command<'void'>): object {
  // The answer is read after the void has finished, so a later void may have moved its version.
  const answer = { status: 'voided', ...(!campaign.packet && { items: campaign.items.map(() => ({ held: 0 })) }) };
  if (campaign.voided && (campaign.voided.refundPaid || !command.refundPaid)) return answer;
  const reason = conflict(campaign, command);
  if (reason) return refused(reason);

  campaign.voided = { refundPaid: command.refundPaid };
  publish(campaign);
  endIfOver(campaign);
  for (const order of campaign.orders) {
    if (order.state === 'held') move(campaign, order, 'cancelled');
    else if (order.state === 'paid' && command.refundPaid) refundPaid(campaign, order, 'campaign_voided', true);
  }
  for (const team of campaign.teams) if (team.state === 'open') failTeam(campaign, team, 'campaign_voided');
  return answer;
}
