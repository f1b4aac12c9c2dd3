// Given to `node --import`. On every thread but the main one, a text then always gets the same picture.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { isMainThread } from 'node:worker_threads';

if (!isMainThread) {
  crypto.randomInt = (bound) => bound >> 1;
  syncBuiltinESMExports();
}
