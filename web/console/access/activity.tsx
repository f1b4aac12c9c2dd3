import type { JSX } from 'preact';
import type { Client } from '../../../src/client/browser.js';
import type { ActivityView } from '../../../src/protocol/access.js';
import { type Text, t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { Card, Page } from '../ui/layout.js';
import { List } from '../ui/table.js';

const operations: Partial<Record<keyof Client, Text>> = {
  createCampaign: ['Created a campaign', '创建活动'],
  editCampaign: ['Edited a campaign', '修改活动'],
  voidCampaign: ['Voided a campaign', '作废活动'],
  addItem: ['Added an item', '添加商品'],
  editItem: ['Edited an item', '修改商品'],
  importItems: ['Imported items', '导入商品'],
  changeStock: ['Changed stock', '调整库存'],
  createRehearsal: ['Began a rehearsal', '开始演练'],
  removeRehearsal: ['Removed a rehearsal', '结束演练'],
  payOrder: ['Recorded a payment', '登记付款'],
  cancelOrder: ['Cancelled an order', '取消订单'],
  refundOrder: ['Refunded an order', '订单退款'],
  settleOrder: ['Recorded a payout', '登记入账'],
  completeRefund: ['Completed a refund', '完成退款'],
  putAudience: ['Replaced an audience', '替换人群'],
  importAudience: ['Imported an audience', '导入人群'],
  addAudienceMembers: ['Added to an audience', '添加人群成员'],
  removeAudienceMembers: ['Removed from an audience', '移除人群成员'],
  deleteAudience: ['Deleted an audience', '删除人群'],
  editSettings: ['Changed the settings', '修改设置'],
  createSubscription: ['Created a subscription', '创建订阅'],
  editSubscription: ['Edited a subscription', '修改订阅'],
  deleteSubscription: ['Deleted a subscription', '删除订阅'],
  rotateSecret: ['Rotated a secret', '轮换签名密钥'],
  replayDelivery: ['Replayed a delivery', '重新投递'],
  replayDeliveries: ['Replayed deliveries', '全部重新投递'],
  replayDeadLetters: ['Replayed dead letters', '重放死信'],
  createKey: ['Created a key', '创建密钥'],
  revokeKey: ['Revoked a key', '吊销密钥'],
  inviteOperator: ['Invited an operator', '邀请成员'],
  editOperator: ['Changed a role', '更改角色'],
  removeOperator: ['Removed an operator', '移除成员'],
  createLink: ['Made a one-time link', '生成一次性链接'],
  acceptLink: ['Set a password', '设置密码'],
  changePassword: ['Changed their password', '修改密码'],
  logIn: ['Logged in', '登录'],
  logOut: ['Logged out', '退出登录'],
};

const nameOf = ({ operation }: ActivityView): string =>
  t(...(operations[operation as keyof Client] ?? [operation, operation]));

const whatWasSent = ({ fields }: ActivityView): JSX.Element | false =>
  Object.keys(fields).length > 0 && (
    <details>
      <summary>{t('Show', '查看')}</summary>
      <pre>{JSON.stringify(fields, null, 2)}</pre>
    </details>
  );

export const Activity = (): JSX.Element => (
  <Page title={t('Activity log', '操作日志')} about={t('Who changed what, for 90 days.', '最近 90 天内谁改了什么。')}>
    <Card>
      <List
        name={['activity']}
        read={(page) => onrush.listActivity(page)}
        empty={t('Nothing has been changed yet.', '还没有任何操作记录。')}
        columns={[
          [t('Time', '时间'), ({ createdAt }) => dateAndTime(createdAt), 'time'],
          [
            t('Who', '操作者'),
            ({ actor }) => (actor.type === 'key' ? t(`Key ${actor.name}`, `密钥 ${actor.name}`) : actor.name),
          ],
          [t('What', '操作'), nameOf],
          [t('On', '对象'), ({ resource }) => resource, 'code'],
          [t('Sent', '内容'), whatWasSent],
        ]}
      />
    </Card>
  </Page>
);
