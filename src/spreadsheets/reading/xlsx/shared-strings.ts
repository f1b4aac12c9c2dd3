import { limits } from '../../../protocol/limits.js';
import { tooLarge } from '../faults.js';
import type { Archive } from './archive.js';
import { CellText } from './cell-text.js';

export type SharedString = (index: number) => string;

const offsetBytes = 4;

/**
 * A million strings as objects would take several times their length. Here their bytes fill one buffer from the
 * front, and their ends fill it from the back. The system gives it memory only where it is written to.
 */
export async function readSharedStrings(archive: Archive, path: string | undefined): Promise<SharedString> {
  const room = Buffer.allocUnsafeSlow(limits.workbookTextBytes);
  const slotOf = (index: number): number => room.length - (index + 1) * offsetBytes;
  const endOf = (index: number): number => (index < 0 ? 0 : room.readUInt32LE(slotOf(index)));
  const text = new CellText();
  let count = 0;

  function keep(string: string): void {
    const start = endOf(count - 1);
    if (start + string.length * 3 > slotOf(count))
      throw tooLarge(`A workbook may hold ${room.length / 2 ** 20} MiB of text at most. Save it as CSV.`);
    room.writeUInt32LE(start + room.write(string, start), slotOf(count++));
  }

  if (path !== undefined) {
    await archive.read(path, {
      open: (name) => text.open(name),
      text: (piece) => text.add(piece),
      close: (name) => (name === 'si' ? keep(text.take()) : text.close(name)),
    });
  }

  return (index) => {
    if (!(index >= 0 && index < count)) throw new Error('a cell names text that is missing');
    return room.toString('utf8', endOf(index - 1), endOf(index));
  };
}
