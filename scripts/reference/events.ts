import { event, eventDescriptions, eventTypes } from '../../src/protocol/events.js';
import { code, table } from './markdown.js';

const rows = eventTypes.map((type) => [code(type), eventDescriptions[type]]);

export const events = `# Event types

An event is \`{ "id", "type", "timestamp", "data" }\`. The first word of \`type\` names the resource.
${event.description}
[Events](../events.md) shows how to receive them.

${table(['Type', 'Meaning'], rows)}
`;
