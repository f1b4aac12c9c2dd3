import { prepareLookup } from '../../database/bulk.js';
import type { RowLock } from '../../database/dialect.js';
import { defineTable } from '../../database/table.js';
import type { Batch } from '../../rules/batch.js';
import type { Books, Command } from '../../rules/command.js';
import type { Loader } from './loader.js';

const audiences = defineTable('onrush_audiences', { id: 'key' });

/**
 * Locks the audiences that the commands name, so that none is deleted before the batch commits. The shared lane waits
 * for no lock, so there a campaign whose audience is locked elsewhere is skipped as if it were itself.
 */
export function lockAudiences(
  loader: Loader,
  commands: readonly Command[],
  lock: RowLock,
  { batch, books, lockedElsewhere }: { batch: Batch; books: Books; lockedElsewhere: Set<string> },
): void {
  const { dialect } = loader.store.database;
  const namings: { campaignId: string; id: string }[] = [];
  for (const { operation, campaignId, input } of commands) {
    for (const [, id] of operation.namesAudiences?.(input, books.get(campaignId)) ?? [])
      if (id != null) namings.push({ campaignId, id });
  }
  if (namings.length === 0) return;
  const keys = [...new Set(namings.map(({ id }) => id))].sort().map((id) => [id]);
  loader.read(prepareLookup(dialect, audiences, { by: ['id'], lock })(keys), (rows) => {
    for (const { id } of namings)
      batch.namedAudiences.set(
        id,
        rows.some((row) => row.id === id),
      );
  });
  if (lock === 'wait') return;
  loader.read(prepareLookup(dialect, audiences, { by: ['id'] })(keys), (rows) => {
    const skipped = new Set(rows.map(({ id }) => id).filter((id) => !batch.namedAudiences.get(id)));
    for (const { campaignId, id } of namings) if (skipped.has(id)) lockedElsewhere.add(campaignId);
  });
}
