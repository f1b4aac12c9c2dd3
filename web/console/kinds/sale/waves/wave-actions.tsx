import type { JSX } from 'preact';
import type { Campaign, Result, Wave } from '../../../../../src/client/browser.js';
import { type Text, t } from '../../../../shared/language.js';
import { onrush, withErrors } from '../../../api.js';
import { useOpening } from '../../../campaigns/status.js';
import { dateAndTime } from '../../../time-zones.js';
import { Action } from '../../../ui/action.js';
import { changedMeanwhile, lookAgain } from '../../../ui/conflict.js';
import { differing } from '../../../ui/draft.js';
import type { Reader, Values } from '../../../ui/reader.js';
import { nameOfWave } from '../../../words/waves.js';
import type { Sale } from '../values.js';
import { EndField, WaveFields } from './wave-fields.js';
import { besideField, type PlannedWave, readTime, readWave, waveValues } from './wave-values.js';

const hourMs = 3_600_000;

const others = ({ waves }: Sale, wave: PlannedWave): Wave[] => waves.filter(({ id }) => id !== wave.id);

async function save(sale: Sale, wave: PlannedWave): Promise<Result<Campaign>> {
  const waves = [...others(sale, wave), wave].sort((one, other) => one.startsAt.localeCompare(other.startsAt));
  const answer = await onrush.editCampaign(sale.id, { waves }, { version: sale.version });
  return withErrors(answer, (error) => besideField(error, waves, wave));
}

/** An hour, from the first minute that is free. */
function suggested({ startsAt, endsAt, waves }: Sale): PlannedWave {
  const free = Math.max(Date.now(), Date.parse(waves.at(-1)?.endsAt ?? startsAt));
  const start = Math.ceil(free / 60_000) * 60_000;
  const end = Date.parse(endsAt) > start ? Math.min(start + hourMs, Date.parse(endsAt)) : start + hourMs;
  const times = { startsAt: new Date(start).toISOString(), endsAt: new Date(end).toISOString() };
  return { ...times, audienceId: null, perBuyerLimit: null, items: null };
}

export function AddWave({ sale }: { sale: Sale }): JSX.Element {
  const wave = suggested(sale);
  const openingOf = useOpening();
  return (
    <Action
      label={t('Add a wave', '添加场次')}
      title={t(`Add a wave to “${sale.title}”`, `向“${sale.title}”添加场次`)}
      look="wide"
      initial={waveValues(wave, sale.currency)}
      read={(read) => readWave(read, wave, sale)}
      send={(added) => save(sale, added)}
      outcome={(now) => t('The wave is added. ', '已添加场次。') + openingOf(now)}
    >
      <WaveFields sale={sale} />
    </Action>
  );
}

interface Props {
  sale: Sale;
  wave: Wave;
}

const startedMeanwhile: Text = [
  'The wave started while you were editing, so only its end can change. Nothing was saved. Close this and look again.',
  '该场次已在您编辑期间开始，现在只能修改结束时间。本次未保存，请关闭后重新查看。',
];

/** The wave may have opened under a dialog that had all its fields. */
function readOpenWave(read: Reader, opened: Values, wave: Wave): Wave {
  const edited = differing(Object.keys(read.values), opened, read.values);
  if (edited.some((name) => name !== 'endsAt')) return read.refuse('endsAt', startedMeanwhile, wave);
  return { ...wave, endsAt: readTime(read, 'endsAt', wave) };
}

export function ChangeWave({ sale, wave }: Props): JSX.Element {
  // A draft's view has a present wave too, but none of its waves has started.
  const isOpen = sale.status !== 'draft' && wave.id === sale.wave?.id;
  const name = nameOfWave(sale.waves.indexOf(wave));
  const latest = waveValues(wave, sale.currency);
  const openingOf = useOpening();
  return (
    <Action
      label={isOpen ? t('Move its end', '调整结束时间') : t('Change', '调整')}
      title={t(`${name} of “${sale.title}”`, `“${sale.title}”${name}`)}
      submit={t('Save', '保存')}
      look={isOpen ? undefined : 'wide'}
      initial={latest}
      read={(read, opened) => ({
        edited: isOpen ? readOpenWave(read, opened, wave) : readWave(read, wave, sale),
        isStale: differing(Object.keys({ ...opened, ...latest }), opened, latest).length > 0,
      })}
      send={async ({ edited, isStale }) => (isStale ? changedMeanwhile : save(sale, edited))}
      outcome={(now) => t('The wave is saved. ', '已保存场次。') + openingOf(now)}
      already={openingOf}
      refusals={lookAgain}
    >
      {isOpen ? (
        <>
          <p>{t('This wave has started, so only its end can change.', '该场次已开始，只能修改结束时间。')}</p>
          <EndField />
        </>
      ) : (
        <WaveFields sale={sale} />
      )}
    </Action>
  );
}

export function DropWave({ sale, wave }: Props): JSX.Element {
  const start = dateAndTime(wave.startsAt);
  const openingOf = useOpening();
  return (
    <Action
      label={t('Drop', '删除')}
      title={t(`Drop the wave at ${start}?`, `删除 ${start} 的场次？`)}
      style="danger"
      send={() => onrush.editCampaign(sale.id, { waves: others(sale, wave) }, { version: sale.version })}
      outcome={(now) => t('The wave is dropped. ', '已删除场次。') + openingOf(now)}
      refusals={lookAgain}
    >
      <p>
        {t(
          'The units that it keeps back can be claimed in any other wave.',
          '为该场次保留的库存将可在其他场次中售出。',
        )}
      </p>
      {sale.waves.length === 1 && (
        <p class="notice warn">
          {t(
            'It is the only wave. Without it, every item is on sale for the whole of the campaign.',
            '这是唯一的场次。删除后，全部商品将在整个活动期间开售。',
          )}
        </p>
      )}
    </Action>
  );
}
