import { useEffect, useState } from 'preact/hooks';
import type { Team } from '../../../../src/client/browser.js';
import type { PageState } from '../../page-state.js';
import { pickedFrom } from './deal.js';
import type { Sale } from './sale.js';
import { shelfOf } from './shelf.js';

/** One who joins a team passes over a wave for members if they are not one. A quote at another price tells of that. */
export function useBarredWaves(page: PageState<Sale>, team: Team | undefined, sku: string | undefined): string[] {
  const { campaign, client, login } = page;
  const [barred, setBarred] = useState<string[]>([]);
  const item = team && pickedFrom(shelfOf(page, team, barred), sku);
  const waveId = item?.when === 'now' && item.wave?.membersOnly ? item.wave.id : undefined;
  useEffect(() => {
    if (!item || !waveId || login !== 'valid' || barred.includes(waveId)) return;
    client.quote(campaign.id, { sku: item.sku, teamId: team?.id }).then(
      (quote) => quote.ok && quote.data.originalAmount !== item.price && setBarred((known) => [...known, waveId]),
      // The claim names its amount, so a wrong guess is put right there.
      () => {},
    );
  }, [item?.sku, waveId]);
  return barred;
}
