import type { Ledger } from '../ledger/ledger.js';
import type { FileItems, ItemImport } from '../protocol/imports.js';
import { limits } from '../protocol/limits.js';
import { Refusal } from '../protocol/problems.js';
import { mergeItems } from '../rules/campaigns/merge-items.js';
import { noCampaign } from '../rules/decide.js';
import { readUpload, type Upload } from './read-upload.js';

const readRows = (upload: Upload, currency: string) =>
  readUpload(upload, limits.itemFileBytes, 'readItemRows', { currency });

export async function readItems(upload: Upload, currency: string): Promise<FileItems | Refusal> {
  const rows = await readRows(upload, currency);
  if (rows instanceof Refusal) return rows;
  return { items: rows.map(({ item }) => ({ ...item, title: item.title ?? null, listPrice: item.listPrice ?? null })) };
}

export async function importItems(
  ledger: Ledger,
  campaignId: string,
  upload: Upload,
  options: { preview?: boolean; expectedVersion: number | undefined },
): Promise<ItemImport | Refusal> {
  const campaign = await ledger.find.campaign(campaignId);
  if (!campaign) return noCampaign;
  const rows = await readRows(upload, campaign.currency);
  return rows instanceof Refusal ? rows : ledger.lanes.submit(mergeItems, campaignId, { ...options, rows });
}
