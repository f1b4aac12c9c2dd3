import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { workbook } from '../support/workbook.js';
import { button, expectAccessible, phone, shows } from './browser.js';
import { chooseFile, field, fill, row, useConsole } from './console-visits.js';

const { shop, visit } = useConsole();

const shownIn = (select) => select.locator('option:checked').textContent();

test('a column in doubt is picked, and the import reads what the preview did', async () => {
  const sale = await shop.create(flashSale());
  const page = await visit(`campaigns/${sale.id}`);
  await button(page, 'Import items').click();
  const dialog = page.getByRole('dialog');
  await chooseFile(page, 'items.csv', iconv.encode('商品编码,秒杀价,库存,秒杀数量,<b>备注</b>\n42,59,5000,50,', 'gbk'));
  await shows(page, 'Stock: which column is it? It could be: C · 库存, D · 秒杀数量.');
  expect(await button(page, 'Import').isDisabled()).toBe(true);
  expect(await shownIn(field(dialog, 'Price'))).toBe('Auto: B · 秒杀价');
  expect(await shownIn(field(dialog, 'Encoding'))).toContain('Auto: GBK');
  await expectAccessible(page);

  await fill(dialog, { Stock: { option: 'D' } });
  await row(dialog, '59.00').getByText('50', { exact: true }).waitFor();
  await shows(page, 'C · 库存, E · <b>备注</b>');
  await button(page, 'Import').click();
  await shows(page, 'Imported.');
  expect((await shop.campaign(sale)).items).toMatchObject([{ price: 5900, stock: 50 }]);
});

test('on a phone and in Chinese, the encoding, the first row and the hidden rows are chosen', async () => {
  const page = await visit('audiences', { ...phone, locale: 'zh-CN' });
  await button(page, '导入人群').click();
  await fill(page, { 人群编号: 'gold' });
  await chooseFile(page, 'ids.csv', iconv.encode('id\nMüller', 'windows-1252'));
  await fill(page, { 文字编码: { option: 'windows-1252' } });
  await shows(page, /^Müller$/);

  await chooseFile(page, 'ids.xlsx', workbook([['Gold'], [1], [2], [3]], { hiddenLines: [3] }));
  await shows(page, '“Gold”是表头还是编号？');
  await fill(page, { 第一行: { option: 'heading' } });
  await shows(page, '有 1 行被隐藏');
  await expectAccessible(page);
  await fill(page, { 隐藏的行: { option: 'skip' } });
  await button(page, '导入').click();
  await shows(page, '已导入 2 位买家。');
});
