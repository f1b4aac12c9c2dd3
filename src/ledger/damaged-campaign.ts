import type { Table } from '../database/table.js';
import type { Campaign } from '../rules/campaigns/campaign.js';
import { kindOf } from '../rules/kinds.js';

export class DamagedCampaign extends Error {
  override readonly name = 'DamagedCampaign';

  constructor(id: string) {
    super(`The stored terms of campaign ${id} are damaged`);
  }
}

/** Whoever reads several campaigns must set these apart. */
export const isDamaged = (campaign: Campaign): boolean =>
  !kindOf(campaign) || typeof campaign.terms?.currency !== 'string';

/** Terms that are no JSON are read as null, so that they do not fail a statement that reads other campaigns too. */
export function toleratingDamage(table: Table<Campaign>): Table<Campaign> {
  const place = table.columns.findIndex(({ field }) => field === 'terms');
  function decode(cells: unknown[]): Campaign {
    try {
      return table.decode(cells);
    } catch {
      return table.decode(cells.with(place, null));
    }
  }
  return { ...table, decode };
}
