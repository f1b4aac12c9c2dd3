// These functions only classify text. Nothing here looks a name up or connects.
import { expect, test } from 'vitest';
import { namesForbiddenAddress, refusalOfAddresses } from '../../src/notifications/webhooks/forbidden-addresses.js';

const forbidden = [
  '169.254.0.1',
  '169.254.255.255',
  '::ffff:169.254.0.1',
  '64:ff9b::a9fe:1',
  'fe80::1',
  'febf::1',
  '100.100.100.200',
  'fd00:ec2::254',
];
const allowed = ['127.0.0.1', '10.0.0.1', '192.168.1.1', '169.253.255.255', '169.255.0.0', '::1', 'fd00::1'];

const urlOf = (address) => `http://${address.includes(':') ? `[${address}]` : address}/hook`;

test.each(forbidden)('%s is refused in a URL, and as any one of the addresses of a name', (address) => {
  expect(namesForbiddenAddress(urlOf(address))).toBe(true);
  expect(refusalOfAddresses('shop.test', [{ address: '10.0.0.1' }, { address }]).message).toMatch(
    /^shop\.test resolves to a link-local/,
  );
});

test.each(allowed)('%s is allowed', (address) => {
  expect(namesForbiddenAddress(urlOf(address))).toBe(false);
  expect(refusalOfAddresses('shop.test', [{ address }])).toBeUndefined();
});

test.each(['2851995649', '0xa9fe0001', '0251.0376.0.1', '169.254.1', '169.254.0.1.'])(
  'the spelling %s does not hide a link-local address',
  (host) => expect(namesForbiddenAddress(urlOf(host))).toBe(true),
);

test('a zone does not hide a link-local address', () => {
  expect(refusalOfAddresses('shop.test', [{ address: 'fe80::1%eth0' }])).toBeInstanceOf(Error);
});
