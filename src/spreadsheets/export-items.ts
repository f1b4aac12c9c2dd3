import type { Ledger } from '../ledger/ledger.js';
import type { ItemView } from '../protocol/campaigns.js';
import { toDecimal } from '../protocol/minor-units.js';
import { Refusal } from '../protocol/problems.js';
import { noCampaign } from '../rules/decide.js';
import { type Column, type CsvPiece, textCell, writeCsv } from './write-csv.js';

/** It has only what an import reads. A count such as `available` would leave the column of stock in doubt. */
export async function exportItems(ledger: Ledger, campaignId: string): Promise<AsyncGenerator<CsvPiece> | Refusal> {
  const campaign = await ledger.find.campaign(campaignId);
  if (!campaign) return noCampaign;
  if (!('items' in campaign)) return new Refusal('invalid_request', `A ${campaign.kind} has no items.`);
  const { items, currency } = campaign;
  const columns: Column<ItemView>[] = [
    ['sku', ({ sku }) => textCell(sku)],
    ['title', ({ title }) => textCell(title)],
    ['price', ({ price }) => toDecimal(price, currency)],
    ['listPrice', ({ listPrice }) => (listPrice === null ? '' : toDecimal(listPrice, currency))],
    ['currency', () => currency],
    ['stock', ({ stock }) => stock],
    ['perBuyerLimit', ({ perBuyerLimit }) => perBuyerLimit ?? ''],
    ['imageUrl', ({ imageUrl }) => textCell(imageUrl)],
  ];
  return writeCsv(columns, [items]);
}
