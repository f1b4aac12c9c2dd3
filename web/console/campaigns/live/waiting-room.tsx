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
  const { id, title, protection, version } = campaign;
  if (!room || !protection?.waitingRoom) return null;
  const { admitPerSecond } = protection.waitingRoom;
  const changePace = (
    <Action
      label={t('Change the pace', '调整放行速度')}
      title={t(`Change the pace of “${title}”`, `调整“${title}”的放行速度`)}
      initial={{ [paceField]: String(admitPerSecond) }}
      read={(read) => ({ admitPerSecond: read.integer(paceField) })}
      send={(waitingRoom) => onrush.editCampaign(id, { protection: { ...protection, waitingRoom } }, { version })}
      outcome={(saved) => {
        const pace = count(saved.protection?.waitingRoom?.admitPerSecond ?? 0);
        return t(`Buyers let in a second: ${pace}.`, `现在每秒放行 ${pace} 人。`);
      }}
    >
      <p>{t('Those who are waiting keep their places.', '排队中的买家顺序不变。')}</p>
      <NumberField {...named(paceField)} />
    </Action>
  );
  return (
    <Card title={t('Waiting room', '排队')} actions={campaign.status !== 'voided' && changePace}>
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
