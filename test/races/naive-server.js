// Sells as a first attempt would: it reads the stock, and then writes what is left. It takes one claim at a time, so
// it is right on one process, and only a race between two can catch it.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { readDatabaseAddress } from '../../dist/app/config/config.js';
import { openDatabase } from '../../dist/database/open-database.js';
import { statement } from '../../dist/database/statement.js';
import { selectNumber } from '../../dist/database/table.js';

const [databaseUrl, port] = process.argv.slice(2);
const database = await openDatabase(readDatabaseAddress({ databaseUrl }), { readOnly: false });
const writingTheOrderMs = 50;

async function claim(response) {
  const [stock] = await database.query('read', selectNumber('SELECT stock FROM naive_sale'));
  if (stock === 0) return response.writeHead(409).end('{"code":"sold_out"}');
  await sleep(writingTheOrderMs);
  await database.query('write', statement('UPDATE naive_sale SET stock = ?', stock - 1));
  response.writeHead(201).end('{}');
}

let line = Promise.resolve();
createServer((request, response) => {
  if (request.url === '/readyz') response.end();
  else line = line.then(() => claim(response));
}).listen(Number(port), '127.0.0.1');
