import type { AudienceFileChoices, ItemFileChoices } from '../../src/protocol/imports.js';
import { readBuyerIds } from '../../src/spreadsheets/reading/buyer-ids.js';
import { chunksOf } from '../../src/spreadsheets/reading/chunks.js';
import { Unreadable } from '../../src/spreadsheets/reading/faults.js';
import { readItemRows } from '../../src/spreadsheets/reading/item-rows.js';
import { withScratchFile } from '../../src/spreadsheets/scratch-file.js';

// The readers, without the thread that each upload starts.

type Content = string | Buffer;

/** Gives what was read, or else the faults, or else the code of the refusal. */
const reading = (content: Content, read: (fd: number) => Promise<unknown>) =>
  withScratchFile(async (file) => {
    await file.writeFile(content);
    return read(file.fd).catch((error) => {
      if (!(error instanceof Unreadable)) throw error;
      return error.refusal.particulars?.errors ?? error.refusal.code;
    });
  });

export const itemsIn = (content: Content, currency = 'CNY', choices: ItemFileChoices = {}) =>
  reading(content, async (fd) => (await readItemRows(fd, { currency, ...choices })).rows.map(({ item }) => item));

export const itemSourceOf = (content: Content) =>
  reading(content, async (fd) => (await readItemRows(fd, { currency: 'CNY' })).source);

export const idsIn = (content: Content, choices: AudienceFileChoices = {}) =>
  reading(content, (fd) =>
    withScratchFile(async (ids) => {
      await readBuyerIds(fd, { ...choices, idsFd: ids.fd });
      return Buffer.concat([...chunksOf(ids.fd)])
        .toString()
        .split('\n')
        .slice(0, -1);
    }),
  );
