import svgCaptcha from 'svg-captcha';

/** From left to right. Each is told by its drawing commands, which is the weakness that the manual names. */
const outlinesIn = (svg) =>
  [...svg.matchAll(/<path fill="[^"]+" d="M([\d.]+)([^"]+)"/g)]
    .sort((one, other) => one[1] - other[1])
    .map(([, , commands]) => commands.replace(/[^A-Z]/g, ''));

const letters = new Map(
  [...'ABCDEFGHJKMNPQRSTUVWXY3456789'].map((letter) => [outlinesIn(svgCaptcha(letter))[0], letter]),
);

/** The text of one of Onrush's own images, given as a `data:` URL. */
export async function readCaptcha(image: string): Promise<string> {
  const svg = await (await fetch(image)).text();
  return outlinesIn(svg)
    .map((outline) => letters.get(outline))
    .join('');
}
