import type { Database } from '../database/database.js';
import { type Page, type PageQuery, readPage } from '../database/page-of-rows.js';
import { newId } from '../database/sortable-ids.js';
import { type Statement, statement } from '../database/statement.js';
import {
  accessLimits,
  type LinkView,
  type NewOperator,
  type OperatorRole,
  type OperatorView,
} from '../protocol/access.js';
import { notFound, Refusal } from '../protocol/problems.js';
import { unchangedIf } from '../protocol/unchanged.js';
import { nameTaken, newLink } from './links.js';
import {
  changeAccess,
  deleteRows,
  insertRow,
  links,
  operators,
  operatorView,
  selectCount,
  selectOperator,
  selectOwnerIds,
  sessions,
} from './tables.js';

const noOperator = notFound('operator');
const lastOwner = new Refusal('wrong_state', 'This is the last owner. Make another owner first.');
const ownerExists = new Refusal('wrong_state', 'There is an owner already. Name the operator whose password to reset.');
const tooMany = new Refusal('too_large', `There may be ${accessLimits.operators} operators at most.`);

/** `makerId` is the actor who asks for a link. */
export class Accounts {
  constructor(readonly database: Database) {}

  list(page: PageQuery): Promise<Page<OperatorView>> {
    return readPage(this.database, operators, page, {}, operatorView);
  }

  async hasOwner(): Promise<boolean> {
    return (await this.database.query('read', selectOwnerIds)).length > 0;
  }

  invite({ name, role }: NewOperator, makerId: string): Promise<(OperatorView & { link: LinkView }) | Refusal> {
    const { database } = this;
    return changeAccess(database, async ({ run, commit }) => {
      const [[namesake], [count = 0]] = await run([selectOperator('name', name), selectCount(operators)]);
      if (namesake) return nameTaken;
      if (count >= accessLimits.operators) return tooMany;
      const operator = { id: newId(database.now()), name, role, passwordHash: null };
      const { link, insert } = newLink(database, operator.id, makerId);
      await commit([insertRow(database, operators, operator), insert]);
      return { ...operatorView(operator), link };
    });
  }

  /** Several processes may each print one. The first that is used ends the rest. */
  linkForFirstOwner(makerId: string): Promise<LinkView | Refusal> {
    return changeAccess(this.database, async ({ run, commit }) => {
      const [ownerIds] = await run([selectOwnerIds]);
      if (ownerIds.length > 0) return ownerExists;
      const { link, insert } = newLink(this.database, null, makerId);
      await commit([insert]);
      return link;
    });
  }

  /** Replaces the operator's earlier link. Their password works until the link is used. */
  linkFor(id: string, makerId: string): Promise<LinkView | Refusal> {
    return changeAccess(this.database, async ({ run, commit }) => {
      const [[operator]] = await run([selectOperator('id', id)]);
      if (!operator) return noOperator;
      const { link, insert } = newLink(this.database, id, makerId);
      await commit([deleteRows(links, 'operator_id', id), insert]);
      return link;
    });
  }

  async setRole(id: string, role: OperatorRole): Promise<OperatorView | Refusal> {
    const update = statement(`UPDATE ${operators.name} SET role = ? WHERE id = ?`, role, id);
    const before = await this.#change(id, role === 'owner', [update]);
    return before instanceof Refusal ? before : unchangedIf(before.role === role, { ...before, role });
  }

  async remove(id: string): Promise<undefined | Refusal> {
    const before = await this.#change(id, false, [
      deleteRows(sessions, 'operator_id', id),
      deleteRows(links, 'operator_id', id),
      deleteRows(operators, 'id', id),
    ]);
    return before instanceof Refusal ? before : undefined;
  }

  #change(id: string, endsAsOwner: boolean, changes: Statement[]): Promise<OperatorView | Refusal> {
    return changeAccess(this.database, async ({ run, commit }) => {
      const [[operator], ownerIds] = await run([selectOperator('id', id), selectOwnerIds]);
      if (!operator) return noOperator;
      if (!endsAsOwner && ownerIds.length === 1 && ownerIds[0] === id) return lastOwner;
      // A former owner must not get back in by a link that they made for somebody else.
      await commit(endsAsOwner ? changes : [...changes, deleteRows(links, 'maker_id', id)]);
      return operatorView(operator);
    });
  }
}
