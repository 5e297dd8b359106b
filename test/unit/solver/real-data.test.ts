import { existsSync } from 'node:fs';
import { join } from 'node:path';
import katex from 'katex';
import { describe, expect, it } from 'vitest';
import { pgps9kCases } from '../../../bench/solver/cases.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import { judgeValue } from '../../../src/core/grading/value.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import type { Verdict } from '../../../src/core/solver/verdict.ts';
import { moved, renamed, shuffled } from './variations.ts';

const DATA = process.env.GEOFORM_DATA ?? join(import.meta.dirname, '../../../../shared/data');
const hasData = existsSync(join(DATA, 'autogps'));
if (!hasData) console.warn(`The solver's tests on real data are skipped: there is none in ${DATA} (set GEOFORM_DATA).`);

describe.skipIf(!hasData)("GPT-4o's formalizations of PGPS9K", () => {
  const solved = (hasData ? pgps9kCases(DATA, 'gpt4o') : []).map((each) => ({ ...each, verdict: solve(each.input) }));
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
