import { hash } from 'node:crypto';
import { givePublicValue } from '../../../src/kinds/draw/draw-steps.js';
import { formTeamNow } from '../../../src/kinds/group-buy/form-team.js';
import { settleShare } from '../../../src/kinds/red-packet/settle-share.js';
import { changeStock, setStock } from '../../../src/kinds/sale/change-stock.js';
import { addItem, deleteItem, editItem, editItems } from '../../../src/kinds/sale/edit-items.js';
import { enter } from '../../../src/kinds/sale/entries/enter.js';
import { withdrawEntry } from '../../../src/kinds/sale/entries/withdraw-entry.js';
import { quoteClaim } from '../../../src/kinds/sale/quote-claim.js';
import type { Ledger } from '../../../src/ledger/ledger.js';
import { Refusal } from '../../../src/protocol/problems.js';
import { editCampaign } from '../../../src/rules/campaigns/edit-campaign.js';
import type { RequestKey } from '../../../src/rules/campaigns/request-key.js';
import type { Claim } from '../../../src/rules/claims/claim.js';
import { claimInBulk, claimUnits } from '../../../src/rules/claims/claim-units.js';
import { redeemTicket } from '../../../src/rules/claims/queued-claims.js';
import { cancelOrder, concludeTicket } from '../../../src/rules/orders/close-order.js';
import { payOrder } from '../../../src/rules/orders/pay-order.js';
import { refundOrder } from '../../../src/rules/orders/refund-order.js';
import type { Attempt, Command } from '../command.js';

const hashes = new Map<string, string>();

/** As long as the keyed hashes that the routes make. */
function hashOf(name: string, value: string): string {
  const text = `${name} ${value}`;
  if (!hashes.has(text)) hashes.set(text, hash('sha256', text, 'base64url').slice(0, 16));
  return hashes.get(text) as string;
}

const toClaim = ({ key, identities = {}, ...facts }: Attempt, mayBeBlocked: boolean): Claim => ({
  ...facts,
  mayBeBlocked,
  identities: Object.fromEntries(Object.entries(identities).map(([name, value]) => [name, hashOf(name, value)])),
  idempotencyKey: key,
  fingerprint: key && JSON.stringify(facts.request),
});

const keyOf = (scope: string, key: string | null, body: unknown): RequestKey | undefined =>
  key === null ? undefined : { scope, idempotencyKey: key, fingerprint: JSON.stringify(body) };

/** Makes the call that the command's route, or the queue's worker, would make. */
function call(ledger: Ledger, command: Command, blocksExist: boolean): Promise<unknown> {
  const id = command.campaignId;
  const claimOf = (attempt: Attempt): Claim => toClaim(attempt, blocksExist);
  switch (command.type) {
    case 'create':
      return ledger.createCampaign(command.request, keyOf('', command.key, command.request));
    case 'edit':
      return ledger.submit(editCampaign, id, command);
    case 'addItem':
      return ledger.submit(addItem, id, command);
    case 'editItem':
      return ledger.submit(editItem, id, command);
    case 'editItems':
      return ledger.submit(editItems, id, command);
    case 'deleteItem':
      return ledger.submit(deleteItem, id, command);
    case 'setStock':
      return ledger.submit(setStock, id, command);
    case 'changeStock':
      return ledger.submit(changeStock, id, { ...command, key: keyOf(id, command.key, [command.sku, command.delta]) });
    case 'void':
      return ledger.voidCampaign(id, command);
    case 'delete':
      return ledger.deleteCampaign(id, command);
    case 'form':
      return ledger.submit(formTeamNow, id, { teamId: command.teamId });
    case 'claim':
      return ledger.submit(claimUnits, id, claimOf(command.attempt));
    case 'bulk':
      return ledger.submit(claimInBulk, id, command.attempts.map(claimOf));
    case 'quote':
      return ledger.submit(quoteClaim, id, claimOf(command.attempt));
    case 'enter':
      return ledger.submit(enter, id, claimOf(command.attempt));
    case 'withdraw':
      return ledger.submit(withdrawEntry, id, { id: command.entryId });
    case 'publicValue':
      return ledger.submit(givePublicValue, id, command);
    case 'redeem': {
      const { attempt, ticket, outOfTime } = command;
      return ledger.submit(redeemTicket, id, { ...claimOf(attempt), ticket, outOfTime });
    }
    case 'conclude':
      return ledger.submitOnOrder(concludeTicket, command.orderId, undefined);
    case 'pay':
      return ledger.submitOnOrder(payOrder, command.orderId, command);
    case 'cancel':
      return ledger.submitOnOrder(cancelOrder, command.orderId, undefined, command.ownerId);
    case 'refund': {
      const { orderId, restock, quantity, amount, note } = command;
      const key = keyOf(orderId, command.key, [restock, quantity, amount, note]);
      return ledger.submitOnOrder(refundOrder, orderId, { ...command, key });
    }
    case 'settle':
      return ledger.submitOnOrder(settleShare, command.orderId, command);
    case 'complete':
      return ledger.completeRefund(command.refundId, command.reference);
  }
}

export const plain = (answer: unknown): unknown =>
  answer instanceof Refusal ? { refusal: { code: answer.code, ...answer.particulars } } : answer;

/** Of plain data. `structuredClone` takes several times as long. */
function copyOf<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as Value;
  const copy = {} as Value;
  for (const field in value) copy[field] = copyOf(value[field]);
  return copy;
}

/** The ledger gets a copy, so that it shares no object with the model. */
export async function submit(ledger: Ledger, command: Command, blocksExist: boolean): Promise<unknown> {
  const answer = await call(ledger, copyOf(command), blocksExist);
  return Array.isArray(answer) ? answer.map(plain) : plain(answer);
}
