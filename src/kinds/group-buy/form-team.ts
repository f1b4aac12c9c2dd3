import { Refusal } from '../../protocol/problems.js';
import type { TeamView } from '../../protocol/teams.js';
import { unchanged } from '../../protocol/unchanged.js';
import type { Operation } from '../../rules/command.js';
import { needTeam, noTeam, teamOf, teamView } from './team.js';
import { formTeam } from './team-changes.js';

const nobodyPaid = new Refusal('wrong_state', 'No member of this team has paid.', { state: 'open' });
const failed = new Refusal('wrong_state', 'The team has failed; only an open team can be formed.', { state: 'failed' });

export const formTeamNow: Operation<{ teamId: string }, TeamView> = {
  subject: (subject) => subject,
  needs: ({ records }, { teamId }) => needTeam(records, teamId),

  decide(book, subject) {
    const team = teamOf(book, subject);
    if (!team) return noTeam;
    if (team.state === 'formed') return unchanged(teamView(team));
    if (team.state === 'failed' || book.campaign.voidedAt !== null) return failed;
    if (team.paid === 0) return nobodyPaid;
    formTeam(book, team);
    return teamView(team);
  },
};
