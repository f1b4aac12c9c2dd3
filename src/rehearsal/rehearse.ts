import { createSigner } from 'fast-jwt';
import type { Client } from '../client/client.js';
import { createClient } from '../client/node.js';
import { unwrap } from '../client/result.js';
import type { CampaignView } from '../protocol/campaigns.js';
import { limits } from '../protocol/limits.js';
import type { Stage } from './buyer.js';
import { Connections } from './connections.js';
import { sendCrowd } from './crowd.js';
import { type Report, type Run, reportOn } from './report.js';
import { Tally } from './tally.js';

export interface Plan {
  url: string;
  apiKey: string;
  /** Not called for a campaign that only the shop may claim in. */
  readBuyerSecret(): string;
  campaignId: string;
  buyers: number;
  connections: number;
  /** Ends the rehearsal early. The copy is still removed, and then the signal's reason is thrown. */
  signal: AbortSignal;
  onProgress(done: number, won: number): void;
  onWarning(message: string): void;
}

const renewEveryMs = (limits.rehearsalLeaseSeconds * 1000) / 6;
const progressEveryMs = 100;

/** An audit and a removal take longer the more orders there are. */
const slowCallMs = limits.requestSeconds * 1000;

function tokensFor(original: CampaignView, plan: Plan): Stage['tokenFor'] {
  if (original.shopOnly) return () => plan.apiKey;
  const sign = createSigner({ key: plan.readBuyerSecret(), algorithm: 'HS256', expiresIn: 3_600_000 });
  return (sub) => sign({ sub });
}

async function timeCrowd(stage: Stage, plan: Plan): Promise<Pick<Run, 'startedAtMs' | 'endedAtMs' | 'generatorLoad'>> {
  const showProgress = (): void => plan.onProgress(stage.tally.done, stage.tally.won);
  const progress = setInterval(showProgress, progressEveryMs);
  const cpuBefore = process.cpuUsage();
  const startedAtMs = performance.now();
  await sendCrowd(stage, plan.buyers).finally(() => clearInterval(progress));
  const endedAtMs = performance.now();
  const { user, system } = process.cpuUsage(cpuBefore);
  showProgress();
  return { startedAtMs, endedAtMs, generatorLoad: (user + system) / 1000 / (endedAtMs - startedAtMs) };
}

async function removeCopy(shop: Client, id: string, { onWarning }: Plan): Promise<void> {
  try {
    unwrap(await shop.removeRehearsal(id, { timeoutMs: slowCallMs }));
  } catch (error) {
    onWarning(`The copy ${id} could not be removed now, and the server will do it. ${(error as Error).message}`);
  }
}

/** Sends the buyers against a throwaway copy of the campaign, audits the copy, and removes it whatever happens. */
export async function rehearse(plan: Plan): Promise<Report> {
  const { url, campaignId } = plan;
  const shop = createClient({ url, token: plan.apiKey });
  const original = unwrap(await shop.getCampaign(campaignId, { signal: plan.signal, retries: 1 }));
  const tokenFor = tokensFor(original, plan);
  // With no signal: a copy that has been made must be heard of, to be removed.
  const copy = unwrap(await shop.createRehearsal({ campaignId }));

  const ended = new AbortController();
  const signal = AbortSignal.any([plan.signal, ended.signal]);
  const renew = async () => unwrap(await shop.renewRehearsal(copy.id, { signal }));
  const renewing = setInterval(() => renew().catch((error) => ended.abort(error)), renewEveryMs);
  const count = Math.min(plan.connections, plan.buyers);
  const stage = { copy, connections: new Connections(url, count), tally: new Tally(), tokenFor, stopping: signal };
  try {
    const timing = await timeCrowd(stage, plan);
    const audit = unwrap(await shop.audit({ campaignId: copy.id }, { signal, timeoutMs: slowCallMs }));
    return reportOn({ ...timing, original, copy: await renew(), connections: count, tally: stage.tally, audit });
  } finally {
    clearInterval(renewing);
    ended.abort();
    await stage.connections.close();
    await removeCopy(shop, copy.id, plan);
  }
}
