import { expect, onTestFinished } from 'vitest';
import { launch, waitUntilReady } from '../support/servers/child-process.js';
import { runtimePath } from '../support/servers/runtimes.js';
import { scratchFolder } from './scratch.js';

/** Runs `onrush demo` until the end of the test, in a `folder` that is also where temporary files go. */
export async function startDemoBy(command: string, variables: Record<string, string> = {}) {
  const folder = scratchFolder();
  const child = launch(runtimePath(), [command, 'demo'], { cwd: folder, env: { TMPDIR: folder, ...variables } });
  onTestFinished(async () => void (await child.kill()));
  await waitUntilReady(child, async () => expect(child.output()).toContain('Ctrl-C'), 120_000);
  const linkUnder = (title: string) => new RegExp(`^${title}.*\n +(\\S+)`, 'm').exec(child.output())?.[1] as string;
  return { child, folder, linkUnder };
}
