import { zipSync } from 'fflate';

/** Text, a number, nothing, a number in a format, or a `<c>` element's attributes and content. */
export type SheetCell =
  string | number | null | { value: number; format: string | number } | { attributes: string; xml: string };

const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const relationships = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function relations(targets: [type: string, target: string][]): string {
  const list = targets.map(
    ([type, target], index) => `<Relationship Id="rId${index}" Type="${relationships}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${list.join('')}</Relationships>`;
}

export const dateStyle = 's="1"';

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

/** `formats` are codes, or the ids of built-in formats. Their styles follow the plain one and the date's. */
function stylesXml(formats: (string | number)[]): string {
  const codes = formats.map((code, index) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + index}" formatCode="${escaped(code)}"/>` : '',
  );
  const ids = [0, 14, ...formats.map((code, index) => (typeof code === 'string' ? 164 + index : code))];
  return `<styleSheet ${main}><numFmts>${codes.join('')}</numFmts><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs>
    <cellXfs>${ids.map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`;
}

interface Extras {
  /** A sheet that comes first. With none, a hidden one does. */
  cover?: SheetCell[][];
  hiddenLines?: number[];
  /** Asks for its formulas to be worked out when it is opened. */
  uncalculated?: boolean;
  encoding?: 'utf-8' | 'utf-16le';
}

/** An xlsx file laid out as Excel does it, with its text in shared strings. */
export function workbook(rows: SheetCell[][], { cover, hiddenLines, uncalculated, encoding }: Extras = {}): Buffer {
  const formats: (string | number)[] = [];
  const strings: string[] = [];

  function cellXml(cell: SheetCell, reference: string): string {
    if (cell === null) return '';
    if (typeof cell === 'number') return `<c r="${reference}"><v>${cell}</v></c>`;
    if (typeof cell === 'object' && 'format' in cell)
      return `<c r="${reference}" s="${formats.push(cell.format) + 1}"><v>${cell.value}</v></c>`;
    if (typeof cell === 'object') return `<c r="${reference}" ${cell.attributes}>${cell.xml}</c>`;
    const index = strings.push(`<si><t>${escaped(cell)}</t></si>`) - 1;
    return `<c r="${reference}" t="s"><v>${index}</v></c>`;
  }

  function sheetXml(sheet: SheetCell[][]): string {
    const lines = sheet.map((cells, index) => {
      const xml = cells.map((cell, place) => cellXml(cell, String.fromCharCode(65 + place) + (index + 1))).join('');
      const hidden = hiddenLines?.includes(index + 1) ? ' hidden="1"' : '';
      return xml && `<row r="${index + 1}" spans="1:${cells.length}"${hidden}>${xml}</row>`;
    });
    return `<worksheet ${main}><sheetData>${lines.join('')}</sheetData></worksheet>`;
  }

  const parts = {
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${relationships}"><sheets>
      <sheet name="Old" sheetId="1" state="${cover ? 'visible' : 'hidden'}" r:id="rId0"/><sheet name="New" sheetId="2" r:id="rId1"/>
      </sheets><calcPr fullCalcOnLoad="${Number(uncalculated ?? 0)}"/></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ['worksheet', 'worksheets/sheet1.xml'],
      ['worksheet', 'worksheets/sheet2.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
      ['styles', 'styles.xml'],
    ]),
    'xl/worksheets/sheet1.xml': sheetXml(cover ?? [['buyerId', 'sku'], ['hidden']]),
    'xl/worksheets/sheet2.xml': sheetXml(rows),
    'xl/sharedStrings.xml': `<sst ${main}>${strings.join('')}</sst>`,
    'xl/styles.xml': stylesXml(formats),
  };
  const [mark, name] = encoding === 'utf-16le' ? ['\ufeff', 'UTF-16'] : ['', 'UTF-8'];
  const declaration = `${mark}<?xml version="1.0" encoding="${name}" standalone="yes"?>\r\n`;
  const files = Object.entries(parts).map(([path, xml]) => [path, Buffer.from(declaration + xml, encoding)]);
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 1 }));
}
