import type { Client } from '../client/client.js';
import { createClient } from '../client/node.js';
import { unwrap } from '../client/result.js';
import { limits } from '../protocol/limits.js';
import { type Report, reportOn } from './report.js';
import { defaultThreads, type Progress, playCrowd } from './threads.js';

export interface Plan {
  url: string;
  apiKey: string;
  /** Not called for a campaign that only the shop may claim in. */
  readBuyerSecret(): string;
  campaignId: string;
  buyers: number;
  connections: number;
  threads: number | undefined;
  /** Ends the rehearsal early. The copy is still removed, and then the signal's reason is thrown. */
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  onWarning(message: string): void;
}

const renewEveryMs = (limits.rehearsalLeaseSeconds * 1000) / 6;

/** An audit and a removal take longer the more orders there are. */
const slowCallMs = limits.requestSeconds * 1000;

async function removeCopy(shop: Client, id: string, { onWarning }: Plan): Promise<void> {
  try {
    unwrap(await shop.removeRehearsal(id, { timeoutMs: slowCallMs }));
  } catch (error) {
    onWarning(`The copy ${id} could not be removed now, and the server will do it. ${(error as Error).message}`);
  }
}

/** Sends the buyers against a throwaway copy of the campaign, audits the copy, and removes it whatever happens. */
export async function rehearse(plan: Plan): Promise<Report> {
  const { url, apiKey, campaignId, buyers, connections, threads = defaultThreads(buyers) } = plan;
  const shop = createClient({ url, token: apiKey });
  const original = unwrap(await shop.getCampaign(campaignId, { signal: plan.signal, retries: 1 }));
  const credentials = original.shopOnly ? { apiKey } : { buyerSecret: plan.readBuyerSecret() };
  // With no signal: a copy that has been made must be heard of, to be removed.
  const copy = unwrap(await shop.createRehearsal({ campaignId }));

  const ended = new AbortController();
  const signal = AbortSignal.any([plan.signal, ended.signal]);
  const renew = async () => unwrap(await shop.renewRehearsal(copy.id, { signal }));
  const renewing = setInterval(() => renew().catch((error) => ended.abort(error)), renewEveryMs);
  try {
    const played = await playCrowd({ url, copy, credentials, buyers, connections }, threads, signal, plan.onProgress);
    const audit = unwrap(await shop.audit({ campaignId: copy.id }, { signal, timeoutMs: slowCallMs }));
    return reportOn({ ...played, original, copy: await renew(), audit });
  } finally {
    clearInterval(renewing);
    ended.abort();
    await removeCopy(shop, copy.id, plan);
  }
}
