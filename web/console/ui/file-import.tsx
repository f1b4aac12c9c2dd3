import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type FieldError, RefusalError, type Result } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { useRead } from '../api.js';
import { explainFileFault } from '../words/file-faults.js';
import { Form, type Submission, useDraft } from './form.js';
import { Loaded } from './loaded.js';
import type { Values } from './reader.js';
import { Table } from './table.js';

interface Props<Input, Preview, Data> extends Omit<Submission<Input, Data>, 'send'> {
  hint: string;
  initial?: Values;
  /** `column` is what the field of that name holds, if there is one. */
  preview(file: File, column: string | undefined): Promise<Result<Preview>>;
  show(preview: Preview): ComponentChildren;
  send(file: File, input: Input, preview: Preview): Promise<Result<Data>>;
  onCancel(): void;
}

function FileFaults({ errors }: { errors: FieldError[] }): JSX.Element {
  return (
    <>
      <p class="notice bad" role="alert">
        {t('Nothing was imported. Mend the file, and choose it again.', '未导入任何内容。请修改文件后重新选择。')}
      </p>
      <Table
        rows={errors}
        empty=""
        columns={[
          [t('Line', '行'), ({ line }) => line],
          [t('Column', '列'), ({ column }) => column],
          [t('Holds', '内容'), ({ value }) => value, 'code'],
          [t('Fault', '问题'), explainFileFault],
        ]}
      />
    </>
  );
}

const noFile = { ok: true, data: null } as const;

/** Choose a file, see what it would do, and only then import it. */
export function FileImport<Input, Preview, Data>(props: Props<Input, Preview, Data>): JSX.Element {
  const draft = useDraft(props.initial ?? {});
  const [chosen, setChosen] = useState<{ file: File; id: number }>();
  // Each new column sends the whole file again, so it waits for the typing to stop.
  const [column, setColumn] = useState(draft.values.column);
  useEffect(() => {
    const timer = setTimeout(() => setColumn(draft.values.column), 600);
    return () => clearTimeout(timer);
  }, [draft.values.column]);
  const preview = useRead<Preview | null>(
    ['preview', chosen?.id, column],
    async () => (chosen ? props.preview(chosen.file, column) : noFile),
    'once',
  );
  const errors = preview.error instanceof RefusalError ? preview.error.refusal.errors : undefined;

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const file = input.files?.[0];
    if (file) setChosen({ file, id: Math.random() });
    // Or else the same file, mended, could not be chosen again.
    input.value = '';
  }

  return (
    <Form
      {...props}
      draft={draft}
      submit={t('Import', '导入')}
      isReady={Boolean(preview.data) && column === draft.values.column}
      send={(input) => props.send(chosen?.file as File, input, preview.data as Preview)}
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
      {errors ? (
        <FileFaults errors={errors} />
      ) : (
        chosen && <Loaded read={preview}>{(data) => data && props.show(data)}</Loaded>
      )}
    </Form>
  );
}
