import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Canvas, CanvasKit, Font, Paint } from 'canvaskit-wasm';
import { encode } from 'fast-png';

// Skia as WebAssembly is one file for every platform. It sees no system fonts, and a fault in it ends only its thread.
// The garbage collector does not see its memory, so its objects are made once, here, or deleted by hand.
const require = createRequire(import.meta.url);
const skia: CanvasKit = await require('canvaskit-wasm')();

const width = 240;
const height = 80;
const margin = 10;
const fontSize = 64;

const fonts = ['fjalla-one', 'patrick-hand', 'patua-one', 'varela-round', 'young-serif'].map((name) => {
  const file = readFileSync(require.resolve(`@fontsource/${name}/files/${name}-latin-400-normal.woff2`));
  return new skia.Font(skia.Typeface.MakeTypefaceFromData(new Uint8Array(file).buffer), fontSize);
});

/** One byte for each pixel: how much ink it has. */
const sheet = skia.Malloc(Uint8Array, width * height);
const { ColorType, AlphaType, ColorSpace } = skia;
const format = {
  width,
  height,
  colorType: ColorType.Alpha_8,
  alphaType: AlphaType.Premul,
  colorSpace: ColorSpace.SRGB,
};
const surface = skia.MakeRasterDirectSurface(format, sheet, width) ?? assert.fail('Skia gave no surface');

function makePaint(style = skia.PaintStyle.Fill, blendMode = skia.BlendMode.SrcOver): Paint {
  const paint = new skia.Paint();
  paint.setAntiAlias(true);
  paint.setStyle(style);
  paint.setBlendMode(blendMode);
  return paint;
}

const brush = makePaint();
const pen = makePaint(skia.PaintStyle.Stroke);
const inverter = makePaint(skia.PaintStyle.Fill, skia.BlendMode.Xor);

const between = (least: number, most: number): number => least + ((most - least) * randomInt(2 ** 24)) / 2 ** 24;
const within = (most: number): number => between(-most, most);

/** A character in a face and a size of its own. `across` and `down` are its extent in the picture. */
function shapeOf(character: string) {
  const font = fonts[randomInt(fonts.length)] as Font;
  const [left = 0, top = 0, right = 0, bottom = 0] = font.getGlyphBounds(font.getGlyphIDs(character));
  const down = between(38, 50);
  const [wide, tall] = [right - left, bottom - top];
  // Halfway to an even width, so that a narrow character is not lost between its neighbours.
  const across = (((wide * down) / tall + 36) / 2) * between(0.9, 1.15);
  return { character, font, left, top, wide, tall, across, down, gap: between(1, 6) };
}

function drawText(canvas: Canvas, text: string): void {
  const shapes = [...text].map(shapeOf);
  const span = shapes.reduce((sum, { across, gap }) => sum + across + gap, 0);
  const squeeze = Math.min(1, (width - 2 * margin) / span);
  let x = between(margin, width - margin - span * squeeze);
  for (const { character, font, left, top, wide, tall, across, down, gap } of shapes) {
    canvas.save();
    canvas.translate(x + (across * squeeze) / 2, height / 2 + within(7));
    canvas.rotate(within(15), 0, 0);
    // Size, slant and perspective in one. Perspective also has Skia fill a cached outline, and not set a new type size.
    canvas.concat([(across * squeeze) / wide, within(0.1), 0, 0, down / tall, 0, within(0.003), within(0.003), 1]);
    canvas.drawText(character, -left - wide / 2, -top - tall / 2, brush, font);
    canvas.restore();
    x += (across + gap) * squeeze;
  }
}

/** From side to side, through the text. */
function drawCurve(canvas: Canvas, thickness: number): void {
  const at = (third: number, swing: number) => [(third * width) / 3 + within(20), height / 2 + within(swing)];
  const path = skia.Path.MakeFromCmds([
    skia.MOVE_VERB,
    ...at(0, 30),
    skia.CUBIC_VERB,
    ...at(1, 70),
    ...at(2, 70),
    ...at(3, 30),
  ]);
  assert(path);
  pen.setStrokeWidth(thickness);
  canvas.drawPath(path, pen);
  path.delete();
}

function drawNoise(canvas: Canvas): void {
  drawCurve(canvas, between(1.5, 2));
  for (let speck = 0; speck < 30; speck++) {
    const [x, y] = [between(0, width), between(0, height)];
    canvas.drawRect4f(x, y, x + between(1, 3), y + between(1, 3), brush);
  }
}

/** Swaps ink and paper in a patch whose edge cuts through characters, so that no template fits them. */
function invertPatch(canvas: Canvas): void {
  const [x, y] = [width / 2 + within(50), height / 2 + (randomInt(2) ? 1 : -1) * between(30, 40)];
  const [across, down] = [between(45, 65), between(40, 55)];
  canvas.drawOval([x - across, y - down, x + across, y + down], inverter);
}

/** How far each row, or each column, is shifted, in sixteenths of a pixel. */
function waveOf(length: number, mostPixels: number): Int32Array {
  const [amplitude, pace, phase] = [between(8, 16) * mostPixels, between(0.07, 0.12), between(0, 2 * Math.PI)];
  return new Int32Array(length).map((_, place) => amplitude * Math.sin(phase + place * pace));
}

const inside = (sixteenths: number, pixels: number): number => Math.min(Math.max(sixteenths, 0), 16 * (pixels - 1) - 1);

/** The ink at a point between four pixels, from 0 to 3. The point is given in sixteenths. */
function inkAt(ink: Uint8Array, x: number, y: number): number {
  const at = (y >> 4) * width + (x >> 4);
  const upper = (ink[at] as number) * (16 - (x & 15)) + (ink[at + 1] as number) * (x & 15);
  const lower = (ink[at + width] as number) * (16 - (x & 15)) + (ink[at + width + 1] as number) * (x & 15);
  return (upper * (16 - (y & 15)) + lower * (y & 15)) >> 14;
}

/** The sheet, bent by two waves, in four greys and so four pixels to a byte. */
function warpSheet(): Uint8Array {
  const ink = sheet.toTypedArray() as Uint8Array;
  const rowShifts = waveOf(height, 2);
  const columnShifts = waveOf(width, 3.5);
  const packed = new Uint8Array((width * height) / 4);
  let byte = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const fromX = inside(16 * x + (rowShifts[y] as number), width);
      const fromY = inside(16 * y + (columnShifts[x] as number), height);
      byte = (byte << 2) | (3 - inkAt(ink, fromX, fromY));
      packed[(y * width + x) >> 2] = byte;
    }
  }
  return packed;
}

/** A PNG of the text, as a `data:` URL. Nothing but the text is the same from one call to the next. */
export function drawPicture(text: string): string {
  // A canvas does not keep its surface from being collected, so it is the surface that is kept.
  const canvas = surface.getCanvas();
  canvas.clear(skia.TRANSPARENT);
  drawText(canvas, text);
  drawNoise(canvas);
  invertPatch(canvas);
  const png = encode({ width, height, data: warpSheet(), depth: 2, channels: 1 });
  return `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
}
