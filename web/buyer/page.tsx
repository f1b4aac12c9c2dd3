import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Text, t } from '../shared/language.js';
import { LanguageButton } from '../shared/language-button.js';
import { useRedraw } from '../shared/use-redraw.js';
import { kindOf } from './kinds/kinds.js';
import { identitiesIn, type LinkParams } from './link-params.js';
import type { PageState } from './page-state.js';
import { PurchaseDialog } from './purchase/purchase-dialog.js';
import { usePurchase } from './purchase/use-purchase.js';
import { useClock } from './server-clock.js';
import { logInLink } from './shop-links.js';
import { useTimetable } from './timetable.js';
import { useConnection } from './use-connection.js';
import { usePreview } from './use-preview.js';
import { type Connection, statusOf } from './view.js';

function whyMissing({ view, login, isPreview }: Connection): Text {
  if (isPreview)
    return ['To see a preview, log in to the console and open it there.', '如需预览，请登录控制台后从活动页面打开。'];
  if (view.campaign)
    return ['The shop has removed it, or it is no longer open to you.', '商家已下架本活动，或活动不再对你开放。'];
  return login === 'valid'
    ? ['The link may be wrong, or the offer is only for selected customers.', '链接可能有误，或活动仅对部分用户开放。']
    : [
        'The link may be wrong. If the offer is for members, log in at the shop and open it there.',
        '链接可能有误。如果是会员专享活动，请登录商城后再打开。',
      ];
}

function Blank(connection: Connection): JSX.Element {
  const { view, offline } = connection;
  if (!view.missing)
    return (
      <div class="blank" role="status">
        <div class="spinner" />
        <h1>{offline ? t('No connection', '网络连接中断') : t('Loading…', '加载中…')}</h1>
        {offline && <p>{t('This page will load as soon as it can.', '网络恢复后将自动加载。')}</p>}
      </div>
    );
  return (
    <div class="blank" role="status">
      <h1>{view.campaign ? t('This offer has gone', '活动已下架') : t('This offer is not here', '活动不存在')}</h1>
      <p>{t(...whyMissing(connection))}</p>
    </div>
  );
}

function Notice({ offline, login, campaign, invitedTeamId, isPreview }: PageState): JSX.Element | null {
  if (offline) return <p class="notice">{t('No connection. Trying again…', '网络连接中断，正在重连…')}</p>;
  if (isPreview)
    return (
      <p class="notice preview">
        <b>{t('Preview. ', '预览：')}</b>
        {t('Nothing can be bought here.', '此页面无法下单。')}
      </p>
    );
  const link = logInLink(campaign, invitedTeamId);
  if (login === 'valid' || (login === 'none' && link)) return null;
  return (
    <p class="notice">
      {login === 'expired' && t('Your login has expired. ', '登录已过期，')}
      {link ? (
        <a href={link}>{t('Log in again', '请重新登录')}</a>
      ) : (
        t("To take part, open this offer from the shop's app or site.", '请从商城的 App 或网站打开本活动后参与。')
      )}
    </p>
  );
}

function KindPage(page: PageState): JSX.Element {
  const kind = kindOf(page.campaign.kind);
  return <kind.Page {...page} />;
}

export function Page({ params }: { params: LinkParams }): JSX.Element {
  const redraw = useRedraw();
  // The choice holds for the life of the page, so the hooks keep their order.
  const connection = (params.isPreview ? usePreview : useConnection)(params);
  const { view, login } = connection;
  const campaign = view.missing ? undefined : view.campaign;
  const timetable = useTimetable(campaign);
  const status = useClock(() => (campaign ? statusOf(campaign, timetable) : 'scheduled'));
  const line = view.campaign && kindOf(view.campaign.kind).lineOf?.(view.campaign);
  const purchase = usePurchase(params, connection, status, line !== undefined);
  const visitor = { invitedTeamId: params.teamId, identities: identitiesIn(params.token) };
  const page = campaign && { ...connection, ...visitor, campaign, status, timetable, line, purchase };

  useEffect(() => {
    if (campaign) document.title = campaign.title;
  }, [campaign?.title]);

  return (
    <>
      <header>
        <LanguageButton onSwitch={redraw} />
      </header>
      <main>
        <div role="status" class="notices">
          {page && <Notice {...page} />}
        </div>
        {page ? <KindPage {...page} /> : <Blank {...connection} />}
        {page && purchase.step && <PurchaseDialog step={purchase.step} page={page} />}
      </main>
      <footer>
        {login === 'valid' && view.buyerId && (
          <p>
            {t('Logged in as ', '当前账号：')}
            <bdi>{view.buyerId}</bdi>
          </p>
        )}
      </footer>
    </>
  );
}
