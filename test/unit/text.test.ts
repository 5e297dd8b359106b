import { expect, test } from 'vitest';
import { score } from '../../src/core/common/numbers.ts';
import { plainText, textRuns } from '../../src/core/language/typeset.ts';
import { PROOF_FORMATS } from '../../src/core/narration/export.ts';
import { solverInput } from '../../src/core/solver/input.ts';
import { solve } from '../../src/core/solver/solve.ts';
import { figureOf } from '../support/figures.ts';

const formulasIn = (text) =>
  textRuns(text)
    .filter(({ kind }) => kind === 'math')
    .map((run) => run.text);

test.each([
  ['Find $x$ if $AB = 3$.', ['x', 'AB = 3']],
  ['In \\triangle R S T, R S = 2 x + 1. Find m \\angle T.', ['\\triangle R S T', 'R S = 2 x + 1', 'm \\angle T']],
  ['A square has a side of 4 feet. Find a.', ['a']],
  ['Use \\frac { one } { 2 } here', ['\\frac { one } { 2 }']],
])('the formulas in %s', (text, formulas) => {
  expect(formulasIn(text)).toEqual(formulas);
  expect(
    textRuns(text)
      .map((run) => run.text)
      .join(''),
  ).toBe(text.replaceAll('$', ''));
});

test.each([
  ['A ticket costs $5 and a map $3.', []],
  ['Tiles cost $2.50, $3 or $4 each', []],
  ['It costs $5-$7 per foot', []],
  ['One costs 5$ and the other 3$.', []],
  ['A fence costs $ 5 per foot and a gate $ 30', []],
  ['Paint costs $12 per can. Find $x$ if $2 AB = 3$.', ['x', '2 AB = 3']],
  ['It costs $5. $AB$ is a wall.', ['AB']],
  ['The sides are $3$ and $4 cm$, and $ 5 \\text{ feet} $.', ['3', '4 cm', ' 5 \\text{ feet} ']],
  ['It costs \\$5 and then \\$3', ['\\$5', '\\$3']],
])('a price is no formula in %s', (text, formulas) => {
  expect(formulasIn(text)).toEqual(formulas);
  if (formulas.length === 0) expect(plainText(text)).toBe(text);
});

test('a list shows LaTeX as plain signs', () => {
  expect(plainText('Find $m \\angle A B C$ in \\odot O.')).toBe('Find m∠ABC in ⊙O.');
});

test('a near match is not shown as 1', () => {
  expect([score(0.996), score(1), score(0.29)]).toEqual(['0.99', '1.00', '0.29']);
});

test("an exported proof has every step, and the problem's text stays text", () => {
  const formalization = figureOf(
    ['Perpendicular(Line(A,B),Line(A,C))', 'Equals(Line(A,B),4)', 'Equals(Line(A,C),3)', 'Find(Line(B,C))'],
    { A: [0, 0], B: [80, 0], C: [0, 60] },
    ['AB', 'AC', 'BC'],
  );
  const verdict = solve(solverInput(formalization), { forReaders: true });
  const proved = { id: 'a_1', text: '50% <b>of</b> \\input{x} #1', formalization, verdict };
  const [markdown, latex, json] = Object.values(PROOF_FORMATS).map(({ write }) => write(proved));
  expect(markdown.match(/^\d+\. /gm)).toHaveLength(verdict.proof.length);
  expect(markdown).toContain('\\<b\\>');
  expect(latex.match(/\\item/g)).toHaveLength(verdict.proof.length);
  expect(latex).toContain('50\\%');
  expect(latex).toContain('a\\_1');
  expect(latex).not.toContain('\\input');
  expect(JSON.parse(json)).toMatchObject({ id: 'a_1', status: 'solved', value: 5, checked: true });
});
