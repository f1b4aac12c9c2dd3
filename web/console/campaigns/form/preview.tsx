import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import type { KindForm } from '../../kinds/kind.js';
import { useOpenDraft } from '../../ui/draft.js';
import { Card, Facts } from '../../ui/layout.js';
import { Moment } from '../../ui/moment.js';
import { ifReadable } from '../../ui/reader.js';
import { readSlots } from './daily-slots.js';

export function Preview({ form }: { form: KindForm }): JSX.Element {
  const { values } = useOpenDraft();
  const slots = ifReadable(values, readSlots) ?? [];
  const [first, last] = [slots[0], slots.at(-1)];
  return (
    <Card title={t('Preview', '预览')}>
      <form.Preview values={values} />
      {first && last && (
        <Facts
          of={[
            [t('Campaigns', '场次'), values.repeats && count(slots.length)],
            [t('Starts', '开始'), <Moment at={first.startsAt} zone={values.timeZone} />],
            [t('Ends', '结束'), <Moment at={last.endsAt} zone={values.timeZone} />],
          ]}
        />
      )}
    </Card>
  );
}
