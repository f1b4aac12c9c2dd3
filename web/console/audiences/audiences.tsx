import type { JSX } from 'preact';
import type { Audience } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { Action } from '../ui/action.js';
import { Select, TextArea } from '../ui/fields.js';
import { Card, Page } from '../ui/layout.js';
import { ExportLink } from '../ui/links.js';
import { asOwn, orGoneAlready } from '../ui/repeats.js';
import { List } from '../ui/table.js';
import { ImportAudience } from './import-audience.js';

const actionsOn = ({ id, size }: Audience): JSX.Element => (
  <>
    <ExportLink path={`v1/audiences/${id}/export`} />
    <Action
      label={t('Add or remove', '增减成员')}
      title={t(`Add buyers to ${id}, or remove them`, `增减人群 ${id} 的成员`)}
      submit={t('Save', '保存')}
      initial={{ change: 'add' }}
      read={(read) => ({ adds: read.text('change') === 'add', buyerIds: read.filledList('buyerIds') })}
      send={({ adds, buyerIds }) =>
        onrush[adds ? 'addAudienceMembers' : 'removeAudienceMembers'](id, { buyerIds }).then(asOwn)
      }
      outcome={(now) =>
        t(
          `Buyers in ${id}: ${count(size)} before, ${count(now.size)} now.`,
          `人群 ${id} 原有 ${count(size)} 人，现有 ${count(now.size)} 人。`,
        )
      }
    >
      <p>{t('This holds at once for every campaign that uses it.', '对使用该人群的所有活动立即生效。')}</p>
      <Select
        name="change"
        label={t('Change', '操作')}
        of={{ add: ['Add these buyers', '添加以下买家'], remove: ['Remove these buyers', '移除以下买家'] }}
      />
      <TextArea
        name="buyerIds"
        label={t('Buyer ids, one to a line', '买家编号，每行一个')}
        hint={t('Commas separate them too.', '也可以用逗号分隔。')}
      />
    </Action>
    <ImportAudience id={id} />
    <Action
      label={t('Delete', '删除')}
      title={t(`Delete the audience ${id}?`, `删除人群 ${id}？`)}
      style="danger"
      send={() => onrush.deleteAudience(id).then(orGoneAlready)}
      outcome={() => t(`Deleted the audience ${id}.`, `已删除人群 ${id}。`)}
    >
      <p>
        {t(
          `The list ${id} is deleted for good. No campaign that is not over may be using it.`,
          `人群 ${id} 删除后无法恢复。有未结束的活动使用该人群时不能删除。`,
        )}
      </p>
    </Action>
  </>
);

export const Audiences = (): JSX.Element => (
  <Page
    title={t('Audiences', '人群')}
    about={t(
      'Lists of buyers that a campaign, or its discount, can be kept to.',
      '买家名单，可用于限定活动的可见、参与或优惠范围。',
    )}
    actions={<ImportAudience style="main" />}
  >
    <Card>
      <List
        name={['audiences']}
        read={(page) => onrush.listAudiences(page)}
        empty={t('No audiences yet. Import a file of buyer ids.', '还没有人群，请导入买家编号文件。')}
        columns={[
          [t('Audience', '人群编号'), ({ id }) => id, 'code'],
          [t('Buyers', '人数'), ({ size }) => count(size), 'number'],
          [t('Changed', '更新时间'), ({ updatedAt }) => dateAndTime(updatedAt), 'time'],
          [t('Actions', '操作'), actionsOn, 'actions'],
        ]}
      />
    </Card>
  </Page>
);
