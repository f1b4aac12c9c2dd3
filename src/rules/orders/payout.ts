import { Refusal } from '../../protocol/problems.js';

/** For money that the shop pays out. The same reference is a repeat; another means that money has gone out twice. */
export function refuseSecondPayout(
  { state, reference: first }: { state: string; reference: string | null },
  reference: string,
): Refusal | undefined {
  if (first === null || first === reference) return undefined;
  const detail = `It was paid out already, under the reference ${JSON.stringify(first)}.`;
  return new Refusal('wrong_state', detail, { state, reference: first });
}
