import { useEffect, useState } from 'preact/hooks';
import type { Team } from '../../../../src/client/browser.js';
import { jittered } from '../../jitter.js';
import { showInAddress } from '../../link-params.js';
import type { PageState } from '../../page-state.js';
import { isPast, useClock } from '../../server-clock.js';
import { isActive } from '../../view.js';

export interface Teams {
  /** Those in which the buyer has a seat, or was last refunded one. */
  own: Team[];
  /** The first of those that has a seat for a friend. */
  recruiting: Team | undefined;
  /** The one that the link names, in any state, unless it is the buyer's own. */
  invited: Team | undefined;
  /** The same, if it can be joined. */
  invitation: Team | undefined;
  isInvitationLost: boolean;
  /** Other people's, which can be joined. */
  open: Team[];
}

export const freeSeats = ({ size, held, paid }: Team): number => size - held - paid;

const isJoinable = (team: Team): boolean => team.state === 'open' && freeSeats(team) > 0 && !isPast(team.expiresAt);

/** Enough to pick from that a crowd does not run at the same few seats. */
const listed = 30;
const shown = 3;

/** The socket tells only of the buyer's own teams. Others are read on arrival, and again after a refusal. */
export function useTeams({ campaign, client, view, hear, login, status, purchase, invitedTeamId }: PageState): Teams {
  const [listedTeams, setListedTeams] = useState<Team[]>([]);
  const [isInvitationLost, setInvitationLost] = useState(false);

  async function readInvitation(teamId: string): Promise<void> {
    const read = await client.getTeam(teamId);
    if (read.ok && read.data.campaignId === campaign.id) hear({ type: 'team', team: read.data });
    else setInvitationLost(read.ok || read.code === 'not_found' || read.code === 'invalid_request');
  }

  async function readList(): Promise<void> {
    const read = await client.listOpenTeams(campaign.id, { limit: listed });
    if (!read.ok) return;
    const drawn = read.data.data.map((team) => ({ team, rank: freeSeats(team) + Math.random() }));
    setListedTeams(drawn.sort((one, other) => one.rank - other.rank).map(({ team }) => team));
  }

  const isEarly = status === 'scheduled';
  const [cameEarly] = useState(isEarly);
  useEffect(() => {
    if (isEarly || purchase.wonId) return;
    const wantsList = login === 'valid' && !view.orders.some(isActive);
    // The page says by itself when it has no connection.
    const read = () => Promise.allSettled([invitedTeamId && readInvitation(invitedTeamId), wantsList && readList()]);
    // Those who waited for the start all get here at once, and before there is any team.
    const timer = setTimeout(read, cameEarly && purchase.outcomes === 0 ? jittered(5000) : 0);
    return () => clearTimeout(timer);
  }, [purchase.outcomes, isEarly]);

  const seats = view.orders.filter((order, place) => isActive(order) || (place === 0 && order.state === 'refunded'));
  const isOwn = ({ id }: Team): boolean => seats.some(({ teamId }) => teamId === id);
  const own = view.teams.filter(isOwn);
  const invited = view.teams.find((team) => team.id === invitedTeamId && !isOwn(team));
  const others = listedTeams.filter((team) => team.id !== invitedTeamId && !isOwn(team));
  useClock(() => [...view.teams, ...others].filter(isJoinable).length);

  const sharedId = own.find(({ state }) => state === 'open')?.id ?? invitedTeamId;
  useEffect(() => showInAddress(sharedId), [sharedId]);

  const invitation = invited && isJoinable(invited) ? invited : undefined;
  return {
    own,
    recruiting: own.find(isJoinable),
    invited,
    invitation,
    isInvitationLost,
    open: others.filter(isJoinable).slice(0, shown),
  };
}
