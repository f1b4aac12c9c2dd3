import { listDeadLetters } from '../../admission/queued/dead-letters.js';
import { deadLetterList, deadLetterQuery, replayAnswer, replayRequest } from '../../protocol/dead-letters.js';
import type { Api, Services } from '../services.js';

const tags = ['Operations'];

export function deadLetterRoutes(api: Api, { intake }: Services): void {
  api.get(
    '/v1/dead-letters',
    {
      schema: {
        tags,
        operationId: 'listDeadLetters',
        summary: 'List the messages of the intake queue that the workers gave up on',
        querystring: deadLetterQuery,
        response: { 200: deadLetterList },
      },
    },
    async ({ query }) => (intake ? listDeadLetters(intake.queue, query.limit) : { data: [], total: 0 }),
  );

  api.post(
    '/v1/dead-letters/replay',
    {
      config: { needs: 'edit', logged: true },
      schema: {
        tags,
        operationId: 'replayDeadLetters',
        summary: 'Put dead letters back on the queue',
        body: replayRequest.nullish(),
        response: { 200: replayAnswer },
      },
    },
    async ({ body }) => ({ replayed: (await intake?.queue.replayDead(body?.ids)) ?? 0 }),
  );
}
