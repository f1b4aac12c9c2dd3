import { projectRoot, runScript } from '../cli/shell.js';

/** Makes a new clone of the last commit in the empty folder. Changes that are not committed are not in it. */
export const cloneInto = (folder: string) =>
  runScript('git clone --quiet "$PROJECT" .', folder, { PROJECT: projectRoot });
