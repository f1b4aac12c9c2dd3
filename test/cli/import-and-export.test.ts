import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { eventually } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';
import { runOnrush } from '../support/servers/onrush.js';
import { workbook } from '../support/workbook.js';
import { scratchFolder } from './scratch.js';

const { shop, anonymous, database } = useOnrush();

const onrush = (...args) => runOnrush(args, { databaseUrl: database.url });

function fileWith(text) {
  const path = `${scratchFolder()}/file.csv`;
  writeFileSync(path, text);
  return path;
}

test('an audience goes in and out, and a file with faults leaves it as it was', async () => {
  const imported = await onrush('audiences', 'import', 'vip', fileWith('007\nann\nann'));
  expect(imported).toMatchObject({ code: 0, stdout: expect.stringContaining('Buyers now in vip: 2.') });
  const refused = await onrush('audiences', 'import', 'vip', fileWith('1.2E+17\nbob\n#N/A'));
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/Line 1, column A.*\nLine 3, column A/) });
  expect((await onrush('audiences', 'export', 'vip')).stdout).toContain('buyerId\r\n"\t007"\r\nann\r\n');
}, 150_000);

test('a command says which columns it read, and takes the choices that a refusal asks for', async () => {
  const sale = await shop.create(flashSale());
  const file = fileWith(Buffer.from('sku,name,price,Flash price,stock\n42,Müsli,14,9,5', 'latin1'));
  const refused = await onrush('items', 'import', sale.id, file);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('C "price" and D "Flash price"') });
  const { stdout } = await onrush(
    'items',
    'import',
    sale.id,
    file,
    '--price-column',
    'D',
    '--encoding',
    'windows-1252',
  );
  expect(stdout).toMatch(/Encoding: windows-1252.*price from D "Flash price".*passed over: C "price"/s);
  expect(await shop.campaign(sale)).toMatchObject({ items: [{ title: 'Müsli', price: 900 }] });

  const filtered = fileWith(workbook([['Gold'], [1], [2], [3]], { hiddenLines: [3] }));
  const ids = await onrush('audiences', 'import', 'gold', filtered, '--first-row', 'heading', '--hidden-rows', 'skip');
  expect(ids.stdout).toMatch(/Rows passed over: 1.*The first: "1", "3"/s);
}, 150_000);

test('imported items reach a running storefront, and their orders are exported', async () => {
  const sale = await shop.create(flashSale());
  const view = () => anonymous.read(`/v1/storefront/${sale.id}`);
  await eventually(view, { items: [{ price: 9900 }] });
  const { stdout } = await onrush('items', 'import', sale.id, fileWith('sku;price;stock\n42;9,90;3'), '--json');
  expect(JSON.parse(stdout).items).toMatchObject([{ price: 990, change: 'changed' }]);
  await eventually(view, { items: [{ price: 990 }] });

  await shop.win(sale, { buyerId: 'ann' });
  await shop.win(sale, { buyerId: 'bob' });
  const output = fileWith('');
  const exported = await onrush('export', 'orders', '--buyer', 'ann', '--time-zone', 'Asia/Tokyo', '-o', output);
  expect(exported).toMatchObject({ code: 0, stdout: `Rows written to ${output}: 1.\n` });
  expect(readFileSync(output, 'utf8')).toMatch(/createdAt \(Asia\/Tokyo\).*\r\n.*,ann,42,1,9\.90,CNY,held,/);
}, 150_000);

test('a picture that is not read is told, and items and blocks are exported', async () => {
  const sale = await shop.create(flashSale());
  const file = fileWith('sku,price,stock,Most,图片\n42,9,3,2,shoe.jpg');
  const { stdout } = await onrush('items', 'import', sale.id, file, '--per-buyer-limit-column', 'Most');
  expect(stdout).toMatch(/Not read: Line 2, column E.*URL/);
  expect((await onrush('items', 'export', sale.id)).stdout).toContain('imageUrl\r\n42,,9.00,,CNY,3,2,\r\n');
  await shop.put('/v1/buyers/mallory/block', { reason: 'Resells' });
  expect((await onrush('export', 'blocks')).stdout).toContain('(UTC)\r\nmallory,Resells,');
}, 150_000);

test('entries are exported', async () => {
  const sale = await shop.create(flashSale({ stock: 1, waitingList: true }));
  for (const buyerId of ['ann', 'bob']) await shop.join(sale, { buyerId });
  const { stdout } = await onrush('export', 'entries', '--campaign', sale.id, '--state', 'waiting');
  expect(stdout.trim().split('\r\n').slice(1)).toEqual([expect.stringMatching(/,bob,.*waiting/)]);
});
