export const figureTitles = {
  answersPerSecond: 'Answers/s',
  ordersPerSecond: 'Orders stored/s',
  p50Ms: 'p50 ms',
  p99Ms: 'p99 ms',
  slowestMs: 'Slowest ms',
  peakMemoryMb: 'Peak RSS MB',
  diskMb: 'On disk MB',
  releaseSeconds: 'Released in s',
  eventsPerSecond: 'Events/s',
  fileSeconds: 'File done in s',
  workSeconds: 'Work done in s',
  holdsSeconds: 'All holds in s',
  byDayMs: 'By day ms',
  byCampaignMs: 'By campaign ms',
  bySkuMs: 'By SKU ms',
  soldOutPerSecond: 'Sold out/s',
  frontPerSecond: 'At the front/s',
  backPerSecond: 'At the back/s',
  addedMemoryMb: 'More RSS MB',
  addedHeapMb: 'More heap MB',
  addedHandles: 'More handles',
  shedPercent: '503s %',
  paidPercent: 'Payments taken %',
  slowestPaymentMs: 'Slowest payment ms',
  slowestReadMs: "Shop's slowest read ms",
  slowestConsoleMs: 'Slowest console ms',
  webhookLagMs: 'Latest webhook ms',
  lateWinMs: 'First win after ms',
  lateViewMs: 'View turned after ms',
  saleSeconds: 'All answered in s',
  soldPercent: 'Sold %',
  pageP99Ms: 'Page p99 ms',
  storefrontP99Ms: 'Storefront p99 ms',
  socketP99Ms: 'Socket p99 ms',
  ordersP99Ms: 'Orders p99 ms',
  teamsP99Ms: 'Teams p99 ms',
  passP99Ms: 'Pass p99 ms',
  claimP99Ms: 'Claim p99 ms',
  batchSize: 'Claims a turn',
  lockMs: 'Lock held ms',
  lockPerClaimUs: 'Lock held µs a claim',
  ceilingPerSecond: 'Derived ceiling/s',
  keptPercent: 'Of calm rate %',
  ofFirstPercent: 'Of first calm rate %',
} as const;

/** Of a buyer's visit. */
export type Step = 'page' | 'storefront' | 'socket' | 'orders' | 'teams' | 'pass' | 'claim';

/** `allAnswered` is 1 or 0, and has no column. */
export type FigureName = keyof typeof figureTitles | 'allAnswered';

/** What one run measured. */
export type Figures = Partial<Record<FigureName, number>>;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}

export function percentilesOf(timesMs: number[]): Figures {
  const sorted = timesMs.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(sorted.length * share) - 1];
  return { p50Ms: at(0.5), p99Ms: at(0.99), slowestMs: at(1) };
}

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const valuesOf = (runs: Figures[], name: FigureName) => runs.flatMap((figures) => figures[name] ?? []);
