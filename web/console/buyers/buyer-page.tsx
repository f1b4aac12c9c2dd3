import type { JSX } from 'preact';
import type { Buyer } from '../../../src/client/browser.js';
import { limits } from '../../../src/protocol/limits.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { entryColumns } from '../entries/entry-columns.js';
import { paymentColumns, refundColumns } from '../orders/money-lists.js';
import { orderColumns } from '../orders/order-list.js';
import { teamColumns } from '../orders/teams.js';
import { timeZone, today } from '../time-zones.js';
import { Card, Facts, Page } from '../ui/layout.js';
import { ExportLink, IdLink } from '../ui/links.js';
import { Loaded } from '../ui/loaded.js';
import { metadataColumn } from '../ui/metadata.js';
import type { Column } from '../ui/table.js';
import { tableCard } from '../ui/table-card.js';
import { BlockCard, isKnown, useBuyer } from './buyer-card.js';
import { EraseBuyer } from './erase-buyer.js';

/** Every row would name the same buyer. */
const withoutBuyer = <Row,>(columns: (Column<Row> | false)[]): (Column<Row> | false)[] =>
  columns.filter((column) => column && column[0] !== t('Buyer', '买家'));

const linksTo = (campaignIds: string[]): JSX.Element | false =>
  campaignIds.length > 0 && (
    <div class="row">
      {campaignIds.map((id) => (
        <IdLink key={id} to="campaigns" id={id} />
      ))}
    </div>
  );

function CutShort({ id }: { id: string }): JSX.Element {
  const most = count(limits.pageSize);
  const lists: [string, string, Record<string, string>][] = [
    ['orders', t('Export all orders', '导出全部订单'), { buyerId: id }],
    ['payments', t('Export all payments', '导出全部付款'), { buyerId: id }],
    ['refunds', t('Export all refunds', '导出全部退款'), { payeeId: id }],
    ['entries', t('Export all entries', '导出全部登记'), { buyerId: id }],
  ];
  return (
    <div class="notice warn stack">
      {t(
        `This page and its export have no more than ${most} of each kind of record. These files have the rest.`,
        `本页及其导出文件中，每类记录最多 ${most} 条。完整记录请使用以下导出。`,
      )}
      <div class="row">
        {lists.map(([list, label, query]) => (
          <ExportLink key={list} path={`v1/exports/${list}`} label={label} query={{ ...query, timeZone: timeZone() }} />
        ))}
      </div>
    </div>
  );
}

function Stored({ buyer }: { buyer: Buyer }): JSX.Element {
  const { id, orders, payments, refunds, entries, teams, audienceIds, sentPacketIds, waitingIn } = buyer;
  return (
    <>
      {buyer.more && <CutShort id={id} />}
      <BlockCard buyer={buyer} />
      {!isKnown(buyer) && (
        <Card>
          <p class="empty">{t('Nothing is stored under this id.', '该编号下没有任何数据。')}</p>
        </Card>
      )}
      {audienceIds.length + sentPacketIds.length + waitingIn.length > 0 && (
        <Card>
          <Facts
            of={[
              [t('In these audiences', '所属人群'), audienceIds.join(t(', ', '、'))],
              [t('Sent these packets', '发出的红包'), linksTo(sentPacketIds)],
              [t('In these waiting rooms', '正在排队的活动'), linksTo(waitingIn)],
            ]}
          />
        </Card>
      )}
      {tableCard(t('Orders', '订单'), orders, [...withoutBuyer(orderColumns()), metadataColumn(orders)])}
      {tableCard(
        t('Entries', '候补与抽签登记'),
        entries,
        withoutBuyer(entryColumns({ more: metadataColumn(entries) })),
      )}
      {tableCard(t('Payments', '付款'), payments, [...withoutBuyer(paymentColumns()), metadataColumn(payments)])}
      {tableCard(t('Refunds', '退款'), refunds, refundColumns())}
      {tableCard(t('Teams', '拼团'), teams, teamColumns())}
    </>
  );
}

export function BuyerPage({ id }: { id: string }): JSX.Element {
  const actions = (
    <>
      <ExportLink
        path={`v1/buyers/${encodeURIComponent(id)}`}
        label={t('Export JSON', '导出 JSON')}
        fileName={`buyer-${id}-${today()}.json`}
      />
      <EraseBuyer id={id} />
    </>
  );
  return (
    <Page title={t('Buyer', '买家详情')} about={<code>{id}</code>} actions={actions}>
      <Loaded read={useBuyer(id)}>{(buyer) => <Stored buyer={buyer} />}</Loaded>
    </Page>
  );
}
