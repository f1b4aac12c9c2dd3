import { debianPackages, ensurePackages } from './servers/programs.js';

/** Runs once before all tests, as test files that installed side by side would trip over apt's lock. */
export default function installPackages(): void {
  ensurePackages(...debianPackages.filter((name) => name !== 'wrk'));
}
