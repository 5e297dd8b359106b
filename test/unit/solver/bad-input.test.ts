import { expect, it } from 'vitest';
import { inputOf } from '../../../bench/solver/generated/scene.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { EXERCISES } from './exercises.ts';

import { garbled } from './variations.ts';

it('gives a verdict with a message on garbled exercises', () => {
  const random = seededRandom(11);
  for (const { input } of EXERCISES) {
    const changed = garbled(input, random);
    const { status, value, checked, message } = solve(changed);
    expect(message, changed.literals.join('; ')).not.toBe('');
    expect([checked && Number.isFinite(value), changed.literals]).toEqual([status === 'solved', changed.literals]);
  }
});

it.each(['AB = 1/0', 'AB = SqrtOf(-4)', 'AB = TanOf(90)', 'AB = 9^999', 'AB = x^99999; x = 2'])(
  'finds no value from %s',
  (says) => {
    expect(solve(inputOf(`${says}; Find(AB)`)).value).toBeNull();
  },
);

it('copes with keypoints that coincide or are not numbers', () => {
  for (const C of [
    [0, 0],
    [Number.NaN, Infinity],
  ] as const) {
    expect(
      solve(inputOf('AB = 3; BC = AB; Triangle(ABC); Find(BC)', { points: { A: [0, 0], B: [0, 0], C } })).value,
    ).toBe(3);
  }
});
