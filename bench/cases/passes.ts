import { Passes } from '../../src/admission/passes.js';
import { deriveFrom } from '../../src/database/salt.js';
import { Signer } from '../../src/toolkit/signer.js';
import { winningClaims } from '../flash-sale.js';
import { post } from '../load/requests.js';
import { shareOfFlashSale } from '../shares.js';
import { createFlashSale } from '../shop.js';
import type { Workload } from '../trial.js';

// The passes are signed here, as asking for them all would take a good part of their minute.
const workload: Workload = async (run) => {
  const { url, campaignId, buyers, database } = run;
  await createFlashSale(url, campaignId, { protection: { pass: true } });
  const issuer = new Passes(new Signer(deriveFrom(String(await database?.readSalt()))('passes')));
  const requests = buyers.map(({ id, token }) => post(issuer.issue(campaignId, id, Date.now()).path, token, {}));
  return { ...winningClaims({ ...run, buyers: [] }), requests };
};

export const passes = shareOfFlashSale({ title: "Wins at a pass's path", workload }, 85);
