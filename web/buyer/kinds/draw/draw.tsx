import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import { closedLabels } from '../../page-state.js';
import type { Explanation } from '../../purchase/refusals.js';
import { isPast, useClock } from '../../server-clock.js';
import { dayAndTime } from '../../times.js';
import { isOver } from '../../view.js';
import { offerTerms } from '../entries/entry-words.js';
import { explainEntry } from '../entries/explain-entry.js';
import type { CampaignOf, Kind } from '../kind.js';
import type { Deal } from '../sale/deal.js';
import { ownObstacleOf } from '../sale/obstacle.js';
import type { Timing } from '../sale/product-summary.js';
import { restocked } from '../sale/sale.js';
import { SalePage } from '../sale/sale-page.js';
import { useChoice } from '../sale/use-choice.js';
import { DrawEntry } from './draw-entry.js';
import { Fairness } from './fairness.js';
import { awaitsValue, type DrawPage, type DrawState, useDraw } from './use-draw.js';

const entriesClosed: Text = ['Entries have closed', '登记已截止'];

const tooLate: Explanation = [entriesClosed, ['The draw takes no more entries.', '本次抽签已停止登记。']];

const linePerItem: Text = [
  'Each option goes to the best ranks among those who chose it.',
  '每个规格按排名分配给选择该规格的登记者。',
];

function timingOf({ campaign, status }: DrawPage, { draw, isDue }: DrawState): Timing | undefined {
  if (isOver(status) || status === 'paused') return undefined;
  if (!isPast(campaign.startsAt)) return [['Entries open in', '距开放登记'], campaign.startsAt];
  if (!isDue)
    return [campaign.publicSource ? ['Entries close in', '距登记截止'] : ['Draw in', '距开奖'], campaign.drawAt];
  if (draw?.state === 'drawn') return [['Drawn', '已开奖']];
  return [!draw || awaitsValue(draw) ? entriesClosed : ['Drawing…', '正在开奖…']];
}

/** Entries are taken between waves too, as waves only release the units. */
function obstacleOf(page: DrawPage, { isDue, entry }: DrawState, deal: Deal): Text | undefined {
  const { campaign, status } = page;
  if (isOver(status)) return closedLabels[status];
  if (isDue) return entriesClosed;
  if (entry) return ['You have entered', '已登记'];
  if (status === 'paused') return closedLabels.paused;
  const isEarly = !isPast(campaign.startsAt) && !campaign.protection?.waitingRoom;
  return isEarly ? closedLabels.scheduled : ownObstacleOf(page, deal);
}

function rulesOf({ campaign }: DrawPage): Text[] {
  const [from, to, end] = [campaign.startsAt, campaign.drawAt, campaign.endsAt].map(dayAndTime);
  return [
    [
      `Enter from ${from} to ${to}. One entry for each person, and entering costs nothing.`,
      `登记时间：${from} 至 ${to}。每人限登记一次，登记免费。`,
    ],
    [
      'All entries are then ranked at random. Entering early does not help.',
      '截止后所有登记随机排名，与登记先后无关。',
    ],
    ...(campaign.items.length > 1 ? [linePerItem] : []),
    offerTerms(campaign),
    [`What winners give up goes to the next in rank, until ${end}.`, `中签者放弃的名额按排名递补，至 ${end} 结束。`],
  ];
}

function Supply({ page, state: { draw } }: { page: DrawPage; state: DrawState }): JSX.Element {
  const units = count(page.campaign.items.reduce((sum, { stock }) => sum + stock, 0));
  return (
    <p class="stock">
      {draw && <span>{t(`${count(draw.entries)} entered`, `${count(draw.entries)} 人已登记`)}</span>}
      <b>{t(`${units} on offer`, `共 ${units} 件`)}</b>
    </p>
  );
}

function Page(page: DrawPage): JSX.Element {
  const { campaign } = page;
  const choice = useChoice(page);
  const state = useDraw(page);
  const { entry, isDue } = state;
  useClock(() => isPast(campaign.startsAt));
  // With waves, the price is that of the wave in which the entry wins.
  const enter = (): void => choice.buy(choice, campaign.waves.length > 0 ? { expectedAmount: undefined } : {});
  return (
    <SalePage
      page={page}
      choice={choice}
      banner={{
        tag: ['Draw', '抽签'],
        slogan: ['Same chance for all', '不拼手速 机会均等'],
        icon: 'ticket',
        timing: timingOf(page, state),
        supply: <Supply page={page} state={state} />,
      }}
      rules={rulesOf(page)}
      isClosed={isDue || entry !== undefined}
      aboveChooser={entry && <DrawEntry entry={entry} page={page} state={state} />}
      belowChooser={<Fairness page={page} state={state} />}
      buyLabel={['Enter the draw', '登记抽签']}
      logInLabel={isDue ? ['Log in to see your result', '登录查看结果'] : ['Log in to enter', '登录后登记']}
      obstacleOf={(_, deal) => obstacleOf(page, state, deal)}
      onBuy={enter}
    />
  );
}

export const draw: Kind<CampaignOf<'draw'>> = {
  Page,
  restocked,
  lineOf: () => 'for_all_units',
  explain: (refusal, claim, page) =>
    refusal.code === 'ended' && !isOver(page.status) ? tooLate : explainEntry(refusal, claim, page),
};
