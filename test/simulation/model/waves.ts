import { isDeepStrictEqual } from 'node:util';
import type { NewWave } from '../../../src/protocol/waves.js';
import type { Campaign, Wave } from './records.js';

const unfinished = ({ waves, voided, settings, world: { now } }: Campaign): Wave[] =>
  voided || now >= settings.endsAt ? [] : waves.filter(({ endsAt }) => now < endsAt);

export const presentWave = (campaign: Campaign): Wave | undefined =>
  unfinished(campaign).find(({ startsAt }) => startsAt <= campaign.world.now);

export const laterWaves = (campaign: Campaign): Wave[] =>
  unfinished(campaign).filter(({ startsAt }) => startsAt > campaign.world.now);

export const sells = ({ items }: Wave, sku: string | undefined): boolean =>
  sku === undefined || items === null || items.some((entry) => entry.sku === sku);

/** The wave with this id and those that have started after it. With no id, all that have started. */
export const startedSince = ({ waves }: Campaign, id: string | undefined): Wave[] =>
  waves.slice(id === undefined ? 0 : waves.findIndex((wave) => wave.id === id)).filter(({ started }) => started);

export const pricesIn = (waves: Wave[]): { price: number }[] =>
  waves.flatMap(({ items }) => (items ?? []).flatMap(({ price }) => (price === null ? [] : { price })));

/** The list that a request asks for. A new wave's id is `drawn`, unless the request gives one. */
export function wavesAskedFor(asked: NewWave[], stored: Wave[], drawn: { id: string }[] | undefined): Wave[] {
  const unnamed = stored.filter(({ id }) => asked.every((wave) => wave.id !== id));
  return asked
    .toSorted((one, other) => one.startsAt - other.startsAt)
    .map(({ id: named, startsAt, endsAt, audienceId = null, perBuyerLimit = null, items }, place) => {
      const id =
        named ?? unnamed.find((wave) => wave.startsAt === startsAt)?.id ?? drawn?.[place]?.id ?? `new ${place}`;
      return {
        ...{ id, startsAt, endsAt, audienceId, perBuyerLimit },
        items: items?.map(({ sku, release, price }) => ({ sku, release: release ?? 0, price: price ?? null })) ?? null,
        started: stored.some((wave) => wave.id === id && wave.started),
      };
    });
}

export const fitWindow = ({ waves, settings }: Pick<Campaign, 'waves' | 'settings'>): boolean =>
  waves.every(({ startsAt, endsAt }) => settings.startsAt <= startsAt && endsAt <= settings.endsAt);

const allDiffer = (names: string[]): boolean => new Set(names).size === names.length;

export const areWellFormed = ({ waves, items }: Pick<Campaign, 'waves' | 'items'>): boolean =>
  allDiffer(waves.map(({ id }) => id)) &&
  waves.every((wave, place) => {
    const skus = wave.items?.map(({ sku }) => sku);
    const namesItems = !skus || (allDiffer(skus) && skus.every((sku) => items.some((item) => item.sku === sku)));
    const follows = wave.startsAt >= (waves[place - 1]?.endsAt ?? -Infinity);
    return wave.startsAt < wave.endsAt && follows && namesItems && (wave.started || skus?.length !== 0);
  });

/** A wave that has started stays as it is, but for its end while that has not come. */
export const keepsStarted = ({ waves: stored, world }: Campaign, waves: Wave[]): boolean =>
  stored.every((old) => {
    const wave = waves.find(({ id }) => id === old.id);
    return !old.started || isDeepStrictEqual(wave, world.now < old.endsAt ? { ...old, endsAt: wave?.endsAt } : old);
  });
