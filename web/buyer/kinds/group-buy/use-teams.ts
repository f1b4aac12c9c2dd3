import { useEffect, useRef, useState } from 'preact/hooks';
import type { Team } from '../../../../src/client/browser.js';
import { showInAddress } from '../../link-params.js';
import type { PageState } from '../../page-state.js';
import { isPast, useClock } from '../../server-clock.js';
import { useRereading } from '../../use-rereading.js';
import { isActive } from '../../view.js';

export interface Teams {
  /** Those in which the buyer has a seat. */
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

const invitationGapMs = 4000;
const listGapMs = 15_000;

/** The socket tells only of the buyer's own teams. Others are read on arrival, at a slow pace, and after a refusal. */
export function useTeams(page: PageState): Teams {
  const { campaign, client, view, hear, login, status, purchase, invitedTeamId, isPreview } = page;
  const [listedTeams, setListedTeams] = useState<Team[]>();
  // A team keeps its rank, so that the list does not jump about under a thumb.
  const ranks = useRef(new Map<string, number>()).current;
  const [isInvitationLost, setInvitationLost] = useState(false);

  async function readInvitation(): Promise<void> {
    const read = await client.getTeam(invitedTeamId as string, { retries: 0 });
    if (read.ok && read.data.campaignId === campaign.id) hear({ type: 'team', team: read.data });
    else setInvitationLost(read.ok || read.code === 'not_found' || read.code === 'invalid_request');
  }

  async function readList(): Promise<void> {
    const read = await client.listOpenTeams(campaign.id, { limit: listed }, { retries: 0 });
    if (!read.ok) return;
    const { data: teams } = read.data;
    for (const team of teams) if (!ranks.has(team.id)) ranks.set(team.id, freeSeats(team) + Math.random());
    setListedTeams(teams.sort((one, other) => (ranks.get(one.id) as number) - (ranks.get(other.id) as number)));
  }

  const seats = view.orders.filter(isActive);
  const isOwn = ({ id }: Team): boolean => seats.some(({ teamId }) => teamId === id);
  const own = view.teams.filter(isOwn);
  const linked = view.teams.find(({ id }) => id === invitedTeamId);
  const invited = linked && !isOwn(linked) ? linked : undefined;

  const isEarly = status === 'scheduled' && page.timetable.started.length === 0;
  const [cameEarly] = useState(isEarly);
  // Those who waited for the start all get here at once, and before there is any team.
  const pace = { firstMs: cameEarly && purchase.outcomes === 0 ? 5000 : 0, restartOn: purchase.outcomes };
  const mayChange = linked ? invited?.state === 'open' : invitedTeamId !== undefined && !isInvitationLost;
  useRereading(readInvitation, { ...pace, gapMs: invitationGapMs, isWanted: !isEarly && mayChange });
  const mayBeTeams = !isEarly && status !== 'voided' && !(status === 'ended' && listedTeams?.length === 0);
  const wantsList = mayBeTeams && !isPreview && login === 'valid' && seats.length === 0;
  useRereading(readList, { ...pace, gapMs: listGapMs, isWanted: wantsList });

  const others = (wantsList && listedTeams?.filter(({ id }) => id !== invitedTeamId)) || [];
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
