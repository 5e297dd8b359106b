import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { distance } from '../../../src/core/geometry/plane.ts';
import { similarity } from '../../../src/core/similarity/similarity.ts';
import { asFormalization } from '../../../src/core/vision/reading.ts';
import { packagePath } from '../../../src/engine/store/paths.ts';
import { readDiagram } from '../../../src/engine/vision/task.ts';
import { figureOf } from '../../support/figures.ts';

const sample = (name) => readFileSync(join(packagePath('resources/sample/images'), `${name}.png`));
const TRIANGLE = sample('right-triangle');
const TRUTH = figureOf(
  [
    'Perpendicular(Line(A, B), Line(A, C))',
    'Equals(LengthOf(Line(A, B)), 12)',
    'Equals(LengthOf(Line(A, C)), 5)',
    'Equals(LengthOf(Line(B, C)), x)',
  ],
  { A: [56, 272.7], B: [576, 272.7], C: [56, 56] },
);

async function expectTriangle(bytes, { scale = 1, shift = 0, within = 1.5 } = {}) {
  const reading = await readDiagram({ bytes });
  expect(similarity(asFormalization(reading), TRUTH, 'canonical')).toMatchObject({ missing: [], extra: [] });
  expect(reading.points.map(({ printed }) => printed?.name)).toEqual(['A', 'B', 'C']);
  for (const [index, { x, y }] of TRUTH.points.entries())
    expect(distance(reading.points[index], { x: x * scale + shift, y: y * scale + shift })).toBeLessThan(
      within * scale,
    );
}

/** The triangle's ink as opacity, in one colour. */
async function onClearGround(colour) {
  const { data, info } = await sharp(TRIANGLE)
    .flatten({ background: 'white' })
    .greyscale()
    .negate()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  return sharp({ create: { width, height, channels: 3, background: colour } })
    .joinChannel(data, { raw: { width, height, channels: 1 } })
    .png()
    .toBuffer();
}

const plain = (width, height, background) =>
  sharp({ create: { width, height, channels: 4, background } })
    .png()
    .toBuffer();

describe('the same diagram is read', () => {
  test('as it is, to a fraction of a pixel', () => expectTriangle(TRIANGLE, { within: 0.75 }));
  test('on a dark ground', async () => expectTriangle(await sharp(TRIANGLE).negate({ alpha: false }).toBuffer()));
  test('in black on a clear ground', async () => expectTriangle(await onClearGround('black')));
  test('in white on a clear ground', async () => expectTriangle(await onClearGround('white')));
  test('on grey paper, as a JPEG', async () => expectTriangle(await sharp(TRIANGLE).linear(0.65, 0).jpeg().toBuffer()));

  test('with a wide margin', async () => {
    const margins = { top: 400, left: 400, right: 100, bottom: 300, background: 'white' };
    await expectTriangle(await sharp(TRIANGLE).extend(margins).toBuffer(), { shift: 400 });
  });

  test.each([8, 0.5])('at %s times the size', async (scale) => {
    const { width } = await sharp(TRIANGLE).metadata();
    await expectTriangle(
      await sharp(TRIANGLE)
        .resize(width * scale)
        .jpeg({ quality: 95 })
        .toBuffer(),
      { scale, within: 2 },
    );
  });

  test('turned by its EXIF orientation', async () =>
    expectTriangle(
      await sharp(TRIANGLE).rotate(270).withMetadata({ orientation: 6 }).jpeg({ quality: 95 }).toBuffer(),
    ));
});

test('a circle, its points and the marks on a chord are read', async () => {
  const reading = await readDiagram({ bytes: sample('chord') });
  const truth = figureOf([
    'PointLiesOnLine(M, Line(A, B))',
    'PointLiesOnCircle(A, Circle(O))',
    'PointLiesOnCircle(B, Circle(O))',
    'Perpendicular(Line(O, M), Line(A, B))',
    'Equals(LengthOf(Line(O, A)), 10)',
    'Equals(LengthOf(Line(O, M)), 6)',
  ]);
  expect(similarity(asFormalization(reading), truth, 'canonical')).toMatchObject({ missing: [], extra: [] });
  expect(reading.circles).toMatchObject([{ center: 'O' }]);
});

test('an arc at each labelled angle does not make the angles equal', async () => {
  const { literals } = await readDiagram({ bytes: sample('parallelogram') });
  expect(literals.map(({ text }) => text.replace(/.*\)\), /, '')).sort()).toEqual(['5x-4)', '64)']);
});

describe('an image without a diagram says why', () => {
  const noise = { type: 'gaussian', mean: 128, sigma: 50 };
  test.each([
    ['white', () => plain(300, 200, 'white'), /blank/],
    ['black', () => plain(300, 200, 'black'), /blank/],
    ['clear', () => plain(300, 200, '#0000'), /blank/],
    ['tiny', () => sharp(TRIANGLE).resize(20).toBuffer(), /too small to read: 20 × 10/],
    ['a strip', () => plain(9000, 1, 'white'), /too small/],
    [
      'textured',
      () =>
        sharp({ create: { width: 200, height: 150, channels: 3, noise } })
          .png()
          .toBuffer(),
      /photograph/,
    ],
    ['cut short', async () => TRIANGLE.subarray(0, 400), /damaged/],
    ['empty', async () => Buffer.alloc(0), /empty/],
  ])('%s', async (_, make, reason) => {
    expect(await readDiagram({ bytes: await make() })).toMatchObject({
      points: [],
      refusal: expect.stringMatching(reason),
    });
  });
});
