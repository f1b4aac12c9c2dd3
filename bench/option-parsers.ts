import { InvalidArgumentError, Option } from 'commander';

export function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

export function selection(name: string, choices: object): Option {
  const names = Object.keys(choices);
  return new Option(`--${name} <names>`, `comma-separated: ${names.join(', ')}`)
    .default(names, 'all')
    .argParser((text) => {
      const chosen = [...new Set(text.split(','))];
      if (chosen.every((one) => names.includes(one))) return chosen;
      throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
    });
}

export function fraction(text: string): number {
  if (Number(text) > 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number above 0, and 1 at most.');
}
