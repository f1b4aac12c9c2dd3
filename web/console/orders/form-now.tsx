import type { JSX } from 'preact';
import type { Team } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { Action } from '../ui/action.js';

const formed = ({ paid }: Team): string => t(`The team is formed. Members: ${paid}.`, `已成团，共 ${paid} 人。`);

export const FormNow = ({ team: { id, leaderId, paid, held, size } }: { team: Team }): JSX.Element => (
  <Action
    label={t('Form now', '立即成团')}
    title={t(`Form ${leaderId}’s team now?`, `让 ${leaderId} 的团立即成团？`)}
    send={() => onrush.formTeam(id)}
    outcome={formed}
    already={formed}
  >
    <p>
      {paid > 0
        ? t(
            `It forms with the ${paid} of ${size} who have paid, and their orders are confirmed. Nobody else can join. This cannot be undone.`,
            `将以已付款的 ${paid} 人成团（原定 ${size} 人），其订单随即确认，其他人不能再加入。此操作无法撤销。`,
          )
        : t('Nobody has paid yet, so it cannot form.', '还没有人付款，暂时无法成团。')}
    </p>
    {held > 0 && (
      <p class="notice warn">
        {t(`Unpaid seats, whose orders will expire: ${held}.`, `另有 ${held} 个未付款的名额，其订单将失效。`)}
      </p>
    )}
  </Action>
);
