import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { paceBusyAnswer } from '../../src/http/busy-answers.js';

test('the refusals of a crowd go out in their order, a few in each turn', async () => {
  const places = Array.from({ length: 150 }, (_, place) => place);
  for (let crowd = 0; crowd < 2; crowd++) {
    const [sent, sentByTurn] = [[], []];
    for (const place of places) paceBusyAnswer(() => sent.push(place));
    for (let turn = 0; turn < 3; turn++) sentByTurn.push(await nextTurn().then(() => sent.length));
    expect(sentByTurn).toEqual([64, 128, 150]);
    expect(sent).toEqual(places);
  }
});
