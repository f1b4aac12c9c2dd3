import { oddTexts, type Sources, valueFor } from './values.js';

export const operationsOf = (document) =>
  Object.entries(document.paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ template, method: method.toUpperCase(), ...operation })),
  );

const encode = (value: unknown) => encodeURIComponent(String(value).toWellFormed());

/** A path's parameter is known by the step before it, such as `campaigns`. */
export function requestFor({ template, method, parameters = [], requestBody }, sources: Sources) {
  const { random, known, wrongOneIn } = sources;
  const path = template.replaceAll(/([^/]+)\/\{\w+\}/g, (_, step) => {
    const value = known[step] && !random.oneIn(8) ? random.pickRecent(known[step]) : random.pick(oddTexts);
    // `fetch` would resolve these into another route's path.
    return `${step}/${encode(value).replace(/^\.*$/, '-')}`;
  });
  const given = (place: string): [string, string][] =>
    parameters
      .filter((parameter) => parameter.in === place && (parameter.required || random.oneIn(3)))
      .map(({ name, schema }) => [name, encode(valueFor(schema, name, sources))]);
  const query = given('query').map((pair) => pair.join('='));
  const headers = Object.fromEntries(given('header'));

  let body: string | undefined;
  if (requestBody) {
    const type = random.pick(Object.keys(requestBody.content));
    const value = valueFor(requestBody.content[type].schema ?? {}, 'file', sources);
    headers['content-type'] = type;
    body = type === 'application/json' ? JSON.stringify(value) : String(value);
    if (random.oneIn(wrongOneIn * 2)) body = body.slice(0, random.between(0, body.length));
  }
  return { method, path, query: query.length > 0 ? `?${query.join('&')}` : '', headers, body };
}
