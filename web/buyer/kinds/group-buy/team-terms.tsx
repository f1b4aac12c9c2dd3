import type { JSX } from 'preact';
import { type Text, t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import type { PageState } from '../../page-state.js';
import { duration } from '../../times.js';
import type { CampaignOf } from '../kind.js';
import { inFocus, type Listing } from '../sale/shelf.js';
import type { Choice } from '../sale/use-choice.js';

type GroupBuy = CampaignOf<'group_buy'>;

const whoMayJoin: Text = [
  'Anyone can start a team, but only selected customers can join one.',
  '人人都可开团，但仅限指定用户参团。',
];

export function rulesOf({ teamSize, minTeamSize, formWithinSeconds }: GroupBuy): Text[] {
  const toForm = duration(formWithinSeconds);
  if (minTeamSize === null || minTeamSize >= teamSize)
    return [
      [
        `A team needs ${teamSize} people to pay within ${toForm}. If it falls short, everyone is refunded.`,
        `开团后${toForm}内满 ${teamSize} 人付款即成团，未成团全额退款。`,
      ],
    ];
  return [
    [`A team is complete as soon as ${teamSize} people have paid.`, `满 ${teamSize} 人付款立即成团。`],
    [
      `After ${toForm}, a team of ${minTeamSize} or more goes ahead too. A smaller one is refunded.`,
      `开团${toForm}后，满 ${minTeamSize} 人付款也可成团，否则全额退款。`,
    ],
  ];
}

/** The leader's price beside a member's, who may join, and how few are enough. */
export function TeamTerms({ page, choice }: { page: PageState<GroupBuy>; choice: Choice }): JSX.Element | null {
  const { leaderDiscount, onlyMembersJoin, minTeamSize, teamSize, currency } = page.campaign;
  const mayBeSmaller = minTeamSize !== null && minTeamSize < teamSize;
  if (!leaderDiscount && !onlyMembersJoin && !mayBeSmaller) return null;
  const own = choice.dealFor();
  function priceTile(label: Text, { item, shelf }: typeof own, joins: boolean): JSX.Element {
    const items: Listing[] = item ? [item] : inFocus(shelf, page.timetable);
    const prices = items.map(({ price }) => choice.unitPrice(price, joins));
    const varies = new Set(prices).size > 1;
    return (
      <div>
        <dt>{t(...label)}</dt>
        <dd>
          {varies && t('from ', '')}
          <Money amount={Math.min(...prices)} currency={currency} />
          {varies && t('', ' 起')}
        </dd>
      </div>
    );
  }
  return (
    <div class="card">
      {leaderDiscount && (
        <dl class="roles">
          {priceTile(["Leader's price", '团长价'], own, false)}
          {priceTile(['Price to join', '团员价'], choice, true)}
        </dl>
      )}
      {onlyMembersJoin && <p class="note">{t(...whoMayJoin)}</p>}
      {mayBeSmaller && (
        <p class="note">
          {t(
            `A team has ${teamSize} seats. When its time is up, it goes ahead with ${minTeamSize} or more.`,
            `${teamSize} 人满团，到期时满 ${minTeamSize} 人也可成团。`,
          )}
        </p>
      )}
    </div>
  );
}
