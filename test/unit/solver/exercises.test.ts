import katex from 'katex';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/core/common/random.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { EXERCISES } from './exercises.ts';
import { moved, renamed, shuffled } from './variations.ts';

describe.each(EXERCISES)('$name', ({ input, answer }) => {
  const verdict = solve(input);

  it('is solved, with a checked proof', () => {
    expect(verdict).toMatchObject({ status: 'solved', checked: true, clashingLiterals: [] });
    if (typeof answer === 'string') expect(verdict.exact).toBe(answer);
    else expect([verdict.exact, verdict.value]).toEqual([null, expect.closeTo(answer, 3)]);
  });

  it('has steps that cite only earlier steps and used literals, and that typeset', () => {
    expect(verdict.proof.at(-1)?.conclusion).toEqual(verdict.answer);
    for (const { number, premises, conclusion } of verdict.proof) {
      for (const { step, literal } of premises) {
        expect(step ?? 0).toBeLessThan(number);
        if (literal !== undefined) expect(verdict.usedLiterals).toContain(literal);
      }
      for (const { latex } of [conclusion, ...premises]) katex.renderToString(latex, { strict: true });
    }
  });

  it('has the same proof with its literals shuffled', () => {
    const conclusions = ({ proof }: typeof verdict): string[] => proof.map((step) => step.conclusion.text);
    expect(conclusions(solve(shuffled(input, seededRandom(5))))).toEqual(conclusions(verdict));
  });

  it('has the same answer when renamed, moved, mirrored and scaled', () => {
    const random = seededRandom(6);
    expect(solve(moved(renamed(input, random), random)).value).toBeCloseTo(verdict.value as number, 8);
  });
});
