import katex from 'katex';
import { beforeEach, describe, expect, it } from 'vitest';
import { pgps9kCases } from '../../../bench/solver/cases.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import { judgeValue } from '../../../src/core/grading/value.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import type { Verdict } from '../../../src/core/solver/verdict.ts';
import { DATA, HAS_DATA, NO_DATA } from '../../support/data.ts';
import { moved, renamed, shuffled } from './variations.ts';

describe("GPT-4o's formalizations of PGPS9K", () => {
  beforeEach(({ skip }) => skip(!HAS_DATA, NO_DATA));
  const solved = (HAS_DATA ? pgps9kCases(DATA, 'gpt4o') : []).map((each) => ({ ...each, verdict: solve(each.input) }));
  const sample = solved.filter((_, index) => index % 4 === 0);

  it('give at least 364 proved answers, and 374 with the intended ones', () => {
    const right = (of: (verdict: Verdict) => number | null): number =>
      solved.filter(({ verdict, key }) => of(verdict) !== null && judgeValue(of(verdict), key)).length;
    expect(right(({ value }) => value)).toBeGreaterThanOrEqual(364);
    expect(right(({ value, intended }) => value ?? intended)).toBeGreaterThanOrEqual(374);
  });

  it('give the same answers when renamed, shuffled, moved, mirrored and scaled', () => {
    const random = seededRandom(8);
    const changed = sample.filter(({ input, verdict }) => {
      const again = solve(moved(shuffled(renamed(input, random), random), random));
      return again.status !== verdict.status || Math.abs((again.value ?? 0) - (verdict.value ?? 0)) > 1e-8;
    });
    expect(changed.map(({ id }) => id)).toEqual([]);
  });

  it('give statements that KaTeX typesets', () => {
    for (const { proof, learned, openQuantities } of sample.map(({ verdict }) => verdict)) {
      const statements = [
        ...proof.flatMap((step) => [step.conclusion, ...step.premises]),
        ...learned,
        ...openQuantities,
      ];
      for (const { latex } of statements)
        expect(() => katex.renderToString(latex, { strict: true }), latex).not.toThrow();
    }
  });
});
