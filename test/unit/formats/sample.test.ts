import { expect, test } from 'vitest';
import { parseLiteral } from '../../../src/core/language/parse.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { packagePath } from '../../../src/engine/store/paths.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

test('the sample imports cleanly, and only its planted misspelling fails to parse', async () => {
  expect(await studio.import(packagePath('resources/sample'))).toMatchObject({ added: 20, reports: [] });
  const problems = studio.problems();
  expect(problems.filter(({ image, answer, value }) => !image || !answer || value === null)).toEqual([]);
  const malformed = problems
    .flatMap(({ id }) => literalTexts(studio.forms(id)))
    .filter((text) => !parseLiteral(text).term);
  expect(malformed).toEqual(['Paralelogram(A, B, C, D)']);
});
