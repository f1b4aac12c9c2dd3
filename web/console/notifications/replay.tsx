import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Delivery } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { onrush, useRead } from '../api.js';
import { Action } from '../ui/action.js';
import { Loaded } from '../ui/loaded.js';
import { faultOf } from './faults.js';

const waitsForResume = (): string =>
  t('The subscription is paused, so nothing is sent until it is resumed.', '订阅已暂停，恢复之前不会发送任何事件。');

/** A replay sets `attempts` to 0, so one that has any has failed again. */
function standingOf(left: Delivery[]): [tone: string, text: string] {
  if (left.length === 0)
    return ['good', t('Delivered. The receiver has taken it all.', '投递成功，接收方已全部收到。')];
  if (left.some(({ paused }) => paused)) return ['warn', t('Not sent yet. ', '尚未发送。') + waitsForResume()];
  const failed = left.find(({ attempts }) => attempts > 0);
  if (failed)
    return [
      'bad',
      t(
        `It failed again. ${faultOf(failed)}. Onrush goes on trying.`,
        `再次投递失败：${faultOf(failed)}。Onrush 会继续重试。`,
      ),
    ];
  return ['info', t('Queued to be sent. There is no answer yet…', '已排队等待发送，暂无结果…')];
}

/** A replay only makes deliveries due. This follows them, and says what came of it. */
function Progress(query: { subscriptionId: string; eventId?: string }): JSX.Element {
  // What was read after an earlier replay must not pass for the result of this one.
  const [opening] = useState(Date.now);
  return (
    <Loaded read={useRead(['replay', opening], () => onrush.listDeliveries(query), 1000)}>
      {({ data }) => {
        const [tone, text] = standingOf(data);
        return <p class={`notice ${tone}`}>{text}</p>;
      }}
    </Loaded>
  );
}

export function ReplayOne({
  delivery: { id, eventType, eventId, buyerId, subscriptionId, paused },
}: {
  delivery: Delivery;
}): JSX.Element {
  return (
    <Action
      label={t('Replay', '重投')}
      title={
        buyerId
          ? t(`Send ${eventType} for ${buyerId} again?`, `重新投递 ${buyerId} 的 ${eventType}？`)
          : t(`Send ${eventType} again?`, `重新投递 ${eventType}？`)
      }
      send={() => onrush.replayDelivery(id)}
      outcome={() => <Progress {...{ subscriptionId, eventId }} />}
      refusals={{
        not_found: [
          'It has been delivered meanwhile, or its subscription is deleted.',
          '该事件已投递成功，或其订阅已被删除。',
        ],
      }}
    >
      <p>
        {paused
          ? waitsForResume()
          : t('It is tried now, and for three days more if it fails.', '立即重试；如果失败，会再重试三天。')}
      </p>
    </Action>
  );
}

export function ReplayAll({ id, name, paused }: { id: string; name: string; paused: boolean }): JSX.Element {
  return (
    <Action
      label={t('Replay', '重投')}
      title={t(`Send what has failed to ${name} again?`, `向 ${name} 重新投递失败的事件？`)}
      send={() => onrush.replayDeliveries(id)}
      outcome={({ replayed }) => (
        <>
          <p>{t(`Deliveries to be tried again: ${count(replayed)}`, `待重试的投递：${count(replayed)} 条`)}</p>
          <Progress subscriptionId={id} />
        </>
      )}
      already={() => t('It has no failed deliveries.', '该订阅没有失败的投递。')}
    >
      <p>
        {paused
          ? waitsForResume()
          : t(
              'Each failed delivery is tried now, and for three days more.',
              '每条失败的投递都会立即重试，并再重试三天。',
            )}
      </p>
    </Action>
  );
}
