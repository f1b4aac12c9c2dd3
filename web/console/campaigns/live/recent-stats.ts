import type { CampaignStats, Result } from '../../../../src/client/browser.js';
import { onrush, useRead } from '../../api.js';
import { recentSeconds } from './curves.js';

let serverAheadMs = 0;

export async function readRecentStats(id: string): Promise<Result<CampaignStats>> {
  const from = new Date(Date.now() + serverAheadMs - recentSeconds * 1000).toISOString();
  const answer = await onrush.getCampaignStats(id, { from });
  if (answer.ok) serverAheadMs = Date.parse(answer.data.serverTime) - Date.now();
  return answer;
}

export const useRecentStats = (id: string, everyMs: number) =>
  useRead(['stats', id], () => readRecentStats(id), everyMs);
