import './packet.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Order } from '../../../../src/client/browser.js';
import { count, money } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import { Countdown } from '../../countdown.js';
import { admitsEarly, closedLabels, type PageState } from '../../page-state.js';
import { logInLink } from '../../shop-links.js';
import { isOver } from '../../view.js';
import { BestLuck, type Packet, Shares } from './shares.js';

function obstacleOf(page: PageState<Packet>): Text | undefined {
  const { campaign, status, login } = page;
  if (status === 'ended' && campaign.bestLuckOrderId === null) return ['This packet has expired', '红包已过期'];
  // A visitor who is not logged in may be one of the winners.
  if (campaign.bestLuckOrderId !== null)
    return login === 'valid'
      ? ['Too slow! Every share is taken', '手慢了，红包派完了']
      : ['Every share is taken', '红包已被领完'];
  if (status !== 'live' && !admitsEarly(page)) return closedLabels[status];
  return campaign.shopOnly ? ['Open this packet in the shop', '请到商城内领取'] : undefined;
}

function Seal(page: PageState<Packet>): JSX.Element {
  const { campaign, status, login, purchase } = page;
  const obstacle = obstacleOf(page);
  const logIn = login !== 'valid' && !campaign.shopOnly && logInLink(campaign, undefined);
  const isSpent = isOver(status) || campaign.bestLuckOrderId !== null;
  return (
    <div class="seal">
      {logIn ? (
        <a class="coin wordy" href={logIn}>
          {t('Log in', isSpent ? '登录查看' : '登录领取')}
        </a>
      ) : (
        <button
          type="button"
          class="coin"
          disabled={obstacle !== undefined || login !== 'valid'}
          onClick={() => purchase.buy({})}
        >
          {admitsEarly(page) ? t('Wait', '等') : t('Open', '开')}
        </button>
      )}
      <p role="status">{status !== 'scheduled' && obstacle && t(...obstacle)}</p>
      {login !== 'valid' && isSpent && <p>{t('If you got one, log in to see it.', '如已领取，登录后可查看。')}</p>}
      {status === 'scheduled' && (
        <p>
          {t('Opens in ', '距开抢 ')}
          <Countdown tiled to={campaign.startsAt} />
        </p>
      )}
    </div>
  );
}

function Winnings({ share, page: { campaign, purchase } }: { share: Order; page: PageState<Packet> }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (purchase.wonId) heading.current?.focus();
  }, [purchase.wonId]);
  return (
    <div class="winnings">
      <h2 ref={heading} tabIndex={-1}>
        <span>{t('You got ', '你抢到了 ')}</span>
        <span class="price">
          <Money amount={share.amount} currency={share.currency} />
        </span>
      </h2>
      {campaign.split === 'random' && share.id === campaign.bestLuckOrderId && <BestLuck />}
      <p class="note">
        {share.state === 'settled'
          ? t('It has been paid into your account.', '已存入你的账户')
          : t('The shop will pay it into your account.', '商家将发放到你的账户')}
      </p>
    </div>
  );
}

export function PacketPage(page: PageState<Packet>): JSX.Element {
  const { campaign: packet, view } = page;
  const share = view.orders.find(({ state }) => state === 'awarded' || state === 'settled');
  const [total, shares] = [money(packet.total, packet.currency), count(packet.shares)];
  return (
    <>
      <div class={share ? 'packet opened' : 'packet'}>
        <div class="flap">
          <p class="kind">
            {packet.split === 'random' ? t('Lucky red packet', '拼手气红包') : t('Red packet', '普通红包')}
          </p>
          <h1>{packet.title}</h1>
          {packet.description && <p class="description">{packet.description}</p>}
          <p>
            {t(`${total} in ${shares} ${packet.shares === 1 ? 'share' : 'shares'}`, `${shares} 个红包，共 ${total}`)}
          </p>
        </div>
        {share ? <Winnings share={share} page={page} /> : <Seal {...page} />}
      </div>
      {(share || packet.remainingShares === 0 || page.status === 'ended') && <Shares page={page} own={share} />}
    </>
  );
}
