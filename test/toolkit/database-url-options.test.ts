import { expect, test } from 'vitest';
import { checkSetting } from '../../src/app/config/config.js';
import { connect } from '../../src/app/start/connect.js';

const file = import.meta.filename;

test.for([
  ['mysql', 'useSSL=true', 'The option useSSL is not known. Use only ssl-mode,'],
  ['mysql', 'sslmode=require', 'The option sslmode is not known'],
  ['mysql', 'constructor=1', 'The option constructor is not known'],
  ['mysql', 'ssl-mode=hunter2', 'ssl-mode must be DISABLED or PREFERRED or REQUIRED'],
  ['mysql', 'ssl-mode=REQUIRED&ssl-mode=DISABLED', 'ssl-mode is given twice'],
  ['mysql', 'ssl-mode=VERIFY_CA', 'needs ssl-ca'],
  ['mysql', `ssl-mode=PREFERRED&ssl-ca=${file}`, 'does not go with ssl-ca'],
  ['mysql', 'ssl-mode=REQUIRED&ssl=false', 'does not go with ssl-mode'],
  ['mysql', 'ssl-ca=/hunter2.pem', 'ssl-ca must be the path of a PEM file'],
  ['mysql', 'ssl={"rejectUnauthorised":true,"passphrase":"hunter2"}', 'ssl must be true, false, or a JSON object'],
  ['mysql', 'ssl=', 'ssl must be true, false'],
  ['mysql', 'charset=gbk', 'charset must be utf8mb4'],
  ['postgres', 'ssl-mode=require', 'The option ssl-mode is not known. Use only sslmode,'],
  ['postgres', 'currentSchema=sales', 'The option currentSchema is not known'],
  ['postgres', 'sslmode=', 'sslmode must be disable or'],
  ['postgres', 'sslmode=require&sslmode=disable', 'sslmode is given twice'],
  ['postgres', 'ssl=true&sslmode=disable', 'does not go with'],
  ['postgres', 'sslrootcert=/hunter2.pem', 'sslrootcert must be system, or the path of a PEM file'],
] as const)('%s://…?%s is refused before any connection, and no value is shown', async ([engine, query, cause]) => {
  const url = `${engine}://shop:hunter2@127.0.0.1:1/shop?${query}`;
  const { message } = await connect({ engine, url }, { readOnly: false }).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain('hunter2');
});

test.for([
  ['databaseUrl', 'postgres://shop:12?hunter2@db/shop'],
  ['amqpUrl', 'amqp://broker?ssl=true'],
  ['amqpUrl', 'amqps://broker?cacertfile=ca.pem'],
  ['amqpUrl', 'amqp://broker?heartbeat=often'],
] as const)('%s cannot be %s', ([name, url]) => {
  expect(() => checkSetting(name, url, 'It')).toThrow('It must be');
});

test("RabbitMQ's URL keeps the options that its library reads", () => {
  const url = 'amqps://broker/shop?heartbeat=10&frameMax=131072';
  expect(checkSetting('amqpUrl', url, 'It')).toBe(url);
});
