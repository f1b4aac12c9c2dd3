import type { JSX } from 'preact';
import type { Campaign } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { serverUrl } from '../../shared/server-url.js';
import { useIsAtLeast } from '../access/roles.js';
import { addressOf } from '../address.js';
import { onrush } from '../api.js';
import { kindOf } from '../kinds/kinds.js';
import { Action } from '../ui/action.js';
import { DialogButton } from '../ui/dialog.js';
import { Copyable } from '../ui/layout.js';

const BuyerPage = ({ id }: Campaign): JSX.Element => (
  <DialogButton label={t('Buyer’s page', '买家页面')} needs="viewer">
    {(close) => (
      <div class="stack">
        <Copyable name={t('Its address', '页面地址')} text={`${serverUrl}buy/${id}`} />
        <p class="faint">
          {t(
            'For a buyer who is logged in, the shop adds #token= and that buyer’s token.',
            '买家登录后，商城需在地址后加上 #token= 和该买家的令牌。',
          )}
        </p>
        <div class="row end">
          <a class="button" href={`${serverUrl}buy/${id}`} target="_blank" rel="noreferrer">
            {t('Open', '打开')}
          </a>
          <button type="button" class="main" onClick={close}>
            {t('Close', '关闭')}
          </button>
        </div>
      </div>
    )}
  </DialogButton>
);

/** The keys keep a dialog that is open from turning into its opposite when someone else acts first. */
const PauseOrResume = ({ id, paused }: Campaign): JSX.Element =>
  paused ? (
    <Action
      key="resume"
      label={t('Resume', '恢复')}
      style="main"
      send={() => onrush.editCampaign(id, { paused: false })}
    >
      <p>{t('Buyers can claim again at once.', '买家将立即可以继续抢购。')}</p>
    </Action>
  ) : (
    <Action key="pause" label={t('Pause', '暂停')} send={() => onrush.editCampaign(id, { paused: true })}>
      <p>
        {t(
          'Nobody can claim until you resume. Those who have won can still pay.',
          '恢复前无人可以抢购，已抢到的买家仍可付款。',
        )}
      </p>
    </Action>
  );

const Void = ({ id, title, children }: Campaign & { children: JSX.Element }): JSX.Element => (
  <Action
    label={t('Void', '作废')}
    title={t(`Void “${title}”?`, `作废“${title}”？`)}
    submit={t('Void for good', '确认作废')}
    style="danger"
    read={(read) => ({ refundPaid: read.isOn('refundPaid') })}
    send={(request) => onrush.voidCampaign(id, request)}
  >
    {children}
  </Action>
);

export function CampaignActions({ campaign }: { campaign: Campaign }): JSX.Element {
  const { id, kind, status } = campaign;
  const { VoidFields } = kindOf(kind);
  const mayEdit = useIsAtLeast('editor');
  return (
    <>
      <BuyerPage {...campaign} />
      {mayEdit && (
        <a class="button" href={addressOf('new', kind, id)}>
          {t('Copy', '复制')}
        </a>
      )}
      {status !== 'voided' && status !== 'ended' && <PauseOrResume {...campaign} />}
      {status !== 'voided' && (
        <Void {...campaign}>
          <VoidFields />
        </Void>
      )}
    </>
  );
}
