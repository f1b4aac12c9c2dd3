import type { ClaimInput, Refusal } from '../../../../src/client/browser.js';
import type { Text } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import type { Explanation } from '../../purchase/refusals.js';
import type { CampaignOf } from '../kind.js';
import { explainSale } from '../sale/explain-sale.js';
import { totalOf } from '../sale/sale.js';
import { inFocus, shelfOf } from '../sale/shelf.js';

const tryAnother: Text = ['Start your own team, or join another.', '你可以自己开团，或加入其他团。'];

const leadOnly: Explanation = [
  ['You cannot join this team', '暂无参团资格'],
  ['Only selected customers can join a team. You can start your own.', '仅限指定用户参团，你可以自己开团。'],
];

const noNewTeam: Explanation = [
  ['Not enough left for a new team', '库存不足，无法开新团'],
  [
    'Too few are left to fill its seats. You can still join a team that is open.',
    '剩余库存不够成团，可以加入已有的团。',
  ],
];

const tooManyForNewTeam: Explanation = [
  ['Not enough left', '库存不足'],
  ['Some must be left for the rest of your team. Please take fewer.', '需要为其他团员留出库存，请减少数量。'],
];

export function explainTeams(
  refusal: Refusal,
  claim: ClaimInput,
  page: PageState<CampaignOf<'group_buy'>>,
): Explanation | undefined {
  const { code, available = 0 } = refusal;
  if (code === 'team_full') return [['This team is full', '该团已满员'], tryAnother];
  if (code === 'team_closed') return [['This team has closed', '该团已结束'], tryAnother];
  if (code === 'not_eligible' && claim.teamId && page.campaign.onlyMembersJoin)
    return explainSale(refusal, claim, page) ?? leadOnly;
  if (code !== 'too_few_left' || claim.teamId) return explainSale(refusal, claim, page);
  const { teamSize } = page.campaign;
  const items = inFocus(shelfOf(page), page.timetable);
  const quantity = claim.quantity ?? 1;
  if (quantity === 1 || totalOf(items, 'available') < teamSize) return noNewTeam;
  return available >= quantity ? tooManyForNewTeam : undefined;
}
