import { typed } from '../../database/table.js';
import { defaultSettings, type SettingsEdit } from '../../protocol/settings.js';
import { defineLookup, defineRecord } from '../records/record-type.js';
import type { Records } from '../records/records.js';

// A claim brings the kill switch along as a fact. Units that are handed out with no request must look it up.

const settings = defineLookup(
  defineRecord(
    'onrush_settings',
    { id: 'integer', body: typed<SettingsEdit>('json') },
    { key: ['id'], campaign: 'id' },
  ),
  { by: ['id'] },
);

export const askForKillSwitch = (records: Pick<Records, 'ask'>): void => records.ask(settings, { id: 1 });

export const areClaimsEnabled = (records: Records): boolean =>
  records.find(settings, { id: 1 })[0]?.body.claimsEnabled ?? defaultSettings.claimsEnabled;
