import type { JSX } from 'preact';
import type { Campaign, Result } from '../../../../src/client/browser.js';
import { t } from '../../../shared/language.js';
import { useIsAtLeast } from '../../access/roles.js';
import { goTo } from '../../address.js';
import { onrush } from '../../api.js';
import type { Edit } from '../../kinds/kind.js';
import { kindOf } from '../../kinds/kinds.js';
import { timeZone } from '../../time-zones.js';
import { Conflict, changedMeanwhile, nothingToSave, readChanges, useRevision } from '../../ui/conflict.js';
import { Form } from '../../ui/form.js';
import type { Reader } from '../../ui/reader.js';
import { announce } from '../../ui/toast.js';
import { useOpening } from '../status.js';
import { CampaignFields } from './campaign-fields.js';
import { choices as commonChoices, labels as commonLabels } from './labels.js';
import { readSettings } from './read-campaign.js';
import { valuesOf } from './values.js';

export function EditCampaign({ campaign }: { campaign: Campaign }): JSX.Element {
  const { id, kind } = campaign;
  const labels = { ...commonLabels, ...kindOf(kind).form.labels };
  const choices = { ...commonChoices, ...kindOf(kind).form.choices };
  // The times of a draft mean nothing in another zone.
  const revision = useRevision(valuesOf(campaign, timeZone()), labels, `edit.${id}.${timeZone()}`);
  const openingOf = useOpening();
  const mayEdit = useIsAtLeast('editor') && campaign.status !== 'voided';

  function readEdit(read: Reader): Edit {
    // A time that is left alone is not read, as it may be one that the zone's clocks show twice.
    const timeOf = (name: string): string | undefined =>
      revision.mine.includes(name) ? read.instant(name) : undefined;
    const settings = readChanges(read, revision.base, (from) => readSettings(from, kind));
    return { ...settings, startsAt: timeOf('startsAt'), endsAt: timeOf('endsAt') };
  }

  // New stock or a pause moves the version too, but touches nothing in this form.
  const send = async (edit: Edit): Promise<Result<Campaign>> =>
    revision.changed.length > 0 ? changedMeanwhile : onrush.editCampaign(id, edit, { version: campaign.version });

  function onDone(saved: Campaign, unchanged: boolean): void {
    announce(unchanged ? t(...nothingToSave) : `${t('Saved. ', '已保存。')}${openingOf(saved)}`);
    goTo('campaigns', id);
  }

  return (
    <Form
      draft={revision.draft}
      submit={mayEdit && t('Save', '保存')}
      read={readEdit}
      send={send}
      onDone={onDone}
      refusals={{
        wrong_state: [
          'It is over, and cannot be opened again. Copy it instead.',
          '活动已结束且不能重开，请复制后新建。',
        ],
      }}
    >
      <CampaignFields kind={kind} isNew={false} />
      <Conflict revision={revision} labels={labels} choices={choices} />
    </Form>
  );
}
