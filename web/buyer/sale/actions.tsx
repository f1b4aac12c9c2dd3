import type { JSX } from 'preact';
import { money } from '../../shared/figures.js';
import { type Text, t } from '../../shared/language.js';
import { admitsEarly, closedLabels, type Scene } from '../scene.js';
import { isPast, useClock } from '../server-clock.js';
import { checkoutLink, logInLink } from '../shop-links.js';
import { InviteButton } from '../teams/invite-button.js';
import type { Teams } from '../teams/use-teams.js';
import type { Sale } from '../view.js';
import { type Choice, canBeHad } from './use-choice.js';

/** Why this visitor cannot claim just now. A team that opened in time can be joined after the end. */
export function obstacleTo(way: 'buy' | 'join', scene: Scene<Sale>, { allowance, item }: Choice): Text | undefined {
  const { campaign, status, login } = scene;
  const isOpen = status === 'live' || admitsEarly(scene) || (status === 'ended' && way === 'join');
  if (!isOpen) return closedLabels[status];
  if (campaign.shopOnly) return ['Only in the shop', '请到商城参与'];
  if (login !== 'valid') return ['Open it from the shop', '请从商城进入'];
  if (allowance === 0) return ['You have reached the limit', '已达限购数量'];
  const mayGet = (item ? [item] : campaign.items).some((one) => canBeHad(one, campaign));
  return mayGet ? undefined : ['Sold out', '已抢光'];
}

interface Props {
  scene: Scene<Sale>;
  choice: Choice;
  teams: Teams;
  onBuy(teamId?: string): void;
}

function labelOf(scene: Scene<Sale>): Text {
  if (admitsEarly(scene)) return ['Enter the waiting room', '进入等候室'];
  return scene.campaign.kind === 'group_buy' ? ['Start a team', '发起拼团'] : ['Buy now', '立即抢购'];
}

/** The buttons of the bar at the foot of the screen. The last is always the next thing to do. */
export function Actions({ scene, choice, teams: { invitation, recruiting }, onBuy }: Props): JSX.Element {
  const { campaign, status, login, view, invitedTeamId } = scene;
  const unpaid = () => view.orders.find(({ state, expiresAt }) => state === 'held' && !isPast(expiresAt as string));
  useClock(() => unpaid()?.id ?? '');
  const order = unpaid();
  const obstacle = obstacleTo('buy', scene, choice);
  const lesser = (label: string) =>
    !obstacle && (
      <button key="lesser" type="button" class="button outlined" onClick={() => onBuy()}>
        {label}
      </button>
    );
  const main = (label: Text, hindrance: Text | undefined, teamId?: string) => (
    <button key="main" type="button" class="button" disabled={hindrance !== undefined} onClick={() => onBuy(teamId)}>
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
          main(labelOf(scene), ['Pay in the shop', '请到商城付款'])
        )}
      </>
    );
  }
  if (recruiting && !invitation)
    return (
      <>
        {lesser(t('Buy more', '再买一单'))}
        <InviteButton teamId={recruiting.id} />
      </>
    );
  const isOver = status === 'voided' || (status === 'ended' && !invitation);
  const logIn = login !== 'valid' && !isOver && !campaign.shopOnly && logInLink(campaign, invitedTeamId);
  if (logIn)
    return (
      <a class="button" href={logIn}>
        {invitation ? t('Log in to join', '登录后参团') : t('Log in to buy', '登录后购买')}
      </a>
    );
  if (!invitation) return main(labelOf(scene), obstacle);
  return (
    <>
      {lesser(t('Start my own', '自己开团'))}
      {main(['Join this team', '立即参团'], obstacleTo('join', scene, choice), invitation.id)}
    </>
  );
}
