import type { JSX } from 'preact';
import type { Standing } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { type Text, t } from '../../shared/language.js';
import { Countdown } from '../countdown.js';
import { Dialog, PlainButton } from '../dialog.js';

interface Props {
  standing: Standing;
  startsAt: string;
  onLeave(): void;
}

function outlook({ state, estimatedSeconds }: Standing): Text {
  if (state === 'not_started')
    return [
      'Places are drawn at random at the start, so there is no need to hurry.',
      '开始时随机排定顺序，无需拼手速。',
    ];
  if (state === 'paused') return ['The shop has paused the line. You keep your place.', '活动暂停中，你的位置会保留。'];
  if (state === 'all_held')
    return [
      'Everything is reserved. The line moves on if someone does not pay.',
      '库存已被抢订，如有人未付款将继续放行。',
    ];
  const minutes = Math.ceil((estimatedSeconds ?? 0) / 60);
  return minutes > 1
    ? [`About ${count(minutes)} minutes to go.`, `预计等待约 ${count(minutes)} 分钟。`]
    : ['Less than a minute to go.', '预计 1 分钟内轮到你。'];
}

const StayOrLeave = ({ onLeave }: Pick<Props, 'onLeave'>): JSX.Element => (
  <>
    <p class="note">
      {t('Keep this page open: it goes on by itself at your turn.', '请勿关闭页面，轮到你时将自动提交。')}
    </p>
    <div class="buttons">
      <PlainButton onClick={onLeave}>{t('Stop waiting', '暂不排队')}</PlainButton>
    </div>
  </>
);

export function WaitingRoom({ standing, startsAt, onLeave }: Props): JSX.Element {
  const isEarly = standing.state === 'not_started';
  return (
    <Dialog
      heading={isEarly ? t('You are in the waiting room', '已进入等候室') : t('You are in line', '正在排队')}
      onClose={onLeave}
    >
      <div class="standing">
        <span>{isEarly ? t('Starts in', '距开始') : t('Your place', '当前排位')}</span>
        <strong>{isEarly ? <Countdown to={startsAt} /> : count(standing.position)}</strong>
        {isEarly && <span>{t(`${count(standing.position)} waiting`, `${count(standing.position)} 人在等候`)}</span>}
      </div>
      <p role="status">{t(...outlook(standing))}</p>
      <StayOrLeave onLeave={onLeave} />
    </Dialog>
  );
}

export const WaitingForItem = ({ onLeave }: Pick<Props, 'onLeave'>): JSX.Element => (
  <Dialog busy heading={t('Waiting for your option', '正在等待所选规格')} onClose={onLeave}>
    <p role="status">
      {t(
        'Others have reserved all of it. If one of them does not pay, we try to order it for you.',
        '该规格已被抢订，如有人未付款，将自动为你尝试下单。',
      )}
    </p>
    <StayOrLeave onLeave={onLeave} />
  </Dialog>
);
