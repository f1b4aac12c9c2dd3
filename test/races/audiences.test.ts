import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ended, flashSale, inSeconds } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { buyerIds } from '../support/entries.js';
import { tally, useTwoProcesses } from './crowd.js';

const { shop, second, atOnce } = useTwoProcesses();

/** Each prepares, and gives the call that makes a running campaign name the audience. */
const namings = {
  creation: async (audience) => () => shop.post('/v1/campaigns', flashSale({ audience })),
  async edit(audience) {
    const sale = await shop.create(flashSale());
    return () => shop.edit(sale, { audience });
  },
  async reopening(audience) {
    const sale = await shop.createThenEdit(flashSale({ audience }), ended());
    return () => shop.edit(sale, { endsAt: inSeconds(3600) });
  },
};

test.for(Object.keys(namings))("of an audience's deletion and a campaign's %s, just one succeeds", async (naming) => {
  for (let round = 0; round < 30; round++) {
    const id = randomUUID();
    await bodyOf(shop.put(`/v1/audiences/${id}`, { buyerIds: [] }));
    const name = await namings[naming]({ id });
    const [named, deleted] = await Promise.all([
      name(),
      sleep(round % 5).then(() => outcomeOf(second.shop.delete(`/v1/audiences/${id}`))),
    ]);
    const isKept = (await outcomeOf(shop.get(`/v1/audiences/${id}`))) === 200;
    const success = naming === 'creation' ? 201 : 200;
    expect([named.outcome, deleted]).toEqual(isKept ? [success, 'wrong_state'] : ['invalid_request', 204]);
  }
});

test('an audience that is being changed and named on two processes is never taken for missing', async () => {
  await bodyOf(shop.put('/v1/audiences/busy', { buyerIds: [] }));
  const answers = await atOnce(60, ({ shop }, place) =>
    place % 3 === 0
      ? shop.post('/v1/audiences/busy/add', { buyerIds: buyerIds(500, `${place}-`) })
      : shop.post('/v1/campaigns', flashSale({ audience: { id: 'busy' } })),
  );
  expect(tally(answers)).toEqual({ 200: 20, 201: 40 });
});
