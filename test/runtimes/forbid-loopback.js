// Given to `node --import`. Every list of blocked addresses then has loopback on it, where a test can have a receiver.
import { BlockList } from 'node:net';

const { check } = BlockList.prototype;

BlockList.prototype.check = function (address, family) {
  return address === '127.0.0.1' || check.call(this, address, family);
};
