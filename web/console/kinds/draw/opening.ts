import { t } from '../../../shared/language.js';
import { dateAndTime } from '../../time-zones.js';
import type { DrawCampaign } from './form.js';

export const hasClosed = ({ drawAt }: DrawCampaign): boolean => Date.parse(drawAt) <= Date.now();

/** A draw takes entries from its start to its draw, whatever its waves. */
export function openingOf(draw: DrawCampaign): { scheduled: string; live: string } {
  const [start, close] = [dateAndTime(draw.startsAt), dateAndTime(draw.drawAt)];
  return {
    scheduled: t(`Buyers can enter from ${start} until ${close}.`, `买家可从 ${start} 起登记，至 ${close} 截止。`),
    live: hasClosed(draw)
      ? t(
          'Entries have closed. Units go to those who entered, by rank.',
          '登记已截止，库存将按名次分配给已登记的买家。',
        )
      : t(`Buyers can enter until ${close}.`, `买家现在即可登记，至 ${close} 截止。`),
  };
}
