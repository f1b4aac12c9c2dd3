import type { CampaignStats, ClaimOutcome } from '../../../../src/client/browser.js';

/** In seconds since the epoch. */
export interface Span {
  from: number;
  to: number;
}

export type CurveName = ClaimOutcome | 'paid';

export const recentSeconds = 180;

const secondsOf = (instant: string): number => Math.floor(Date.parse(instant) / 1000);

/** Each process reports about once a second, so the last two seconds are not whole yet. */
const lastWholeSecond = ({ serverTime }: CampaignStats): number => secondsOf(serverTime) - 2;

export function claimsPerSecond(stats: CampaignStats): number {
  const last = lastWholeSecond(stats);
  const points = stats.points.filter(({ at }) => secondsOf(at) <= last && secondsOf(at) > last - 3);
  return Math.round(points.flatMap(({ claims }) => Object.values(claims)).reduce((sum, one) => sum + one, 0) / 3);
}

/** A rush that has just begun fills the chart, which widens from half a minute to three. */
export function recentSpan(stats: CampaignStats): Span {
  const to = lastWholeSecond(stats);
  const first = spanOf(stats)?.from ?? to;
  return { from: Math.max(to - recentSeconds + 3, Math.min(first, to - 30)), to };
}

/** All that has happened, with a step of quiet on either side. */
export function spanOf({ points, stepSeconds }: CampaignStats): Span | undefined {
  const [first, last] = [points[0], points.at(-1)];
  return first && last && { from: secondsOf(first.at) - stepSeconds, to: secondsOf(last.at) + stepSeconds };
}

/** The times, and then a rate for each name at each time. The server leaves out the steps in which nothing happened. */
export function curvesOf(stats: CampaignStats, names: CurveName[], { from, to }: Span): [number[], ...number[][]] {
  const step = stats.stepSeconds;
  const points = new Map(stats.points.map((point) => [secondsOf(point.at), point]));
  const [anchor = from] = points.keys();
  const times: number[] = [];
  for (let time = anchor - Math.floor((anchor - from) / step) * step; time <= to; time += step) times.push(time);
  const rateOf = (name: CurveName, time: number): number =>
    ((name === 'paid' ? points.get(time)?.paid : points.get(time)?.claims[name]) ?? 0) / step;
  return [times, ...names.map((name) => times.map((time) => rateOf(name, time)))];
}
