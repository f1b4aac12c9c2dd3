import { NoAnswerError, RefusalError } from '../../client/result.js';
import { type Plan, rehearse } from '../../rehearsal/rehearse.js';
import type { Report } from '../../rehearsal/report.js';
import type { Flags } from '../config/config.js';
import { readSecret } from '../config/secrets.js';

export type { Report };

function explain(error: unknown, url: string): unknown {
  if (error instanceof NoAnswerError) return new Error(`${error.message}. Is Onrush running at ${url} (--url)?`);
  if (!(error instanceof RefusalError)) return error;
  const { code, detail } = error.refusal;
  const aboutKey = code === 'unauthorized' || code === 'forbidden';
  return new Error(`${url} refused${aboutKey ? ' ONRUSH_API_KEY' : ''}: ${detail}`);
}

export function runRehearsal(flags: Flags, plan: Omit<Plan, 'apiKey' | 'readBuyerSecret'>): Promise<Report> {
  const secrets = { apiKey: readSecret('apiKey', flags), readBuyerSecret: () => readSecret('buyerSecret', flags) };
  return rehearse({ ...plan, ...secrets }).catch((error) => {
    throw explain(error, plan.url);
  });
}
