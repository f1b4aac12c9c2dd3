import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { Money } from '../../../shared/money.js';
import type { Sale } from './sale.js';

interface Props {
  sale: Sale;
  sku: string;
  quantity: number;
  amount: number;
}

export const OrderLine = ({ sale, sku, quantity, amount }: Props): JSX.Element => (
  <p class="row line">
    <span>
      <bdi>{sale.items.find((item) => item.sku === sku)?.title ?? sku}</bdi> × {count(quantity)}
    </span>
    <Money amount={amount} currency={sale.currency} />
  </p>
);
