import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { facesAt, withRegion } from '../../src/core/editing/region-edits.ts';
import { drawingOf } from '../../src/core/geometry/drawing.ts';
import { signedArea } from '../../src/core/geometry/polygon.ts';
import { preformalize } from '../../src/core/parsers/text/preformalize.ts';
import { literalTexts } from '../../src/core/problem/formalization.ts';
import { facesOf, middleOf } from '../../src/core/regions/faces.ts';
import { facesUnder } from '../../src/core/regions/read.ts';
import { solverInput } from '../../src/core/solver/input.ts';
import { solve } from '../../src/core/solver/solve.ts';
import { readAreas } from '../../src/core/vision/meaning/areas.ts';
import { tintsOf } from '../../src/core/vision/meaning/tints.ts';
import { figureOf } from '../support/figures.ts';

const onCircle = (names: string) => [...names].map((name) => `PointLiesOnCircle(${name}, Circle(O))`);
const length = (ends: string, value: number) => `Equals(LengthOf(Line(${ends[0]}, ${ends[1]})), ${value})`;
const withCircle = (figure, radius: number) => ({ ...figure, circles: [{ center: 'O', radius }] });

/** A square of side 10 in its circle, with one diagonal. A unit is 20 pixels. */
const INSCRIBED = withCircle(
  figureOf(
    ['Square(A, B, C, D)', length('AB', 10), ...onCircle('ABCD'), 'PointLiesOnLine(O, Line(A, C))'],
    { A: [50, 50], B: [250, 50], C: [250, 250], D: [50, 250], O: [150, 150] },
    ['AB', 'BC', 'CD', 'DA', 'AC'],
  ),
  100 * Math.SQRT2,
);
const SECTOR = withCircle(
  figureOf(
    [length('OA', 6), 'Equals(MeasureOf(Angle(A, O, B)), 60)', ...onCircle('AB')],
    { O: [100, 100], A: [200, 100], B: [150, 186.6] },
    ['OA', 'OB'],
  ),
  100,
);
/** No corner is marked as right. */
const ELL = figureOf(
  [length('AB', 4), length('CD', 6), length('DE', 3), length('FA', 8)],
  { A: [0, 0], B: [80, 0], C: [80, 100], D: [200, 100], E: [200, 160], F: [0, 160] },
  ['AB', 'BC', 'CD', 'DE', 'EF', 'FA'],
);
/** The diagonals cross where there is no keypoint. */
const CROSSED = figureOf(
  ['Rectangle(A, B, C, D)', length('AB', 8), length('BC', 6)],
  { A: [0, 0], B: [160, 0], C: [160, 120], D: [0, 120] },
  ['AB', 'BC', 'CD', 'DA', 'AC', 'BD'],
);

test.each([
  ['a segment', INSCRIBED, [[150, 30]], 'area', 12.5 * Math.PI - 25],
  ['a major sector', SECTOR, [[50, 100]], 'area', 30 * Math.PI],
  ['a major sector', SECTOR, [[50, 100]], 'perimeter', 10 * Math.PI + 12],
  ['a composite figure', ELL, [[20, 20]], 'area', 50],
  ['a composite figure', ELL, [[20, 20]], 'perimeter', 36],
  ['a face with a new corner', CROSSED, [[80, 10]], 'area', 12],
] as const)('%s has its measure proved', (_, figure, places, kind, value) => {
  const verdict = solve(
    solverInput(
      withRegion(
        figure,
        facesAt(
          figure,
          places.map(([x, y]) => ({ x, y })),
        ),
        kind,
      ),
    ),
  );
  expect(verdict).toMatchObject({ status: 'solved', checked: true, value: expect.closeTo(value, 6) });
  expect(verdict.assumptions.length > 0).toBe(figure === ELL);
});

test('any choice of faces gets a literal with their area, which lights them up again', async () => {
  const faces = facesOf(drawingOf(INSCRIBED));
  expect(faces).toHaveLength(6);
  const areaOf = (some) =>
    some.flatMap(({ borders }) => borders).reduce((sum, border) => sum + signedArea(border), 0) / 400;
  await fc.assert(
    fc.property(fc.subarray(faces, { minLength: 1 }), (picked) => {
      const figure = withRegion(INSCRIBED, picked, 'area');
      const { value, computed } = solve(solverInput(figure));
      const drawn = areaOf(picked);
      expect((value ?? computed) / drawn).toBeCloseTo(1, 1);
      // Half a circle may be either half, so only the size of what lights up is certain there.
      const [literal] = literalTexts(figure).slice(-1);
      const lit = facesUnder(literal, drawingOf(figure));
      expect(areaOf(lit)).toBeCloseTo(drawn, 3);
      if (!literal.includes('Div')) expect(lit.map(middleOf)).toEqual(picked.map(middleOf));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('a circle inside a polygon is a hole in its face', () => {
  const ring = withCircle(figureOf([], { A: [0, 0], B: [200, 0], C: [0, 200], O: [50, 50] }, ['AB', 'BC', 'CA']), 25);
  expect(literalTexts(withRegion(ring, facesAt(ring, [{ x: 10, y: 10 }]), 'area'))).toEqual([
    'Find(Sub(AreaOf(Triangle(A, B, C)), AreaOf(Circle(O))))',
  ]);
  expect(() => facesAt(ring, [{ x: 190, y: 190 }])).toThrow('enclose');
});

test('the shaded faces are read from the pixels, and stand for "the shaded sector"', () => {
  const rgb = new Uint8Array(3 * 220 * 220).fill(255);
  for (let y = 0; y < 220; y++) {
    for (let x = 0; x < 220; x++) {
      const turn = Math.atan2(y - 100, x - 100);
      if (Math.hypot(x - 100, y - 100) < 100 && (turn < 0 || turn > Math.PI / 3))
        rgb.set([170, 205, 230], 3 * (220 * y + x));
    }
  }
  const tints = tintsOf({ width: 220, height: 220, rgb }, facesOf(drawingOf(SECTOR)), []);
  expect(tints).toMatchObject([{ colour: 'blue' }]);
  expect(literalTexts(preformalize('Find the area of the shaded sector.', { ...SECTOR, tints })).at(-1)).toBe(
    'Find(AreaOf(Major(Sector(O, B, A))))',
  );
});

test('an area label goes to the nearest shape', () => {
  const figure = figureOf([], { A: [0, 0], B: [80, 0], C: [0, 80], D: [200, 0], E: [300, 0], F: [200, 100] }, [
    'AB',
    'BC',
    'CA',
    'DE',
    'EF',
    'FD',
  ]);
  const label = {
    kind: 'area',
    text: 'A=25^{2}',
    confidence: 1,
    box: { left: 200, top: 110, right: 280, bottom: 130 },
  } as const;
  const faces = facesOf(drawingOf(figure));
  expect(readAreas(figure, faces, [], [label])).toMatchObject([{ text: 'Equals(AreaOf(Triangle(D, E, F)), 25)' }]);
  for (const text of ['25', 'A=25x', 'A=25+y']) expect(readAreas(figure, faces, [], [{ ...label, text }])).toEqual([]);
  expect(readAreas(figure, faces, [], [{ ...label, text: 'A=20\\pi' }])[0].text).toMatch(/, 20\\pi\)$/);
});
