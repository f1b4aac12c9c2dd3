// The Java of docs/integrating-a-shop.md: a class, and then statements that use it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../cli/scratch.js';
import { projectRoot, runScript } from '../../cli/shell.js';
import { subscribe, useReceivers } from '../../notifications/receivers.js';
import { flashSale } from '../../support/campaigns.js';
import { useOnrush } from '../../support/running-onrush.js';
import { apiKey, buyerSecret } from '../../support/servers/onrush.js';
import { skipWithoutPackage } from '../../support/skip-without-package.js';

skipWithoutPackage('default-jdk-headless');

const { shop, servers } = useOnrush();
const startReceiver = useReceivers();

const guide = readFileSync(join(projectRoot, 'docs/integrating-a-shop.md'), 'utf8');
const [ownClass, claim, pay] = [...guide.matchAll(/^```java\n(.*?)^```/gms)].map(([, code]) => code);

/** Runs the statements with these variables in scope, and gives what they print. */
async function run(statements: string, variables: Record<string, string | number>): Promise<string> {
  const folder = scratchFolder();
  const declarations = Object.entries(variables).map(
    ([name, value]) => `var ${name} = ${typeof value === 'number' ? `${value}L` : JSON.stringify(value)};`,
  );
  const main = `import java.net.URI; import java.net.http.*;
    class Main { public static void main(String[] args) throws Exception { ${declarations.join('')}\n${statements} } }`;
  writeFileSync(join(folder, 'Onrush.java'), ownClass);
  writeFileSync(join(folder, 'Main.java'), main);
  return (await runScript('javac -encoding UTF-8 --release 11 *.java; java -cp . Main', folder)).stdout;
}

test("the guide's Java signs a token, claims, and reports a payment with its charge", async () => {
  const [buyerId, reference, onrushUrl] = ['张"三\\', 'wx"1\\', servers[0].url];
  const sale = await shop.create(flashSale({ id: 'tea', sku: 'tin', price: 8800 }));
  await run(claim, { onrushUrl, buyerSecret, buyerId, key: '6f1c' });
  const [order] = await shop.list('/v1/orders', { campaignId: sale.id });
  expect(order).toMatchObject({ buyerId, state: 'held' });

  const payment = { onrushUrl, apiKey, orderId: order.id, reference, amount: 8800, charged: 7800 };
  await run(pay, payment);
  expect(await shop.order(order)).toMatchObject({ state: 'paid', reference, amount: 8800, charged: 7800 });
  await expect(run(pay, { ...payment, amount: 7800 })).rejects.toThrow('amount_mismatch');
});

test("the guide's Java takes a real webhook as genuine, and not a changed one", async () => {
  const receiver = await startReceiver();
  const { secret, hold } = await subscribe(shop, { url: receiver.url });
  await receiver.untilTaken(await hold());
  const [{ headers, body }] = receiver.calls;
  const [id, timestamp, signatures] = ['id', 'timestamp', 'signature'].map((name) => headers[`webhook-${name}`]);
  const check = `for (String text : new String[] { body, body + " " })
    System.out.println(Onrush.isGenuine(secret, id, timestamp, signatures, text.getBytes("UTF-8")));`;
  expect(await run(check, { secret, id, timestamp, signatures, body })).toBe('true\nfalse\n');
});
