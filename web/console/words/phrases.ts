import type { Text } from '../../shared/language.js';

/** Each knows a message of the server's by its English words. `$1` stands for what the pattern has caught. */
export type Phrases = [pattern: RegExp, ...Text][];

/** By the first phrase that fits. */
export function translate(phrases: Phrases, message: string): Text | undefined {
  for (const [pattern, english, chinese] of phrases) {
    const [found, caught = ''] = pattern.exec(message) ?? [];
    if (found) return [english.replace('$1', () => caught), chinese.replace('$1', () => caught)];
  }
  return undefined;
}
