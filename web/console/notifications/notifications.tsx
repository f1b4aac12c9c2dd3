import type { JSX } from 'preact';
import { t } from '../../shared/language.js';
import { useIsAtLeast } from '../access/roles.js';
import { Page } from '../ui/layout.js';
import { FailedDeliveries } from './deliveries.js';
import { Subscriptions } from './subscriptions.js';

export function Notifications(): JSX.Element {
  return (
    <Page
      title={t('Notifications', '通知')}
      about={t('How the shop hears of what happens here.', '商城通过这些渠道接收事件。')}
    >
      {useIsAtLeast('owner') && <Subscriptions />}
      <FailedDeliveries />
    </Page>
  );
}
