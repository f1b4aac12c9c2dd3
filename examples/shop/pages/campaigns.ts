import { randomUUID } from 'node:crypto';
import { type Client, type ShownCampaign, type Team, unwrap } from 'onrush/client';
import type { Shop } from '../shop.js';
import { type Html, html, minutesUntil, money } from './html.js';
import type { AddPage } from './visit.js';

type Sale = Exclude<ShownCampaign, { kind: 'red_packet' }>;

const kindNames = { flash_sale: 'Flash sale', group_buy: 'Group buy', red_packet: 'Red packet' };

const closedNotices = {
  scheduled: 'This has not started yet.',
  paused: 'This is paused for now.',
  ended: 'This has ended.',
  voided: 'This has been called off.',
};

const pathOf = ({ kind, id }: ShownCampaign): string => `/${kind === 'red_packet' ? 'packets' : 'sales'}/${id}`;

const seatsOf = ({ paid, size, expiresAt }: Team): string => `${paid} of ${size} paid, ${minutesUntil(expiresAt)} left`;

/** The form carries its own key, so a double tap or a reload makes one order. */
function claimForm({ id, items, currency }: Sale, label: string, teamId = ''): Html {
  const first = items.find(({ available }) => available > 0);
  if (!first) return html`<p role="status">Sold out.</p>`;
  const choices = items.map(
    ({ sku, title, price, listPrice, available }) => html`<label class="card">
      <input type="radio" name="sku" value="${sku}" ${sku === first.sku && 'checked'} ${available === 0 && 'disabled'}>
      <span>${title ?? sku}<small>${available} left</small></span>
      <b>${listPrice !== null && html`<s>${money(listPrice, currency)}</s>`} ${money(price, currency)}</b>
    </label>`,
  );
  return html`<form method="post" action="/sales/${id}/claims">
    <input type="hidden" name="key" value="${randomUUID()}"><input type="hidden" name="teamId" value="${teamId}">
    ${choices}<button>${label}</button>
  </form>`;
}

async function offerOf(sale: Sale, buyer: Client): Promise<Html> {
  if (sale.status !== 'live') return html`<p role="status">${closedNotices[sale.status]}</p>`;
  if (sale.kind === 'flash_sale') return claimForm(sale, 'Buy now');
  const teams = unwrap(await buyer.listOpenTeams(sale.id, { limit: 10 })).data;
  return html`${claimForm(sale, `Start a team of ${sale.teamSize}`)}
    ${teams.length > 0 && html`<h2>Or join a team</h2>`}
    ${teams.map((team) => html`<a class="card" href="/teams/${team.id}"><span>${seatsOf(team)}</span> <b>Join</b></a>`)}`;
}

export function campaignPages(addPage: AddPage, { origin }: Shop): void {
  addPage('GET', '/', async ({ buyer }) => {
    const cards = unwrap(await buyer.listStorefront({ status: 'live' })).data.map((campaign) => {
      const amount = 'items' in campaign ? Math.min(...campaign.items.map(({ price }) => price)) : campaign.total;
      return html`<a class="card" href="${pathOf(campaign)}">
        <span><small>${kindNames[campaign.kind]}</small>${campaign.title}</span> <b>${money(amount, campaign.currency)}</b>
      </a>`;
    });
    return {
      title: 'On now',
      body: html`${cards.length > 0 ? cards : html`<p>Nothing is on sale just now.</p>`}
        <a class="button" href="/send-packet">Send a red packet</a>`,
    };
  });

  addPage('GET', '/sales/:id', async ({ buyer, id }) => {
    const sale = unwrap(await buyer.getStorefront(id));
    if (sale.kind === 'red_packet') return pathOf(sale);
    return { title: sale.title, body: html`<p>${sale.description}</p>${await offerOf(sale, buyer)}` };
  });

  addPage('POST', '/sales/:id/claims', async ({ buyer, id, form }) => {
    const claim = { sku: form.get('sku'), teamId: form.get('teamId') || null };
    const claimed = unwrap(await buyer.claim(id, claim, { idempotencyKey: form.get('key') ?? undefined }));
    return `/orders/${unwrap(await buyer.waitForTicket(claimed)).id}`;
  });

  addPage('GET', '/teams/:id', async ({ buyer, id }) => {
    const team = unwrap(await buyer.getTeam(id));
    const sale = unwrap(await buyer.getStorefront(team.campaignId)) as Sale;
    const orders = unwrap(await buyer.listOrders({ teamId: id })).data;
    const seat = orders.find(({ state }) => state === 'held' || state === 'paid');
    const states = { open: seatsOf(team), formed: 'The team is complete.', failed: 'The team did not fill in time.' };
    return {
      title: sale.title,
      body: html`<p role="status">${states[team.state]}</p>
        ${team.state === 'open' && !seat && claimForm(sale, 'Join this team', id)}
        ${team.state === 'open' && html`<label>Link for friends <input readonly value="${origin()}/teams/${id}"></label>`}
        ${seat && html`<a class="button quiet" href="/orders/${seat.id}">Your order</a>`}`,
    };
  });
}
