import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

/** From the committed page and not from the source, so that no status changes without a change to the manual. */
const errorsPage = readFileSync(new URL('../../docs/reference/errors.md', import.meta.url), 'utf8');
const statusOfCodes = new Map(
  [...errorsPage.matchAll(/^\| (\d+) \| `(\w+)` \|/gm)].map(([, status, code]) => [code, Number(status)]),
);

const escapePointer = (step: string) => encodeURIComponent(step.replaceAll('/', '~1'));

function checkProblem({ status, headers, body }): void {
  assert.notEqual(status, 500);
  assert.equal(status, statusOfCodes.get(body.code), `the manual has no ${status} ${body.code}`);
  assert.equal(body.status, status);
  assert.equal(headers.has('retry-after'), status === 429 || status === 503, 'Retry-After goes with 429 and 503');
}

export async function loadApiDocument(serverUrl: string, formats: Record<string, (text: string) => boolean> = {}) {
  const document = await (await fetch(`${serverUrl}/openapi.json`)).json();
  const ajv = addFormats(new Ajv2020({ strict: false })).addSchema(document, 'api');
  for (const [name, isValid] of Object.entries(formats)) ajv.addFormat(name, isValid);
  return { document, schemaAt: (...steps: string[]) => ajv.getSchema(`api#/${steps.map(escapePointer).join('/')}`) };
}

/** The document allows any offset, and the manual promises UTC. */
const isAnsweredTime = (text: string) => new Date(text).toJSON() === text;

async function loadCheck(serverUrl: string) {
  const { document, schemaAt } = await loadApiDocument(serverUrl, { 'date-time': isAnsweredTime });
  const templates = Object.keys(document.paths).map((template) => ({
    template,
    pattern: new RegExp(`^${template.replaceAll(/\{\w+\}/g, '[^/]+')}$`),
  }));

  function schemaOf(method: string, path: string, status: number, mediaType: string | undefined) {
    const template = templates.find(({ pattern }) => pattern.test(path))?.template ?? '';
    const responses = document.paths[template]?.[method]?.responses;
    if (!responses) {
      assert.ok(status >= 400, 'the route is not documented');
      return schemaAt('components', 'schemas', 'Problem');
    }
    const response = status < 400 ? String(status) : 'default';
    assert.ok(responses[response], 'the status is not documented');
    if (status === 204 || status === 304) return undefined;
    assert.ok(mediaType && responses[response].content?.[mediaType], `${mediaType} is not documented`);
    return schemaAt('paths', template, method, 'responses', response, 'content', mediaType, 'schema');
  }

  return (method: string, path: string, answer) => {
    const mediaType = answer.headers.get('content-type')?.split(';')[0];
    const validate = schemaOf(method.toLowerCase(), path, answer.status, mediaType);
    if (validate && !validate(answer.body)) assert.fail(JSON.stringify(validate.errors));
    if (answer.status < 400) return;
    assert.equal(mediaType, 'application/problem+json');
    checkProblem(answer);
  };
}

/** By the program of the server, as a released version has a document of its own. */
const checks: Record<string, ReturnType<typeof loadCheck>> = {};

/** Gives a function that throws unless an answer is one that the server's OpenAPI document and the contract allow. */
export function answerCheckOf(serverUrl: string, program = '') {
  checks[program] ??= loadCheck(serverUrl).catch((error) => {
    delete checks[program];
    throw error;
  });
  return checks[program];
}
