import { describe, expect, test } from 'vitest';
import { flashSale, inSeconds, scheduled } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { answerWork, askPass, challengeOf, standingOf, withRoom } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';
import { madeSecondsAgo } from './backdated.js';
import { captchaText } from './captcha-text.js';

const { shop, buyer, database } = useOnrush();
const saleWith = (captcha, fields = {}) => shop.create(flashSale({ protection: { captcha }, ...fields }));
const failed = (why) => ({ outcome: 'captcha_failed', body: { detail: expect.stringContaining(why) } });

async function readImage(reader, sale) {
  const { challengeId } = await challengeOf(reader, sale);
  return { challengeId, answer: await captchaText(database, { challengeId }) };
}

describe.concurrent('captchas', () => {
  test.for([
    ['as drawn', (text) => text],
    ['in lower case with spaces', (text) => ` ${[...text.toLowerCase()].join(' ')}`],
    ['in full-width letters', (text) => String.fromCharCode(...[...Buffer.from(text)].map((code) => code + 0xfee0))],
  ])("an image's text is accepted %s", async ([, type]) => {
    const [sale, alice] = [await saleWith('image'), buyer()];
    const { challengeId, answer } = await readImage(alice, sale);
    expect(await outcomeOf(askPass(alice, sale, { challengeId, answer: type(answer) }))).toBe(201);
  });

  test('an S is taken for a 5', async () => {
    const [sale, alice] = [await saleWith('image'), buyer()];
    let right = await readImage(alice, sale);
    while (!right.answer.includes('5')) right = await readImage(alice, sale);
    expect(await outcomeOf(askPass(alice, sale, { ...right, answer: right.answer.replace('5', 's') }))).toBe(201);
  });

  test('a wrong text spends the image', async () => {
    const [sale, alice] = [await saleWith('image'), buyer()];
    const right = await readImage(alice, sale);
    expect(await askPass(alice, sale, { ...right, answer: '' })).toMatchObject(failed('wrong'));
    expect(await askPass(alice, sale, right)).toMatchObject(failed('answered already'));
  });

  test('a challenge belongs to its buyer and campaign, and others cannot spend it', async () => {
    const [sale, other, alice] = [await saleWith('pow'), await saleWith('pow'), buyer()];
    const right = answerWork(await challengeOf(alice, sale));
    expect(await askPass(alice, sale)).toMatchObject(failed('needs a challengeId'));
    expect(await askPass(buyer(), sale, right)).toMatchObject(failed('no challenge of this'));
    expect(await askPass(alice, other, right)).toMatchObject(failed('no challenge of this'));
    expect(await askPass(alice, sale, { challengeId: 'x', answer: '1' })).toMatchObject(failed('no challenge of this'));
    expect(await outcomeOf(askPass(alice, sale, right))).toBe(201);
  });

  test('a challenge expires after two minutes', async () => {
    const sale = await saleWith('pow');
    const answerAfter = async (seconds) =>
      askPass(
        buyer('alice'),
        sale,
        answerWork(await (await madeSecondsAgo(database, seconds)).challenge(sale, 'alice')),
      );
    expect(await answerAfter(120)).toMatchObject(failed('expired'));
    expect(await outcomeOf(answerAfter(60))).toBe(201);
  });

  test('an answer that comes before the start is not spent', async () => {
    const [sale, alice] = [await saleWith('pow', scheduled()), buyer()];
    const right = answerWork(await challengeOf(alice, sale));
    expect(await outcomeOf(askPass(alice, sale, right))).toBe('not_started');
    await bodyOf(shop.edit(sale, { startsAt: inSeconds(-1) }));
    expect(await outcomeOf(askPass(alice, sale, right))).toBe(201);
  });

  test('a waiting room asks for one captcha, at its door', async () => {
    const sale = await shop.create(flashSale({ ...scheduled(), ...withRoom(1, { captcha: 'pow' }) }));
    const alice = buyer();
    expect(await outcomeOf(askPass(buyer(), sale))).toBe('captcha_failed');
    await standingOf(alice, sale, answerWork(await challengeOf(alice, sale)));
    expect(await standingOf(alice, sale)).toMatchObject({ position: 1 });
  });

  test('a campaign with no captcha has no challenges', async () => {
    const { id } = await saleWith('none');
    expect(await outcomeOf(buyer().post(`/v1/campaigns/${id}/challenges`))).toBe('wrong_state');
  });
});

test('a winner who starts over with a spent challenge hears of the win', async () => {
  const [sale, alice] = [await saleWith('pow', { perBuyerLimit: 2 }), buyer()];
  const solved = answerWork(await challengeOf(alice, sale));
  const { path } = await bodyOf(askPass(alice, sale, solved), 201);
  const { id } = await bodyOf(alice.post(path), 201);
  expect(await askPass(alice, sale, solved)).toMatchObject({ outcome: 'captcha_failed', body: { orderIds: [id] } });
});
