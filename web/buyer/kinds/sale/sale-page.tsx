import './sale.css';
import type { ComponentChildren, JSX } from 'preact';
import type { Order } from '../../../../src/client/browser.js';
import type { Text } from '../../../shared/language.js';
import { useClock } from '../../server-clock.js';
import { isLapsing } from '../../view.js';
import { type ActionProps, Actions } from './actions.js';
import { AnotherOrder } from './another-order.js';
import { Chooser } from './chooser.js';
import { Details } from './details.js';
import { OrderList } from './order-list.js';
import { type Banner, ProductSummary } from './product-summary.js';

interface Props extends ActionProps {
  banner: Banner;
  /** One more line of how it works. */
  rule?: Text;
  /** Something can still be claimed after the end. */
  outlastsEnd?: boolean;
  belowOrder?(order: Order): ComponentChildren;
  aboveChooser?: ComponentChildren;
  inChooser?: ComponentChildren;
  belowChooser?: ComponentChildren;
}

/** The page of every kind that sells items. */
export function SalePage(props: Props): JSX.Element {
  const { page, choice } = props;
  const { campaign: sale, view, status } = page;
  useClock(() => view.orders.filter(isLapsing).length);
  const isOver = status === 'voided' || (status === 'ended' && !props.outlastsEnd);
  return (
    <>
      <ProductSummary page={page} choice={choice} banner={props.banner} />
      <OrderList page={page} belowOrder={props.belowOrder} />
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
      <AnotherOrder page={page} choice={choice} />
    </>
  );
}
