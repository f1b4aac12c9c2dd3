import { zipSync } from 'fflate';

/** Text, a number, nothing, or a `<c>` element's attributes and content. */
export type SheetCell = string | number | null | { attributes: string; xml: string };

const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const relationships = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function relations(targets: [type: string, target: string][]): string {
  const list = targets.map(
    ([type, target], index) => `<Relationship Id="rId${index}" Type="${relationships}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${list.join('')}</Relationships>`;
}

export const dateStyle = 's="1"';
export const fiveDigitStyle = 's="2"';

const styles = `<styleSheet ${main}><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>
  <cellStyleXfs><xf numFmtId="0"/></cellStyleXfs>
  <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`;

/** An xlsx file laid out as Excel does it, with its text in shared strings. A `cover` sheet comes first, or else a hidden one. */
export function workbook(rows: SheetCell[][], cover?: SheetCell[][]): Buffer {
  const strings: string[] = [];

  function cellXml(cell: SheetCell, reference: string): string {
    if (cell === null) return '';
    if (typeof cell === 'number') return `<c r="${reference}"><v>${cell}</v></c>`;
    if (typeof cell === 'object') return `<c r="${reference}" ${cell.attributes}>${cell.xml}</c>`;
    const index = strings.push(`<si><t>${cell.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></si>`) - 1;
    return `<c r="${reference}" t="s"><v>${index}</v></c>`;
  }

  function sheetXml(sheet: SheetCell[][]): string {
    const lines = sheet.map((cells, index) => {
      const xml = cells.map((cell, place) => cellXml(cell, String.fromCharCode(65 + place) + (index + 1))).join('');
      return xml && `<row r="${index + 1}" spans="1:${cells.length}">${xml}</row>`;
    });
    return `<worksheet ${main}><sheetData>${lines.join('')}</sheetData></worksheet>`;
  }

  const parts = {
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${relationships}"><sheets>
      <sheet name="Old" sheetId="1" state="${cover ? 'visible' : 'hidden'}" r:id="rId0"/><sheet name="New" sheetId="2" r:id="rId1"/>
      </sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ['worksheet', 'worksheets/sheet1.xml'],
      ['worksheet', 'worksheets/sheet2.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
      ['styles', 'styles.xml'],
    ]),
    'xl/worksheets/sheet1.xml': sheetXml(cover ?? [['buyerId', 'sku'], ['hidden']]),
    'xl/worksheets/sheet2.xml': sheetXml(rows),
    'xl/sharedStrings.xml': `<sst ${main}>${strings.join('')}</sst>`,
    'xl/styles.xml': styles,
  };
  const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n';
  const files = Object.entries(parts).map(([path, xml]) => [path, Buffer.from(declaration + xml)]);
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 1 }));
}
