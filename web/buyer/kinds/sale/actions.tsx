import type { JSX } from 'preact';
import { money } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import { admitsEarly, closedLabels, type PageState } from '../../page-state.js';
import { isPast, useClock } from '../../server-clock.js';
import { checkoutLink, logInLink } from '../../shop-links.js';
import type { Sale } from './sale.js';
import { type Choice, canBeHad } from './use-choice.js';

/** Why this visitor cannot claim just now. */
export function obstacleOf(page: PageState<Sale>, { allowance, item }: Choice, outlastsEnd = false): Text | undefined {
  const { campaign, status, login } = page;
  const isOpen = status === 'live' || admitsEarly(page) || (status === 'ended' && outlastsEnd);
  if (!isOpen) return closedLabels[status];
  if (campaign.shopOnly) return ['Only in the shop', '请到商城参与'];
  if (login !== 'valid') return ['Open it from the shop', '请从商城进入'];
  if (allowance === 0) return ['You have reached the limit', '已达限购数量'];
  const mayGet = (item ? [item] : campaign.items).some((one) => canBeHad(one, campaign));
  return mayGet ? undefined : ['Sold out', '已抢光'];
}

/** A claim that comes before a plain purchase, and can be made after the end too. */
interface Offer {
  label: Text;
  logIn: Text;
  /** What the plain purchase is called beside it. */
  instead: Text;
  take(): void;
}

export interface ActionProps {
  page: PageState<Sale>;
  choice: Choice;
  buyLabel: Text;
  onBuy(): void;
  offer?: Offer;
  /** What a buyer with nothing left to pay should do next, if not to buy. */
  followUp?: JSX.Element;
}

/** The buttons of the bar at the foot of the screen. The last is always the next thing to do. */
export function Actions({ page, choice, buyLabel, onBuy, offer, followUp }: ActionProps): JSX.Element {
  const { campaign, status, login, view, invitedTeamId } = page;
  const unpaid = () => view.orders.find(({ state, expiresAt }) => state === 'held' && !isPast(expiresAt as string));
  useClock(() => unpaid()?.id ?? '');
  const order = unpaid();
  const obstacle = obstacleOf(page, choice);
  const buying: Text = admitsEarly(page) ? ['Enter the waiting room', '进入等候室'] : buyLabel;
  const lesser = (label: string) =>
    !obstacle && (
      <button key="lesser" type="button" class="button outlined" onClick={() => onBuy()}>
        {label}
      </button>
    );
  const main = (label: Text, hindrance: Text | undefined, onClick = onBuy) => (
    <button key="main" type="button" class="button" disabled={hindrance !== undefined} onClick={() => onClick()}>
      {t(...(hindrance ?? label))}
    </button>
  );

  if (order) {
    const [link, amount] = [checkoutLink(campaign, order), money(order.amount, order.currency)];
    return (
      <>
        {lesser(t('Buy more', '再买一单'))}
        {link ? (
          <a class="button" href={link}>
            {t(`Pay ${amount}`, `立即付款 ${amount}`)}
          </a>
        ) : (
          main(buying, ['Pay in the shop', '请到商城付款'])
        )}
      </>
    );
  }
  if (followUp && !offer)
    return (
      <>
        {lesser(t('Buy more', '再买一单'))}
        {followUp}
      </>
    );
  const isOver = status === 'voided' || (status === 'ended' && !offer);
  const logIn = login !== 'valid' && !isOver && !campaign.shopOnly && logInLink(campaign, invitedTeamId);
  if (logIn)
    return (
      <a class="button" href={logIn}>
        {offer ? t(...offer.logIn) : t('Log in to buy', '登录后购买')}
      </a>
    );
  if (!offer) return main(buying, obstacle);
  return (
    <>
      {lesser(t(...offer.instead))}
      {main(offer.label, obstacleOf(page, choice, true), offer.take)}
    </>
  );
}
