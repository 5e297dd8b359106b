import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { solve } from '../../../src/core/solver/solve.ts';

const solved = (value: number) => ({ status: 'solved', checked: true, value: expect.closeTo(value, 1) });
const OPEN = { status: 'unsolved', determined: false, computed: null };

const EXPECTED = {
  'arc-near-180': solved(142),
  'rounded-given-preferred': { value: expect.closeTo(1.616, 3), range: null },
  'rounded-given-refused': { value: expect.closeTo(1.763, 3) },
  'rounded-kite': solved(15.851),
  'rounded-flat-triangle': solved(139.1),
  'rounded-circumcentre': solved(34.005),
  'hypotenuse-51': { exact: null, notes: [{ kind: 'rounded-whole-numbers' }] },
  'mixed-units': solved(50),
  'malformed-hides-clash': { status: 'inconsistent' },
  'flat-triangle': OPEN,
  'not-a-tangent': OPEN,
  'two-arcs-of-85': solved(4),
  'sine-of-a-variable': solved(7.2),
  'sector-of-228': solved(175.81),
  orthocentre: solved(69),
  'parallelogram-by-legs': solved(100),
  'concave-without-keypoints': { assumptions: [expect.stringContaining('convex')] },
};

describe('inputs that once had a wrong verdict', () => {
  const text = readFileSync(new URL('../../fixtures/solver-cases.jsonl', import.meta.url), 'utf8');

  it.each(
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  )('$id: $expected', ({ id, literals, lines = [], circles = [], points = {} }) => {
    const keypoints = Object.entries(points).map(([name, [x, y]]) => ({ name, x, y }));
    expect(solve({ literals, lines, circles, points: keypoints })).toMatchObject(EXPECTED[id]);
  });
});
