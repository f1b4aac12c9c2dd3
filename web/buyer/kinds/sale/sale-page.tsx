import './sale.css';
import type { ComponentChildren, JSX } from 'preact';
import type { Text } from '../../../shared/language.js';
import { isActive } from '../../view.js';
import { type ActionProps, Actions } from './actions.js';
import { Chooser } from './chooser.js';
import { Details } from './details.js';
import { OrderCard } from './order-card.js';
import { type Banner, ProductSummary } from './product-summary.js';

interface Props extends ActionProps {
  banner: Banner;
  /** One more line of how it works. */
  rule?: Text;
  /** Something can still be claimed after the end. */
  outlastsEnd?: boolean;
  aboveChooser?: ComponentChildren;
  inChooser?: ComponentChildren;
  belowChooser?: ComponentChildren;
}

/** The page of every kind that sells items. */
export function SalePage(props: Props): JSX.Element {
  const { page, choice } = props;
  const { campaign: sale, view, status } = page;
  // Of the orders that came to nothing, only the newest is news.
  const orders = view.orders
    .filter(({ state }) => state !== 'refused')
    .filter((order, place) => place === 0 || isActive(order));
  const isOver = status === 'voided' || (status === 'ended' && !props.outlastsEnd);
  return (
    <>
      <ProductSummary page={page} choice={choice} banner={props.banner} />
      {orders.map((order) => (
        <OrderCard key={order.id} order={order} page={page} />
      ))}
      {props.aboveChooser}
      {choice.allowance > 0 && !isOver && (
        <Chooser sale={sale} choice={choice}>
          {props.inChooser}
        </Chooser>
      )}
      {props.belowChooser}
      <Details sale={sale} rule={props.rule} />
      <div class="bar">
        <Actions {...props} />
      </div>
    </>
  );
}
