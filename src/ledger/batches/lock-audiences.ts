import { prepareLookup } from '../../database/bulk.js';
import type { Dialect, RowLock } from '../../database/dialect.js';
import { defineTable } from '../../database/table.js';
import type { Command } from '../../rules/command.js';
import type { Loaded } from './load-batch.js';
import type { Round } from './round.js';

const audiences = defineTable<{ id: string }>('onrush_audiences', { id: 'key' });

/**
 * Locks the audiences that the commands name, so that none is deleted before the batch commits. The shared lane waits
 * for no lock, so there a campaign whose audience is locked elsewhere is skipped as if it were itself.
 */
export function lockAudiences(
  round: Round,
  dialect: Dialect,
  commands: readonly Command[],
  lock: RowLock,
  { batch, lockedElsewhere }: Pick<Loaded, 'batch' | 'lockedElsewhere'>,
): void {
  const namings: { campaignId: string; id: string }[] = [];
  for (const { operation, campaignId, input } of commands) {
    const id = operation.namesAudience?.(input, batch.books.get(campaignId));
    if (id !== undefined) namings.push({ campaignId, id });
  }
  if (namings.length === 0) return;
  const keys = [...new Set(namings.map(({ id }) => id))].sort().map((id) => [id]);
  round.read(prepareLookup(dialect, audiences, { by: ['id'], lock })(keys), (rows) => {
    for (const { id } of rows) batch.audienceIds.add(id);
  });
  if (lock === 'wait') return;
  round.read(prepareLookup(dialect, audiences, { by: ['id'] })(keys), (rows) => {
    const skipped = new Set(rows.map(({ id }) => id).filter((id) => !batch.audienceIds.has(id)));
    for (const { campaignId, id } of namings) if (skipped.has(id)) lockedElsewhere.add(campaignId);
  });
}
