import type { JSX } from 'preact';
import type { Encoding, FieldError, FileColumn, FileField, FileSource } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { type Text, t } from '../../shared/language.js';
import { explainFileFault } from '../words/file-faults.js';
import { useOpenDraft } from './draft.js';
import { Select } from './fields.js';

/** A field that is read from a column. `name` is the parameter that chooses the column. */
export interface ColumnChoice {
  name: string;
  field: FileField;
  label: Text;
  isOptional?: boolean;
}

export const otherChoices = ['encoding', 'hiddenRows', 'firstRow'];

/** The faults that a choice here mends, with no change to the file. */
export const needsChoice = ({ fault = 'empty_file' }: FieldError): boolean =>
  ['ambiguous_column', 'missing_column', 'unclear_heading', 'hidden_rows'].includes(fault);

const encodings: Partial<Record<Encoding, Text | string>> = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  gb18030: ['GBK, simplified Chinese', 'GBK（简体中文）'],
  big5: ['Big5, traditional Chinese', 'Big5（繁体中文）'],
  shift_jis: ['Shift JIS, Japanese', 'Shift JIS（日文）'],
  'euc-kr': ['EUC-KR, Korean', 'EUC-KR（韩文）'],
  'windows-1252': ['Windows-1252, Western', 'Windows-1252（西欧）'],
  'windows-1250': ['Windows-1250, Central European', 'Windows-1250（中欧）'],
  'windows-1251': ['Windows-1251, Cyrillic', 'Windows-1251（西里尔文）'],
  'windows-1258': ['Windows-1258, Vietnamese', 'Windows-1258（越南文）'],
};

const unchosen: Text = ['Choose…', '请选择…'];
const none: Text = ['None', '无'];

const automatic = (found: Text | string): Text => {
  const [english, chinese] = typeof found === 'string' ? [found, found] : found;
  return [`Auto: ${english}`, `自动：${chinese}`];
};

const nameOf = ({ letter, heading, example }: FileColumn): string => `${letter} · ${heading ?? example}`;

const listOf = (columns: FileColumn[]): string => columns.map(nameOf).join(t(', ', '、'));

interface Props {
  source: FileSource;
  columns: ColumnChoice[];
  errors: FieldError[];
}

function Question({ error, source, columns }: Omit<Props, 'errors'> & { error: FieldError }): JSX.Element {
  const label = columns.find(({ field }) => field === error.path)?.label;
  const candidates = source.columns.filter(({ letter }) => error.candidates?.includes(letter));
  const hidden = count(source.hiddenRows);
  const questions: Partial<Record<NonNullable<FieldError['fault']>, string>> = {
    ambiguous_column: label && t(`${label[0]}: which column is it?`, `${label[1]}：应读取哪一列？`),
    missing_column: label && t(`${label[0]}: no column was found. Choose it.`, `${label[1]}：未找到该列，请选择。`),
    unclear_heading: t(`Is “${error.value}” a heading or an id?`, `“${error.value}”是表头还是编号？`),
    hidden_rows: t(
      `The sheet hides ${hidden} of its rows. Are they to be imported?`,
      `工作表中有 ${hidden} 行被隐藏或筛选掉，是否导入？`,
    ),
  };
  return (
    <p>
      {(error.fault && questions[error.fault]) ?? explainFileFault(error)}{' '}
      {candidates.length > 0 && t(`It could be: ${listOf(candidates)}.`, `可能是：${listOf(candidates)}。`)}
    </p>
  );
}

function ColumnSelect({ choice, source }: { choice: ColumnChoice; source: FileSource }): JSX.Element {
  const { name, field, label, isOptional } = choice;
  const isChosen = Boolean(useOpenDraft().values[name]);
  const read = source.columns.filter(({ readAs }) => readAs.includes(field));
  const found = read.length > 0 ? automatic(listOf(read)) : isOptional ? automatic(none) : unchosen;
  const options = Object.fromEntries(source.columns.map((column) => [column.letter, nameOf(column)]));
  const of = { '': isChosen ? t('Auto', '自动') : found, ...options, ...(isOptional && { '-': none }) };
  return <Select name={name} label={t(...label)} of={of} />;
}

/** Says how a file was read, and lets it be read otherwise. */
export function FileChoices({ source, columns, errors }: Props): JSX.Element {
  const { values } = useOpenDraft();
  const questions = errors.filter(needsChoice);
  const passedOver = source.columns.filter(({ readAs }) => readAs.length === 0);
  const found = source.encoding && !values.encoding && encodings[source.encoding];
  return (
    <>
      {questions.length > 0 && (
        <div class="notice warn stack" role="alert">
          {questions.map((error) => (
            <Question error={error} source={source} columns={columns} />
          ))}
        </div>
      )}
      <div class="grid file-choices">
        {source.columns.length > 0 &&
          columns.map((choice) => <ColumnSelect key={choice.name} choice={choice} source={source} />)}
        {source.encoding && (
          <Select
            name="encoding"
            label={t('Encoding', '文字编码')}
            of={{ '': found ? automatic(found) : t('Auto', '自动'), ...encodings }}
          />
        )}
        {source.hiddenRows > 0 && (
          <Select
            name="hiddenRows"
            label={t('Hidden rows', '隐藏的行')}
            of={{ '': unchosen, skip: ['Skip them', '不导入'], include: ['Import them too', '一并导入'] }}
          />
        )}
        {(values.firstRow || errors.some(({ fault }) => fault === 'unclear_heading')) && (
          <Select
            name="firstRow"
            label={t('First row', '第一行')}
            of={{ '': unchosen, heading: ['A heading', '是表头'], id: ['An id', '是编号'] }}
          />
        )}
      </div>
      {(passedOver.length > 0 || source.rowsPassedOver > 0) && (
        <details class="faint" open={passedOver.length <= 8}>
          <summary>
            {t(
              `Passed over. Columns: ${count(passedOver.length)}. Rows: ${count(source.rowsPassedOver)}.`,
              `未读取：${count(passedOver.length)} 列，${count(source.rowsPassedOver)} 行`,
            )}
          </summary>
          {listOf(passedOver)}
        </details>
      )}
    </>
  );
}
