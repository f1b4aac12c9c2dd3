import type { Campaign, Client } from '../../../../src/client/browser.js';
import type { Edit, Schedule } from '../../kinds/kind.js';
import { type KindName, kindOf } from '../../kinds/kinds.js';
import type { Reader } from '../../ui/reader.js';
import { readAudience } from './audience-rule.js';

export type NewCampaign = Parameters<Client['createCampaign']>[0];

type Captcha = NonNullable<Campaign['protection']>['captcha'];

function readProtection(read: Reader): Edit['protection'] {
  const captcha = read.text('protection.captcha') as Captcha;
  const pass = read.isOn('protection.pass');
  const admitPerSecond = read.optional('protection.waitingRoom.admitPerSecond', read.integer);
  if (captcha === 'none' && !pass && admitPerSecond === null) return null;
  return { captcha, pass, waitingRoom: admitPerSecond === null ? null : { admitPerSecond } };
}

/** All that an edit may change, but for the times. */
export function readSettings(read: Reader, kind: KindName): Edit {
  return {
    title: read.text('title'),
    description: read.optional('description', read.text),
    imageUrl: read.optional('imageUrl', read.text),
    checkoutUrl: read.optional('checkoutUrl', read.text),
    listed: read.isOn('listed'),
    shopOnly: read.isOn('shopOnly'),
    audience: readAudience(read),
    protection: readProtection(read),
    ...kindOf(kind).form.readSettings?.(read),
  };
}

/** All but the id and the times. */
export const readNewCampaign = (read: Reader, kind: KindName): NewCampaign =>
  ({
    kind,
    currency: read.text('currency'),
    ...readSettings(read, kind),
    ...kindOf(kind).form.readTerms(read),
  }) as NewCampaign;

export const readTimes = (read: Reader, kind: KindName, source: Campaign | undefined): Schedule =>
  kindOf(kind).form.waves?.readSchedule(read, source) ?? {
    startsAt: read.instant('startsAt'),
    endsAt: read.instant('endsAt'),
  };
