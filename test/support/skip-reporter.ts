import type { Reporter, TestModule } from 'vitest/node';

/** Names each suite with skipped tests, and the reason given. Under CI a skip fails the run. */
export class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const lines = new Set<string>();
    for (const { children, project, relativeModuleId } of modules) {
      for (const test of children.allTests()) {
        const result = test.result();
        // A skip without a reason is most often a developer's own filter.
        if (result.state === 'skipped' && (result.note || process.env.CI)) {
          lines.add(`Skipped ${relativeModuleId} (${project.name}). ${result.note ?? ''}`);
        }
      }
    }
    for (const line of lines) console.error(line);
    if (lines.size > 0 && process.env.CI) {
      console.error('Under CI, a skip is a failure.');
      process.exitCode = 1;
    }
  }
}
