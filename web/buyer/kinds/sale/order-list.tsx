import { type ComponentChildren, Fragment, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Order } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import { isActive } from '../../view.js';
import { OrderCard } from './order-card.js';
import { hasRefund } from './order-words.js';
import type { Sale } from './sale.js';

interface Props {
  page: PageState<Sale>;
  belowOrder?: ((order: Order) => ComponentChildren) | undefined;
}

/** Beyond these, an order that closed with no money in it is shown on request. */
const alwaysShown = 5;

/** Newest first. A ticket that lost is no order, unless money was paid for it. */
export function OrderList({ page, belowOrder }: Props): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const orders = page.view.orders.filter((order) => order.state !== 'refused' || hasRefund(order));
  const shown = orders.filter((order, place) => showsAll || place < alwaysShown || isActive(order) || hasRefund(order));
  const all = count(orders.length);
  return (
    <>
      {shown.map((order) => (
        <Fragment key={order.id}>
          <OrderCard order={order} page={page} />
          {belowOrder?.(order)}
        </Fragment>
      ))}
      {shown.length < orders.length && (
        <button type="button" class="link" onClick={() => setShowsAll(true)}>
          {t(`Show all ${all} orders`, `查看全部 ${all} 个订单`)}
        </button>
      )}
    </>
  );
}
