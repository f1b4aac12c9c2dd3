import { code as codes, meaningByCode, statusByCode } from '../../src/protocol/problems.js';
import { code, table } from './markdown.js';

const rows = codes.options.map((name) => [statusByCode[name], code(name), meaningByCode[name]]);

export const errors = `# Errors

Errors are \`application/problem+json\` (RFC 9457). Act on \`code\`; \`detail\` is for people and may change.
After a 429 or 503, wait for \`Retry-After\` and repeat the request.

${table(['Status', 'Code', 'Meaning'], rows)}
`;
