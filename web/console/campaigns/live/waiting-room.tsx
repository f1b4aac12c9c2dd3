import type { JSX } from 'preact';
import type { Campaign, CampaignStats } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { onrush } from '../../api.js';
import { Action } from '../../ui/action.js';
import { NumberField } from '../../ui/fields.js';
import { Card, Facts } from '../../ui/layout.js';
import { named } from '../form/labels.js';

const paceField = 'protection.waitingRoom.admitPerSecond';

export function WaitingRoom({
  campaign,
  room,
}: {
  campaign: Campaign;
  room: CampaignStats['waitingRoom'];
}): JSX.Element | null {
  const { id, protection, version } = campaign;
  if (!room || !protection?.waitingRoom) return null;
  const { admitPerSecond } = protection.waitingRoom;
  const changePace = (
    <Action
      label={t('Change the pace', '调整放行速度')}
      initial={{ [paceField]: String(admitPerSecond) }}
      read={(read) => ({ admitPerSecond: read.integer(paceField) })}
      send={(waitingRoom) => onrush.editCampaign(id, { protection: { ...protection, waitingRoom } }, { version })}
    >
      <NumberField {...named(paceField)} />
    </Action>
  );
  return (
    <Card title={t('Waiting room', '排队')} actions={changePace}>
      <Facts
        of={[
          [t('Waiting', '排队中'), count(room.waiting)],
          [t('Let in', '已放行'), count(room.admitted)],
          [t('Let in a second', '每秒放行'), count(admitPerSecond)],
        ]}
      />
    </Card>
  );
}
