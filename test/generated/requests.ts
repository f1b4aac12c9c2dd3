import { oddTexts, type Sources, valueFor } from './values.js';

export const operationsOf = (document) =>
  Object.entries(document.paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ template, method: method.toUpperCase(), ...operation })),
  );

const encode = (value: unknown) => encodeURIComponent(String(value).toWellFormed());

/** A path's parameter is known by the step before it, such as `campaigns`. */
export function requestFor({ template, method, parameters = [], requestBody }, sources: Sources) {
  const { chance, known, wrongOneIn } = sources;
  const path = template.replaceAll(/([^/]+)\/\{\w+\}/g, (_, step) => {
    const value = known[step] && !chance.oneIn(8) ? chance.favourLast(known[step]) : chance.pick(oddTexts);
    // `fetch` would resolve these into another route's path.
    return `${step}/${encode(value).replace(/^\.*$/, '-')}`;
  });
  const given = (place: string): [string, string][] =>
    parameters
      .filter((parameter) => parameter.in === place && (parameter.required || chance.oneIn(3)))
      .map(({ name, schema }) => [name, encode(valueFor(schema, name, sources))]);
  const query = given('query').map((pair) => pair.join('='));
  const headers = Object.fromEntries(given('header'));

  let body: string | undefined;
  if (requestBody) {
    const type = chance.pick(Object.keys(requestBody.content));
    const value = valueFor(requestBody.content[type].schema ?? {}, 'file', sources);
    headers['content-type'] = type;
    body = type === 'application/json' ? JSON.stringify(value) : String(value);
    if (chance.oneIn(wrongOneIn * 2)) body = body.slice(0, chance.below(body.length + 1));
  }
  return { method, path, query: query.length > 0 ? `?${query.join('&')}` : '', headers, body };
}
