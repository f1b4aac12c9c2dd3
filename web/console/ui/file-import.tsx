import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type FieldError, type FileSource, RefusalError, type Result } from '../../../src/client/browser.js';
import { type Text, t } from '../../shared/language.js';
import { useRead } from '../api.js';
import { explainFileFault } from '../words/file-faults.js';
import { useDraft } from './draft.js';
import { type ColumnChoice, FileChoices, needsChoice, otherChoices } from './file-choices.js';
import { Form, type Submission } from './form.js';
import { Loaded } from './loaded.js';
import type { Values } from './reader.js';
import { Table } from './table.js';

interface Props<Input, Preview, Data> extends Omit<Submission<Input, Data>, 'send'> {
  hint: string;
  initial?: Values;
  columns: ColumnChoice[];
  /** `choices` are parameters of the import: its columns, its encoding and so on. */
  preview(file: File, choices: Values): Promise<Result<Preview>>;
  show(preview: Preview): ComponentChildren;
  send(shown: { file: File; choices: Values; preview: Preview }, input: Input): Promise<Result<Data>>;
  onCancel(): void;
}

const refused: Text = [
  'Nothing was imported. Mend the file, and choose it again.',
  '未导入任何内容。请修改文件后重新选择。',
];

const passedOver: Text = [
  'The file can be imported, but these cells were not read. Mend them, or choose the right column.',
  '文件可以导入，但以下内容未被读取。请修改文件，或选择正确的列。',
];

function FileFaults({
  errors,
  columns,
  tone,
}: {
  errors: FieldError[];
  columns: ColumnChoice[];
  tone: 'bad' | 'warn';
}): JSX.Element {
  function columnOf({ column, path }: FieldError): string {
    const label = columns.find(({ field }) => field === path)?.label;
    return [column, label && t(...label)].filter(Boolean).join(' · ');
  }
  return (
    <>
      <p class={`notice ${tone}`} role="alert">
        {t(...(tone === 'bad' ? refused : passedOver))}
      </p>
      <Table
        rows={errors}
        empty=""
        columns={[
          [t('Fault', '问题'), explainFileFault],
          [t('Line', '行'), ({ line }) => line],
          [t('Column', '列'), columnOf],
          [t('Holds', '内容'), ({ value }) => value, 'code'],
        ]}
      />
    </>
  );
}

const noFile = { ok: true, data: null } as const;

/** Choose a file, see what it would do, and only then import it. */
export function FileImport<Input, Preview extends { source: FileSource }, Data>(
  props: Props<Input, Preview, Data>,
): JSX.Element {
  const draft = useDraft(props.initial ?? {});
  const [chosen, setChosen] = useState<{ file: File; id: number }>();
  const choiceNames = [...props.columns.map(({ name }) => name), ...otherChoices];
  const choices = Object.fromEntries(
    Object.entries(draft.values).filter(([name, value]) => value && choiceNames.includes(name)),
  );
  const preview = useRead<Preview | null>(
    ['preview', chosen?.id, choices],
    async () => (chosen ? props.preview(chosen.file, choices) : noFile),
    'once',
  );
  const refusal = preview.error instanceof RefusalError ? preview.error.refusal : undefined;
  const errors = refusal?.errors ?? [];
  const faults = errors.filter((error) => !needsChoice(error));
  const warnings = preview.data?.source.warnings ?? [];
  // The choices stay on the screen, and keep the focus, while the file is read again.
  const source = useRef<FileSource>();
  source.current = (preview.data ?? refusal)?.source ?? source.current;

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const file = input.files?.[0];
    if (!file) return;
    setChosen({ file, id: Math.random() });
    // Another file may have other things under the same letters.
    draft.change(Object.fromEntries(choiceNames.map((name) => [name, ''])));
    source.current = undefined;
    // Or else the same file, mended, could not be chosen again.
    input.value = '';
  }

  return (
    <Form
      {...props}
      draft={draft}
      submit={t('Import', '导入')}
      isReady={Boolean(preview.data)}
      send={(input) => props.send({ file: chosen?.file as File, choices, preview: preview.data as Preview }, input)}
    >
      {props.children}
      <p class="faint">{props.hint}</p>
      <div class="row">
        <label class="button">
          {t('Choose a file', '选择文件')}
          <input class="unseen" type="file" accept=".csv,.tsv,.txt,.xlsx" onChange={choose} />
        </label>
        {chosen?.file.name}
      </div>
      {source.current && <FileChoices source={source.current} columns={props.columns} errors={errors} />}
      {faults.length > 0 && <FileFaults errors={faults} columns={props.columns} tone="bad" />}
      {warnings.length > 0 && <FileFaults errors={warnings} columns={props.columns} tone="warn" />}
      {chosen && errors.length === 0 && <Loaded read={preview}>{(data) => data && props.show(data)}</Loaded>}
    </Form>
  );
}
