import { z } from 'zod';
import { name } from './values.js';

/** Starts the id of every rehearsal's copy and of no other campaign, so each of its rows tells what it is. */
export const rehearsalPrefix = '_rehearsal_';

export const isRehearsal = (campaignId: string): boolean => campaignId.startsWith(rehearsalPrefix);

export const newRehearsal = z.strictObject({ campaignId: name.describe('The campaign to copy. It is only read.') });
