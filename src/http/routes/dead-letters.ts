import { listDeadLetters } from '../../admission/queued/dead-letters.js';
import { deadLetterList, deadLetterQuery, replayAnswer, replayRequest } from '../../protocol/dead-letters.js';
import { unchangedIf } from '../../protocol/unchanged.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

export function deadLetterRoutes(api: Api, { intake }: Services): void {
  const route = routesUnder(api, 'Operations');

  route('GET', '/v1/dead-letters', {
    operationId: 'listDeadLetters',
    summary: 'List the messages of the intake queue that the workers gave up on',
    querystring: deadLetterQuery,
    response: { 200: deadLetterList },
    handle: ({ query }) => (intake ? listDeadLetters(intake.queue, query.limit) : { data: [], total: 0 }),
  });

  route('POST', '/v1/dead-letters/replay', {
    operationId: 'replayDeadLetters',
    summary: 'Put dead letters back on the queue',
    description: 'Their tickets have timed out, so a replay only stores and announces their refusals.',
    config: { needs: 'edit', logged: true },
    body: replayRequest.nullish(),
    response: { 200: replayAnswer },
    async handle({ body }) {
      const replayed = (await intake?.queue.replayDead(body?.ids)) ?? 0;
      return unchangedIf(replayed === 0, { replayed });
    },
  });
}
