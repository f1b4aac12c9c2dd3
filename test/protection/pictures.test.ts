import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { drawPicture } from '../../src/admission/captcha/draw-picture.js';
import { flashSale } from '../support/campaigns.js';
import { challengeOf } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';
import { captchaText } from './captcha-text.js';

const withoutChance = ['--import', new URL('./without-chance.js', import.meta.url).href];

const { shop, buyer, database } = useOnrush({ nodeFlags: withoutChance });

/** What a script prints that has the built `pictureOf`, and the threads that were started. It must end by itself. */
async function outputOf(script: string, nodeFlags: string[] = []) {
  const source = `(async () => {
    const threads = [];
    process.on('worker', (thread) => threads.push(thread));
    const { pictureOf } = await import('${new URL('../../dist/admission/captcha/pictures.js', import.meta.url)}');
    const draw = () => pictureOf('AK47X').then((picture) => picture.slice(0, 14), ({ name }) => name);
    ${script}
  })().then((output) => console.log(JSON.stringify(output)))`;
  return JSON.parse((await promisify(execFile)(process.execPath, [...nodeFlags, '-e', source])).stdout);
}

test("a challenge's picture is that of its text, and changes with each character", async () => {
  const challenge = await challengeOf(buyer(), await shop.create(flashSale({ protection: { captcha: 'image' } })));
  const text = await captchaText(database, challenge);
  const others = [...text].map((old, place) => [...text].with(place, old === 'A' ? 'X' : 'A').join(''));
  const script = `return Promise.all(${JSON.stringify([text, ...others])}.map(pictureOf))`;
  const [own, ...rest] = await outputOf(script, withoutChance);
  expect(challenge.image).toBe(own);
  expect(new Set([own, ...rest]).size).toBe(6);
});

test('a text never looks the same twice', () => {
  const [first, ...others] = Array.from({ length: 200 }, () =>
    decode(Buffer.from(drawPicture('AK47X').replace('data:image/png;base64,', ''), 'base64')),
  );
  expect(first).toMatchObject({ width: 240, height: 80 });
  const differences = others.map(({ data }) => data.filter((byte, at) => byte !== first.data[at]).length);
  expect(Math.min(...differences) / first.data.length).toBeGreaterThan(0.15);
});

const drawn = 'data:image/png';

test('one thread draws, from the first picture on, and no other loads the library', async () => {
  const output = await outputOf(`return [
    threads.length, await draw(), await draw(), threads.length, Object.keys(require.cache).filter((file) => /canvaskit/.test(file)),
  ]`);
  expect(output).toEqual([0, drawn, drawn, 1, []]);
});

test('a thread that dies, at work or at rest, gives way to a new one', async () => {
  const output = await outputOf(`
    process.once('worker', (thread) => thread.terminate());
    const outcomes = [await draw(), await draw()];
    threads[1].ref();
    await threads[1].terminate();
    return [...outcomes, await draw()];`);
  expect(output).toEqual(['Error', drawn, drawn]);
});

test('a flood is turned away, and drawing goes on', async () => {
  const output = await outputOf(`
    const outcomes = await Promise.all(Array.from({ length: 5000 }, draw));
    return [outcomes[0], ...new Set(outcomes.slice(1000)), await draw()];`);
  expect(output).toEqual([drawn, 'Overloaded', drawn]);
});
