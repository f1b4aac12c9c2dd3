import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Campaign, Result } from '../../../../src/client/browser.js';
import { t } from '../../../shared/language.js';
import { goTo } from '../../address.js';
import { onrush, useRead } from '../../api.js';
import { defaultKind, type KindName, kindNames, kindOf } from '../../kinds/kinds.js';
import { timeZone } from '../../time-zones.js';
import { useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { Page } from '../../ui/layout.js';
import { Loaded } from '../../ui/loaded.js';
import type { Reader } from '../../ui/reader.js';
import { announce } from '../../ui/toast.js';
import { useOpening } from '../status.js';
import { CampaignFields } from './campaign-fields.js';
import { readSlots } from './daily-slots.js';
import { type NewCampaign as Request, readNewCampaign } from './read-campaign.js';
import { blankValues, freshTimes, valuesOf } from './values.js';

function Creation({ kind, original }: { kind: KindName; original?: Campaign }): JSX.Element {
  const draft = useDraft(
    () => ({
      ...blankValues(kind),
      ...(original && valuesOf(original, timeZone())),
      ...freshTimes(),
    }),
    `new.${kind}.${original?.id ?? ''}`,
  );
  const openingOf = useOpening();
  const [made, setMade] = useState(0);

  function read(reader: Reader): Request[] {
    const campaign = { ...readNewCampaign(reader, kind), metadata: original?.metadata };
    const id = reader.optional('id', reader.text);
    return readSlots(reader).map(({ suffix, ...times }) => ({
      ...campaign,
      ...times,
      id: id ? id + suffix : undefined,
    }));
  }

  /** After a failure half-way, the keys let a second try pass over the slots that are made. */
  async function send(campaigns: Request[], key: string): Promise<Result<Campaign[]>> {
    const created: Campaign[] = [];
    for (const campaign of campaigns) {
      const idempotencyKey = campaigns.length > 1 ? `${key}:${campaign.startsAt}` : key;
      const answer = await onrush.createCampaign(campaign, { idempotencyKey });
      if (!answer.ok) return answer;
      setMade(created.push(answer.data));
    }
    return { ok: true, data: created };
  }

  function onDone(created: Campaign[]): void {
    const [first] = created as [Campaign];
    const [{ title }, slots] = [first, created.length];
    const what =
      slots > 1
        ? t(`Created ${slots} campaigns of “${title}”. `, `已创建“${title}”的 ${slots} 个场次。`)
        : t(`Created “${title}”. `, `已创建“${title}”。`);
    announce(what + openingOf(first));
    goTo('campaigns', ...(slots > 1 ? [] : [first.id]));
  }

  return (
    <Form {...{ draft, read, send, onDone }} submit={t('Create', '创建')} onCancel={() => goTo('campaigns')}>
      <CampaignFields kind={kind} isNew />
      {made > 0 && <output class="notice">{t(`Slots created so far: ${made}`, `已创建的场次：${made}`)}</output>}
    </Form>
  );
}

function Copy({ id }: { id: string }): JSX.Element {
  const read = useRead(['original', id], () => onrush.getCampaign(id), 'once');
  return <Loaded read={read}>{(original) => <Creation kind={original.kind} original={original} />}</Loaded>;
}

export function NewCampaign(props: { kind: string | undefined; copyOf: string | undefined }): JSX.Element {
  const kind = kindNames.find((one) => one === props.kind) ?? defaultKind;
  const [english, chinese] = kindOf(kind).name;
  const { copyOf } = props;
  return (
    <Page
      title={t(`New ${english.toLowerCase()}`, `新建${chinese}`)}
      about={copyOf && t(`A copy of ${copyOf}, with new times.`, `复制自 ${copyOf}，请重新设置时间。`)}
    >
      {copyOf ? <Copy key={copyOf} id={copyOf} /> : <Creation key={kind} kind={kind} />}
    </Page>
  );
}
