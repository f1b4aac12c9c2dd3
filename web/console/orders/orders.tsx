import type { JSX } from 'preact';
import { type Order, type Payment, type Result, unwrap } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { goTo } from '../address.js';
import { onrush, reads, useRead } from '../api.js';
import { Card, Page } from '../ui/layout.js';
import { IdLink } from '../ui/links.js';
import { Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { paymentColumns } from './money-lists.js';
import { OrderList, orderColumns } from './order-list.js';

interface Findings {
  orders: Order[];
  payments: Payment[];
  ticketId: string | null;
  isCut: boolean;
}

const newest = { order: 'newest', limit: 200 } as const;

/** Text that cannot be an id of this kind finds nothing. Any other refusal must not pass for "no such order". */
const unlessMissing = <Data,>(answer: Result<Data>): Data | undefined =>
  !answer.ok && (answer.code === 'not_found' || answer.code === 'invalid_request') ? undefined : unwrap(answer);

/** Support need not know whether what the buyer has sent is an order's id, their own, or a payment's reference. */
async function search(text: string): Promise<Result<Findings>> {
  const [byId, ofBuyer, byReference, paidByBuyer] = await Promise.all([
    onrush.getOrder(text).then(unlessMissing),
    onrush.listOrders({ ...newest, buyerId: text }).then(unlessMissing),
    onrush.listPayments({ ...newest, reference: text }).then(unlessMissing),
    onrush.listPayments({ ...newest, buyerId: text }).then(unlessMissing),
  ]);
  const paidFor = await Promise.all(
    (byReference?.data ?? []).map(({ orderId }) => onrush.getOrder(orderId).then(unwrap)),
  );
  const once = <Entry extends { id: string }>(entries: Entry[]): Entry[] => [
    ...new Map(entries.map((entry) => [entry.id, entry])).values(),
  ];
  const orders = [byId, ...paidFor, ...(ofBuyer?.data ?? [])].filter(
    (one) => one !== undefined && one.state !== 'queued',
  );
  const payments = [...(byReference?.data ?? []), ...(paidByBuyer?.data ?? [])];
  const ticketId = byId?.state === 'queued' ? byId.id : null;
  return {
    ok: true,
    data: { orders: once(orders), payments: once(payments), ticketId, isCut: Boolean(ofBuyer?.next) },
  };
}

function Found({ orders, payments, ticketId, isCut }: Findings): JSX.Element {
  if (ticketId)
    return (
      <Card title={t('This claim is still in the queue', '该请求仍在队列中')}>
        <IdLink to="orders" id={ticketId} />
      </Card>
    );
  const nothing = t(
    'No order, buyer or payment has exactly this id. If the buyer has paid, the shop has not reported that payment to Onrush: look it up with the payment provider, and search for the buyer’s id.',
    '没有与之完全一致的订单号、买家或支付流水号。如果买家确已付款，说明商城尚未把这笔付款通知 Onrush：请到支付平台核对，并按买家编号再查一次。',
  );
  return (
    <>
      <Card title={t('Orders', '订单')} about={isCut && t('The newest 200.', '仅显示最近 200 条。')}>
        <Table rows={orders} columns={orderColumns()} empty={nothing} />
      </Card>
      {payments.length > 0 && (
        <Card title={t('Payments', '付款')}>
          <Table rows={payments} columns={paymentColumns()} empty="" />
        </Card>
      )}
    </>
  );
}

function Search({ text }: { text: string }): JSX.Element {
  return <Loaded read={useRead(['search', text], () => search(text))}>{(found) => <Found {...found} />}</Loaded>;
}

function onSearch(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
  event.preventDefault();
  const text = String(new FormData(event.currentTarget).get('text')).trim();
  void reads.invalidateQueries({ queryKey: ['search', text] });
  goTo(...(text ? ['search', text] : ['orders']));
}

export function Orders({ text }: { text?: string }): JSX.Element {
  const label = t('Order id, buyer id or payment reference', '订单号、买家编号或支付流水号');
  return (
    <Page title={t('Orders', '订单')}>
      <search>
        <form class="search" onSubmit={onSearch}>
          <input name="text" type="search" defaultValue={text} aria-label={label} placeholder={label} />
          <button type="submit" class="main">
            {t('Find', '查找')}
          </button>
        </form>
      </search>
      {text ? <Search text={text} /> : <OrderList />}
    </Page>
  );
}
