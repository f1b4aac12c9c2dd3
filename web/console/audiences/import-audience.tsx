import type { JSX } from 'preact';
import type { Audience, AudienceImport } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { DialogButton } from '../ui/dialog.js';
import { useOpenDraft } from '../ui/draft.js';
import { Field } from '../ui/fields.js';
import { FileImport } from '../ui/file-import.js';
import { Facts } from '../ui/layout.js';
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

interface Props {
  /** Of the audience that the file replaces. */
  id?: string;
  style?: 'main';
  onImported?(id: string): void;
}

export function ImportAudience({ id, style, onImported }: Props): JSX.Element {
  return (
    <DialogButton
      label={id ? t('Replace', '替换') : t('Import an audience', '导入人群')}
      title={id ? t(`Replace the buyers of ${id}`, `替换人群 ${id} 的成员`) : t('Import an audience', '导入人群')}
      style={style}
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
            const { id: imported, size } = audience as Audience;
            close();
            announce(
              t(`Imported ${count(size)} buyers into ${imported}.`, `人群 ${imported} 已导入 ${count(size)} 位买家。`),
            );
            onImported?.(imported);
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
