import type { JSX } from 'preact';
import type { Audience, AudienceImport } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { Action } from '../ui/action.js';
import { DialogButton } from '../ui/dialog.js';
import { useOpenDraft } from '../ui/draft.js';
import { Field, Select, TextArea } from '../ui/fields.js';
import { FileImport } from '../ui/file-import.js';
import { Card, Facts, Page } from '../ui/layout.js';
import { ExportLink } from '../ui/links.js';
import { List } from '../ui/table.js';
import { announce } from '../ui/toast.js';
import { useAudiences } from './use-audiences.js';

const showPreview = ({ rows, sample }: AudienceImport): JSX.Element => (
  <Facts
    of={[
      [t('Ids in the file', '文件中的编号数'), count(rows)],
      [t('The first of them', '前几个编号'), <pre>{sample.join('\n')}</pre>],
    ]}
  />
);

/** An import takes the place of any audience with its id, which must come as no surprise. */
function Replacing(): JSX.Element | null {
  const id = useOpenDraft().values.id?.trim() ?? '';
  const size = useAudiences().find((audience) => audience.id === id)?.size;
  if (size === undefined) return null;
  return (
    <p class="notice warn">
      {t(`The file takes the place of its ${count(size)} buyers.`, `文件内容将替换现有的 ${count(size)} 位买家。`)}
    </p>
  );
}

function Import({ id }: { id?: string }): JSX.Element {
  return (
    <DialogButton
      label={id ? t('Replace', '替换') : t('Import an audience', '导入人群')}
      style={id ? undefined : 'main'}
      look="wide"
    >
      {(close) => (
        <FileImport
          initial={{ id: id ?? '' }}
          hint={t(
            'CSV or xlsx with a column of buyer ids, or a bare list of them.',
            '支持含买家编号列的 CSV 或 xlsx，也可以是每行一个编号的列表。',
          )}
          columns={[{ name: 'column', field: 'buyerId', label: ['Column of the ids', '编号所在列'] }]}
          preview={(file, choices) => onrush.importAudience('preview', file, { ...choices, preview: true })}
          show={showPreview}
          read={(read) => read.text('id')}
          send={({ file, choices }, audienceId) => onrush.importAudience(audienceId, file, choices)}
          refusals={{
            not_found: ['An id is up to 64 letters, digits, _ or -.', '编号限 64 个以内的字母、数字、_ 或 -。'],
          }}
          onDone={({ audience }) => {
            close();
            announce(
              t(`Imported ${count(audience?.size ?? 0)} buyers.`, `已导入 ${count(audience?.size ?? 0)} 位买家。`),
            );
          }}
          onCancel={close}
        >
          <Field name="id" label={t('Audience id', '人群编号')} readOnly={Boolean(id)} />
          <Replacing />
        </FileImport>
      )}
    </DialogButton>
  );
}

const actionsOn = ({ id }: Audience): JSX.Element => (
  <>
    <ExportLink path={`v1/audiences/${id}/export`} />
    <Action
      label={t('Add or remove', '增减成员')}
      submit={t('Save', '保存')}
      initial={{ change: 'add' }}
      read={(read) => ({ adds: read.text('change') === 'add', buyerIds: read.lines('buyerIds') })}
      send={({ adds, buyerIds }) => onrush[adds ? 'addAudienceMembers' : 'removeAudienceMembers'](id, { buyerIds })}
    >
      <Select
        name="change"
        label={t('Change', '操作')}
        of={{ add: ['Add these buyers', '添加以下买家'], remove: ['Remove these buyers', '移除以下买家'] }}
      />
      <TextArea name="buyerIds" label={t('Buyer ids, one to a line', '买家编号，每行一个')} />
    </Action>
    <Import id={id} />
    <Action label={t('Delete', '删除')} style="danger" send={() => onrush.deleteAudience(id)}>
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
    actions={<Import />}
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
