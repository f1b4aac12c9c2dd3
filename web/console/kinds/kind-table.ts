import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Campaign } from '../../../src/client/browser.js';
import type { Kind } from './kind.js';

type KindOf = (name: Campaign['kind']) => Kind;

/** For the parts that kinds are made of. To import the table that they end up in would make a circle. */
export const KindTable = createContext<KindOf | undefined>(undefined);

export const useKindOf = (): KindOf => useContext(KindTable) as KindOf;
