import { expect, onTestFinished, test } from 'vitest';
import { campaignKinds } from '../../dist/notifications/amqp/campaign-kinds.js';
import { deleteWithOrders } from '../behaviour/whole-events.js';
import { flashSale, groupBuy } from '../support/campaigns.js';
import { openAsOnrush } from '../support/open-database.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events, database } = useOnrush();

test("an AMQP message has its own campaign's kind, though that is deleted and another has its id", async () => {
  const opened = await openAsOnrush(database, { readOnly: true });
  onTestFinished(() => opened.close());
  const following = campaignKinds(opened);
  const sale = await shop.create(flashSale());
  await buyer().win(sale);
  const holds = async () => (await events.of(sale)).filter(({ type }) => type === 'order.held');
  expect(await following(await holds())).toEqual(['flash_sale']);

  await deleteWithOrders(shop, sale);
  const ofSale = await events.of(sale);
  await buyer().win(await shop.create(groupBuy({ id: sale.id })));
  expect(await following(await holds())).toEqual(['flash_sale', 'group_buy']);

  const all = await events.of(sale);
  const kinds = all.map((_, place) => (place < ofSale.length ? 'flash_sale' : 'group_buy'));
  expect(await campaignKinds(opened)(all)).toEqual(kinds);
  expect(await campaignKinds(opened)(await holds())).toEqual([undefined, 'group_buy']);
});
