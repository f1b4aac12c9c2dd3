import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { t } from '../../../../shared/language.js';
import { useOpenDraft } from '../../../ui/draft.js';
import { Check, Field, Group, NumberField, Select } from '../../../ui/fields.js';
import type { Stage } from '../../kind.js';
import type { Sale } from '../values.js';
import { slotDefaults } from './daily-slots.js';

function SlotFields(): JSX.Element {
  const { values, change } = useOpenDraft();
  useLayoutEffect(() => {
    if (values.slots === undefined) change(slotDefaults(values.timeZone as string));
  }, []);
  return (
    <div class="grid">
      <Field name="firstDay" label={t('First day', '首日')} type="date" />
      <Field name="lastDay" label={t('Last day', '末日')} type="date" />
      <Field name="slots" label={t('Starts each day at', '每日开场时间')} />
      <NumberField name="slotMinutes" label={t('Minutes for each slot', '每场时长（分钟）')} />
      <Select
        name="release"
        label={t('Release the stock', '库存放量方式')}
        of={{ '': ['All at once', '一次全部放出'], evenly: ['Evenly over the waves', '平均分到各场'] }}
        hint={t('What is not sold goes on to the next wave.', '未售出的库存自动转入下一场。')}
      />
    </div>
  );
}

export function ScheduleFields({ stage, source }: { stage: Stage; source: Sale | undefined }): JSX.Element {
  const { repeats } = useOpenDraft().values;
  const hasWaves = Boolean(source?.waves.length);
  return (
    <Group name="waves" label={t('Waves', '场次')}>
      {stage !== 'published' && hasWaves && !repeats && (
        <Check
          name="movesWaves"
          label={
            stage === 'new'
              ? t('Keep the waves, moved to the new start', '保留各场次，并随新的开始时间平移')
              : t('Move the waves with the start', '各场次随开始时间平移')
          }
          hint={t('The end moves with them.', '结束时间也一并平移。')}
        />
      )}
      {stage !== 'published' && (
        <Check
          name="repeats"
          label={t('Repeat over daily time slots', '按每日场次重复')}
          hint={
            hasWaves
              ? t(
                  'New slots replace all the present waves, and start from the default days and times. The waves’ own prices, audiences and limits are dropped.',
                  '新场次将替换现有的全部场次，日期和时间从默认值开始填写。各场次原有的场次价、人群和限购不会保留。',
                )
              : t('Each slot is a wave. They share the stock and the limits.', '各场次同属一个活动，共用库存和限购。')
          }
        />
      )}
      {repeats && <SlotFields />}
      <small class="faint">
        {t('Single waves are added and changed on the campaign’s page.', '单个场次可在活动页面中添加和修改。')}
      </small>
    </Group>
  );
}
