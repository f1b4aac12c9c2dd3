import { useMemo } from 'preact/hooks';
import type { ShownCampaign, ShownWave } from '../../src/client/browser.js';
import { isPast, serverNow, useClock } from './server-clock.js';

/** A campaign's waves, now. Each list is in the order of time. */
export interface Timetable {
  started: ShownWave[];
  present: ShownWave | undefined;
  later: ShownWave[];
  /** The later ones, and those that the campaign's end cuts off. Their units are still kept back. */
  unstarted: ShownWave[];
}

const wavesOf = (campaign: ShownCampaign | undefined): ShownWave[] | undefined =>
  campaign && 'waves' in campaign ? campaign.waves : undefined;

/** A wave opens and closes by the clock, so that the page need not wait to be told. */
function timetableOf(campaign: ShownCampaign | undefined): Timetable {
  if (!campaign || !('waves' in campaign)) return { started: [], present: undefined, later: [], unstarted: [] };
  const { waves, wave, endsAt } = campaign;
  const isInTime = ({ startsAt }: ShownWave): boolean => Date.parse(startsAt) < Date.parse(endsAt);
  // The server's word can come just before this clock gets there.
  const hasStarted = (one: ShownWave): boolean => one.id === wave?.id || (isPast(one.startsAt) && isInTime(one));
  const count = waves.map(hasStarted).lastIndexOf(true) + 1;
  const [started, unstarted, last] = [waves.slice(0, count), waves.slice(count), waves[count - 1]];
  const isOn = !isPast(endsAt) && campaign.status !== 'voided';
  const present = isOn && last && !isPast(last.endsAt) ? last : undefined;
  return { started, present, later: isOn ? unstarted.filter(isInTime) : [], unstarted };
}

/** The same object until a wave opens or closes, or the campaign is edited. */
export function useTimetable(campaign: ShownCampaign | undefined): Timetable {
  const waves = wavesOf(campaign);
  const moments = useMemo(
    () =>
      [...(waves ?? []).flatMap(({ startsAt, endsAt }) => [startsAt, endsAt]), campaign?.endsAt ?? ''].map(Date.parse),
    [waves],
  );
  const passed = useClock(() => {
    const now = serverNow();
    return moments.filter((moment) => moment <= now).length;
  });
  return useMemo(() => timetableOf(campaign), [waves, passed]);
}
