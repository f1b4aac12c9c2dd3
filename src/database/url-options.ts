import { readFileSync } from 'node:fs';
import { z } from 'zod';

export const anyText = z.string().min(1).describe('some text');

export const oneOf = <const Words extends readonly string[]>(...words: Words) =>
  z.enum(words).describe(words.join(' or '));

export const flag = z.stringbool().describe('true or false');

/** Text that `read` turns into a value, or else throws at. */
export const readBy = <Value>(read: (text: string) => Value, description: string) =>
  z
    .string()
    .transform((text, { issues }) => {
      try {
        return read(text);
      } catch {
        issues.push({ code: 'custom', input: text });
        return z.NEVER;
      }
    })
    .describe(description);

export const pemFile = readBy((path) => readFileSync(path, 'utf8'), 'the path of a PEM file that can be read');

type Options<Shape> = { [Name in keyof Shape]?: z.output<Shape[Name]> };

/**
 * Checks the query of a database's URL. A driver would pass over an option that it does not know, though that may be
 * the one that asks for TLS. A schema's description says what its value must be: no message shows a value.
 */
export function readUrlOptions<Shape extends Record<string, z.ZodType>>(
  query: URLSearchParams,
  shape: Shape,
): Options<Shape> {
  const options: Record<string, unknown> = {};
  for (const [name, text] of query) {
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!schema) throw new Error(`The option ${name} is not known. Use only ${Object.keys(shape).join(', ')}.`);
    if (name in options) throw new Error(`The option ${name} is given twice.`);
    const { success, data } = schema.safeParse(text);
    if (!success) throw new Error(`The option ${name} must be ${schema.description}.`);
    options[name] = data;
  }
  return options as Options<Shape>;
}
