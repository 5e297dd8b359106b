import { expect, it } from 'vitest';
import { inputOf } from '../../../bench/solver/generated/scene.ts';
import { parseEntries } from '../../../src/core/solver/reading/entries.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { inStandardPose } from '../../../src/core/solver/standard-pose.ts';

const SAYS = 'AB = 12; AC = 5; Perpendicular(AB,AC); Find(BC)';
const DRAWN = { A: [20, 120], B: [260, 120], C: [20, 20] } as const;
const MIRRORED_AND_TURNED = { A: [264, 112], B: [552, 496], C: [104, 232] } as const;

function posed(says, points) {
  const input = inputOf(says, { points });
  return inStandardPose(input, parseEntries(input.literals, []).entries).input.points;
}

it('a drawing has one pose, however it is turned, mirrored or zoomed', () => {
  expect(posed(SAYS, MIRRORED_AND_TURNED)).toEqual(posed(SAYS, DRAWN));
});

it('is not mirrored where a literal tells left from right', () => {
  const says = `${SAYS}; Counterclockwise(A,B,C)`;
  expect(posed(says, MIRRORED_AND_TURNED)).not.toEqual(posed(says, DRAWN));
});

it.each([DRAWN, MIRRORED_AND_TURNED])('gives its figure in the pixels of the keypoints', (points) => {
  for (const { name, x, y } of solve(inputOf(SAYS, { points })).figures[0].points)
    expect(Math.hypot(x - points[name][0], y - points[name][1])).toBeLessThan(0.5);
});
