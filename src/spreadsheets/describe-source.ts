import type { FileColumn, FileSource } from '../protocol/file-source.js';
import { describeFault } from '../protocol/problems.js';

const nameOf = ({ letter, heading }: FileColumn): string =>
  heading === null ? letter : `${letter} ${JSON.stringify(heading)}`;

/** Lines for a terminal. */
export function describeSource({ encoding, columns, rowsPassedOver, warnings = [] }: FileSource): string[] {
  const read = columns.flatMap((column) => column.readAs.map((field) => `${field} from ${nameOf(column)}`));
  const passedOver = columns.filter(({ readAs }) => readAs.length === 0).map(nameOf);
  const facts = {
    Encoding: encoding,
    'Columns read': read.join(', '),
    'Columns passed over': passedOver.join(', '),
    'Rows passed over': rowsPassedOver,
  };
  return [
    ...Object.entries(facts).flatMap(([name, value]) => (value ? `${name}: ${value}.` : [])),
    ...warnings.map((warning) => `Not read: ${describeFault(warning)}`),
  ];
}
