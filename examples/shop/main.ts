import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { addSamples } from './samples.js';
import { startShop } from './start-shop.js';

const { env } = process;
const dataDir = env.ONRUSH_DATA_DIR ?? 'onrush-data';
const secretsPath = join(dataDir, 'secrets.env');
if (existsSync(secretsPath)) process.loadEnvFile(secretsPath);

try {
  const {
    ONRUSH_URL: onrushUrl = 'http://127.0.0.1:7800',
    ONRUSH_API_KEY: apiKey,
    ONRUSH_BUYER_SECRET: buyerSecret,
  } = env;
  if (!apiKey || !buyerSecret)
    throw new Error(`Start Onrush first, which writes ${secretsPath}, or set ONRUSH_API_KEY and ONRUSH_BUYER_SECRET.`);
  const shop = await startShop({
    onrushUrl,
    apiKey,
    buyerSecret,
    databasePath: env.SHOP_DATABASE ?? join(dataDir, 'example-shop.db'),
    port: Number(env.SHOP_PORT ?? 7801),
    publicUrl: env.SHOP_URL,
    onError: console.error,
  });
  await addSamples(shop.shop.onrush, `${shop.url}/checkout`).catch(async (error) => {
    await shop.stop();
    throw error;
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, shop.stop);
  console.log(`The example shop is open at ${shop.url}`);
} catch (error) {
  console.error(`The example shop cannot start. ${(error as Error).message}`);
  process.exitCode = 1;
}
