// The examples of a page of the manual. Every `sh` block is run, in order, in one shell. A `json` block that directly
// follows one is a subset of what that block's last command prints, and in it "…" stands for any value.
import { expect } from 'vitest';
import { runScript } from '../cli/shell.js';

interface Example {
  script: string;
  shown?: string;
}

function examplesOf(markdown: string): Example[] {
  const blocks = markdown.matchAll(/^```sh\n(.*?)^```\n(?:\s*^```json\n(.*?)^```$)?/gms);
  return [...blocks].map(([, script, shown]) => ({ script, shown }));
}

// Before each command of the script itself, the trap writes a mark between the outputs.
const [blockEnd, commandStart] = ['\x1d', '\x1e'];
const markCommands = String.raw`exec 9>&1; trap 'printf "\036" >&9' DEBUG`;
const markBlockEnd = String.raw`printf "\035"`;

/** Arrays are subsets too: their elements are compared by place, and more may follow. */
function cutDownTo(shown: unknown, printed: unknown): unknown {
  if (shown === '…' && printed !== undefined) return shown;
  if (!shown || !printed || typeof shown !== 'object' || typeof printed !== 'object') return printed;
  if (Array.isArray(shown) !== Array.isArray(printed)) return printed;
  if (Array.isArray(shown) && shown.length === 0) return printed;
  const entries = Object.keys(shown).map((key) => [key, cutDownTo(shown[key], printed[key])]);
  return Array.isArray(shown) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

/** Gives the number of blocks that it ran. */
export async function runPage(markdown: string, cwd: string, port: string): Promise<number> {
  const examples = examplesOf(markdown.replaceAll(/\b7800\b/g, port));
  const whole = [markCommands, ...examples.flatMap(({ script }) => [script, markBlockEnd])].join('\n');
  const outputs = (await runScript(whole, cwd, { ONRUSH_PORT: port })).stdout.split(blockEnd);
  expect(outputs, 'The page must run to its end').toHaveLength(examples.length + 1);

  for (const [place, { script, shown }] of examples.entries()) {
    const printed = outputs[place].split(commandStart).at(-2);
    if (shown === undefined) {
      // curl exits with 0 on a refusal.
      expect(outputs[place], `A refusal that the page does not show, in:\n${script}`).not.toMatch(
        /"status": ?[45]\d\d/,
      );
      continue;
    }
    const context = `${script}printed:\n${printed}\n`;
    expect(() => JSON.parse(printed), context).not.toThrow();
    expect(cutDownTo(JSON.parse(shown), JSON.parse(printed)), context).toEqual(JSON.parse(shown));
  }
  return examples.length;
}
