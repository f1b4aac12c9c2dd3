import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { problem } from '../protocol/problems.js';
import { problemType } from './answers.js';
import type { Access } from './authentication.js';
import type { Api } from './services.js';

const securityByAccess: Record<Access, Record<string, string[]>[]> = {
  shop: [{ apiKey: [] }],
  buyer: [{ buyerToken: [] }, { apiKey: [] }],
  anyone: [{}, { buyerToken: [] }, { apiKey: [] }],
  open: [],
};

const refusal = { description: 'A refusal or a failure.', content: { [problemType]: { schema: problem } } };

interface Operation {
  requestBody?: { required: boolean; content: Record<string, { schema: { anyOf?: { type?: string }[] } }> };
}

/** The generator marks every body as required. One that may be null may also be left out. */
function withOptionalBodies<Document extends { paths?: object }>(document: Document): Document {
  for (const { requestBody } of Object.values(document.paths ?? {}).flatMap(Object.values<Operation>)) {
    const schema = requestBody?.content['application/json']?.schema;
    if (requestBody && schema?.anyOf?.some(({ type }) => type === 'null')) requestBody.required = false;
  }
  return document;
}

/** Serves `/openapi.json` and `/docs`, made from the schemas of the routes that are added after this. */
export async function addApiReference(api: Api, version: string): Promise<void> {
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Onrush',
        version,
        description:
          'Flash sales, red packets and group buys. Money is in minor units. Times are ISO 8601 with an offset.',
      },
      components: {
        securitySchemes: {
          apiKey: { type: 'http', scheme: 'bearer', description: "The shop's API key." },
          buyerToken: {
            type: 'http',
            scheme: 'bearer',
            bearerFormat: 'JWT',
            description: 'HS256, with `sub` and `exp`.',
          },
        },
      },
    },
    transform: (route) =>
      jsonSchemaTransform({
        ...route,
        schema: {
          ...route.schema,
          security: securityByAccess[route.route.config?.access ?? 'shop'],
          response: { ...(route.schema?.response as object), default: refusal },
        },
      }),
    transformObject: (document) => withOptionalBodies(jsonSchemaTransformObject(document)),
  });
  api.get('/openapi.json', { schema: { hide: true } }, async () => api.swagger());
  await api.register(swaggerUi, {
    routePrefix: '/docs',
    staticCSP: "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'self'",
    theme: { title: 'Onrush API' },
    uiConfig: { layout: 'BaseLayout' },
  });
}
