import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Refusal } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import type { Explanation } from '../../purchase/refusals.js';
import type { CampaignOf, Kind } from '../kind.js';
import { obstacleOf } from '../sale/actions.js';
import { duration } from '../sale/details.js';
import { restocked } from '../sale/sale.js';
import { SalePage } from '../sale/sale-page.js';
import { useChoice } from '../sale/use-choice.js';
import { InviteButton } from './invite-button.js';
import { OpenTeams } from './open-teams.js';
import { TeamCard } from './team-card.js';
import { useTeams } from './use-teams.js';

type GroupBuy = CampaignOf<'group_buy'>;

/** A team that opened in time can be joined after the end. */
function Page(page: PageState<GroupBuy>): JSX.Element {
  const { teamSize, formWithinSeconds } = page.campaign;
  const choice = useChoice(page);
  const { own, recruiting, invited, invitation, isInvitationLost, open } = useTeams(page);
  const [privateTeam, setPrivate] = useState(false);
  const join = (teamId: string): void => choice.buy({ teamId });
  const toForm = duration(formWithinSeconds);
  return (
    <SalePage
      page={page}
      choice={choice}
      banner={{
        tag: [`Team of ${teamSize}`, `${teamSize} 人团`],
        slogan: ['Better together', '拼着买 更划算'],
        icon: 'person',
      }}
      rule={[
        `A team needs ${teamSize} people to pay within ${toForm}. If it falls short, everyone is refunded.`,
        `开团后${toForm}内满 ${teamSize} 人付款即成团，未成团全额退款。`,
      ]}
      outlastsEnd={invitation !== undefined || open.length > 0}
      aboveChooser={
        <>
          {own.map((team) => (
            <TeamCard key={team.id} team={team} isOwn />
          ))}
          {invited && <TeamCard team={invited} />}
          {isInvitationLost && <p class="card">{t("Your friend's team cannot be found.", '没有找到好友的团。')}</p>}
        </>
      }
      inChooser={
        !invitation && (
          <label class="row">
            {t('Only friends with my link can join', '仅限好友通过链接参团')}
            <input type="checkbox" checked={privateTeam} onChange={() => setPrivate(!privateTeam)} />
          </label>
        )
      }
      belowChooser={open.length > 0 && !obstacleOf(page, choice, true) && <OpenTeams teams={open} onJoin={join} />}
      buyLabel={['Start a team', '发起拼团']}
      onBuy={() => choice.buy({ privateTeam })}
      offer={
        invitation && {
          label: ['Join this team', '立即参团'],
          logIn: ['Log in to join', '登录后参团'],
          instead: ['Start my own', '自己开团'],
          take: () => join(invitation.id),
        }
      }
      followUp={recruiting && <InviteButton teamId={recruiting.id} />}
    />
  );
}

function explain({ code, available }: Refusal): Explanation | undefined {
  const tryAnother: Text = ['Start your own team, or join another.', '你可以自己开团，或加入其他团。'];
  if (code === 'team_full') return [['This team is full', '该团已满员'], tryAnother];
  if (code === 'team_closed') return [['This team has closed', '该团已结束'], tryAnother];
  if (code !== 'too_few_left' || available === undefined) return undefined;
  const left = count(available);
  return [
    ['Not enough left', '库存不足'],
    [`Only ${left} left. Take fewer, or join a team that is open.`, `仅剩 ${left} 件，请减少数量或加入已有的团。`],
  ];
}

export const groupBuy: Kind<GroupBuy> = { Page, restocked, explain };
