import type { FileSource } from '../protocol/file-source.js';
import { Refusal } from '../protocol/problems.js';

/** With the file's columns at hand, the caller can name others. */
export const withSource = ({ code, detail, particulars }: Refusal, source: FileSource): Refusal =>
  new Refusal(code, detail, { ...particulars, source });
