import type { JSX } from 'preact';
import type { NodeView } from '../../../src/protocol/nodes.js';
import { count } from '../../shared/figures.js';
import { type Text, t } from '../../shared/language.js';
import { onrush, useRead } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { Action } from '../ui/action.js';
import { Badge, Card, Page } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import type { States } from '../words/states.js';

const lives: States<'true' | 'false'> = { true: ['Running', '运行中', 'good'], false: ['Silent', '已失联', 'bad'] };

const roles: Record<NodeView['role'], Text> = {
  all: ['API and worker', '接口与后台任务'],
  api: ['API', '接口'],
  worker: ['Worker', '后台任务'],
};

const products: Record<string, string> = { redis: 'Redis', rabbitmq: 'RabbitMQ', zookeeper: 'ZooKeeper' };

const dependenciesOf = ({ dependencies, live }: NodeView): JSX.Element | false =>
  live && (
    <div class="row">
      {dependencies.map(({ name, ok, fault }) => (
        <span key={name} class={ok ? 'badge good' : 'badge bad'} title={fault}>
          {products[name] ?? t('Database', '数据库')} {ok ? '✓' : t(`✕ ${fault}`, '✕ 不可用')}
        </span>
      ))}
    </div>
  );

function DurabilityNotice({ nodes }: { nodes: NodeView[] }): JSX.Element | null {
  const settings = nodes
    .flatMap(({ live, dependencies }) => (live ? dependencies : []))
    .find((one) => one.notDurable)?.notDurable;
  if (!settings) return null;
  return (
    <p class="notice warn" role="alert">
      {t(
        `Commits are not durable, as the database has ${settings}. If its machine fails, wins and payments that were answered may be lost. Ask its administrator to change this before a sale.`,
        `数据库设置了 ${settings}，提交不保证落盘。如果数据库所在机器故障，已确认的订单和付款可能丢失。请在活动开始前联系数据库管理员修改。`,
      )}
    </p>
  );
}

export const Processes = (): JSX.Element => (
  <Card title={t('Processes', '进程')}>
    <Loaded read={useRead(['nodes'], () => onrush.listNodes(), 5000)}>
      {({ data }) => (
        <>
          <DurabilityNotice nodes={data} />
          <Table
            rows={data}
            empty={t('No process has reported yet. Look again in a few seconds.', '还没有进程上报，请几秒后再看。')}
            columns={[
              [t('Address', '地址'), ({ address, pid }) => `${address} · ${pid}`, 'code'],
              [t('State', '状态'), ({ live }) => <Badge of={lives} state={`${live}`} />],
              [t('Depends on', '依赖'), dependenciesOf],
              [t('Role', '角色'), ({ role }) => t(...roles[role])],
              [t('Version', '版本'), ({ version }) => version],
              [t('Since', '启动时间'), ({ startedAt }) => dateAndTime(startedAt), 'time'],
            ]}
          />
        </>
      )}
    </Loaded>
  </Card>
);

const replayedOf = ({ replayed }: { replayed: number }): string =>
  t(`Dead letters back on the queue: ${count(replayed)}.`, `已将 ${count(replayed)} 条死信重新入队。`);

const Replay = ({ label, title, ids }: { label: string; title: string; ids?: string[] }): JSX.Element => (
  <Action {...{ label, title }} send={() => onrush.replayDeadLetters({ ids })} outcome={replayedOf}>
    <p>{t('The claims go back on the queue. None can make a second order.', '请求将重新入队，不会产生重复订单。')}</p>
  </Action>
);

function replayOne({ id, failedAt }: { id: string; failedAt: string }): JSX.Element {
  const time = dateAndTime(failedAt);
  return (
    <Replay
      label={t('Replay', '重放')}
      title={t(`Replay the dead letter of ${time}?`, `重放 ${time} 的死信？`)}
      ids={[id]}
    />
  );
}

function DeadLetters(): JSX.Element {
  const read = useRead(['dead-letters'], () => onrush.listDeadLetters(), 5000);
  return (
    <Card
      title={t('Dead letters', '死信')}
      about={t('Queued claims that the workers gave up on.', '多次处理失败后被放弃的排队请求。')}
      actions={
        Boolean(read.data?.total) && (
          <Replay label={t('Replay all', '全部重放')} title={t('Replay every dead letter?', '重放全部死信？')} />
        )
      }
    >
      <Loaded read={read}>
        {({ data }) => (
          <Table
            rows={data}
            empty={t('None. There is nothing to do here.', '没有死信，无需处理。')}
            columns={[
              [t('Failed', '失败时间'), ({ failedAt }) => dateAndTime(failedAt), 'time'],
              [t('Claims', '请求数'), ({ ticketIds }) => count(ticketIds.length), 'number'],
              [t('Tries', '次数'), ({ attempts }) => count(attempts), 'number'],
              [t('What went wrong', '失败原因'), ({ error }) => error],
              [t('Actions', '操作'), replayOne, 'actions'],
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

export const Health = (): JSX.Element => (
  <Page title={t('Health', '运行状况')}>
    <Processes />
    <DeadLetters />
  </Page>
);
