import type { JSX } from 'preact';
import { type Page, unwrap } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { addressOf } from '../address.js';
import { onrush, useRead } from '../api.js';
import { Figure } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { useClaimsAreOff } from './claims-switch.js';

async function readPendingWork() {
  const [refunds, deliveries, letters] = await Promise.all([
    onrush.listRefunds({ state: 'due' }).then(unwrap),
    onrush.listDeliveries().then(unwrap),
    onrush.listDeadLetters({ limit: 1 }),
  ]);
  // A broker that is down must not take the other figures with it.
  const deadLetters = letters.ok ? letters.data.total : undefined;
  return { ok: true, data: { refunds, deliveries, deadLetters } } as const;
}

/** What waits for an operator. */
export function PendingWork({ everyMs }: { everyMs: number }): JSX.Element {
  const isOn = !useClaimsAreOff();
  const sizeOf = ({ data, next }: Page<unknown>) => ({
    value: count(data.length) + (next ? '+' : ''),
    alarm: data.length > 0,
  });
  return (
    <Loaded read={useRead(['pending'], readPendingWork, everyMs)}>
      {({ refunds, deliveries, deadLetters }) => (
        <div class="figures">
          <Figure
            name={t('Claims', '抢购总开关')}
            value={isOn ? t('On', '已开启') : t('Switched off', '已关闭')}
            alarm={!isOn}
            href={addressOf('settings')}
          />
          <Figure name={t('Refunds due', '待退款')} {...sizeOf(refunds)} href={addressOf('refunds')} />
          <Figure name={t('Failed deliveries', '投递失败')} {...sizeOf(deliveries)} href={addressOf('notifications')} />
          <Figure
            name={t('Dead letters', '死信')}
            value={deadLetters === undefined ? '?' : count(deadLetters)}
            alarm={deadLetters !== 0}
            href={addressOf('health')}
          />
        </div>
      )}
    </Loaded>
  );
}
