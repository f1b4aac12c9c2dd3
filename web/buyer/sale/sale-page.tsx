import './sale.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../shared/language.js';
import type { Scene } from '../scene.js';
import { OpenTeams } from '../teams/open-teams.js';
import { TeamCard } from '../teams/team-card.js';
import { useTeams } from '../teams/use-teams.js';
import { isActive, type Sale } from '../view.js';
import { Actions, obstacleTo } from './actions.js';
import { Chooser } from './chooser.js';
import { Details } from './details.js';
import { OrderCard } from './order-card.js';
import { Showcase } from './showcase.js';
import { useChoice } from './use-choice.js';

/** A flash sale or a group buy. */
export function SalePage(scene: Scene<Sale>): JSX.Element {
  const { campaign: sale, view, purchase, status } = scene;
  const choice = useChoice(scene);
  const teams = useTeams(scene);
  const [isAsked, setAsked] = useState(false);
  const [isPrivate, setPrivate] = useState(false);
  // Of the orders that came to nothing, only the newest is news.
  const orders = view.orders
    .filter(({ state }) => state !== 'refused')
    .filter((order, place) => place === 0 || isActive(order));
  const canJoin = !obstacleTo('join', scene, choice);
  const isOver = status === 'voided' || (status === 'ended' && !teams.invitation && teams.open.length === 0);
  const mayChoose = choice.allowance > 0 && !isOver;

  function buy(teamId?: string): void {
    const { item, quantity, priceOf } = choice;
    if (item) {
      const privateTeam = isPrivate && !teamId;
      purchase.buy({ sku: item.sku, quantity, teamId, privateTeam, expectedAmount: priceOf(item) * quantity });
      return;
    }
    setAsked(true);
    const options = document.getElementById('options');
    options?.focus({ preventScroll: true });
    options?.scrollIntoView({ block: 'center' });
  }

  return (
    <>
      <Showcase scene={scene} choice={choice} />
      {orders.map((order) => (
        <OrderCard key={order.id} order={order} scene={scene} />
      ))}
      {teams.own.map((team) => (
        <TeamCard key={team.id} team={team} isOwn />
      ))}
      {teams.invited && <TeamCard team={teams.invited} />}
      {teams.isInvitationLost && <p class="card">{t("Your friend's team cannot be found.", '没有找到好友的团。')}</p>}
      {mayChoose && (
        <Chooser sale={sale} choice={choice} isAsked={isAsked}>
          {sale.kind === 'group_buy' && !teams.invitation && (
            <label class="row">
              {t('Only friends with my link can join', '仅限好友通过链接参团')}
              <input type="checkbox" checked={isPrivate} onChange={() => setPrivate(!isPrivate)} />
            </label>
          )}
        </Chooser>
      )}
      {canJoin && teams.open.length > 0 && <OpenTeams teams={teams.open} onJoin={buy} />}
      <Details sale={sale} />
      <div class="bar">
        <Actions scene={scene} choice={choice} teams={teams} onBuy={buy} />
      </div>
    </>
  );
}
