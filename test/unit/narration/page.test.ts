import { expect, test } from 'vitest';
import { accountOf } from '../../../src/core/audit/account/account.ts';
import { closingOf } from '../../../src/core/narration/closing.ts';
import { inLines } from '../../../src/core/narration/lines.ts';
import { asChatText, asPlainText } from '../../../src/core/narration/prose.ts';
import { questionProse } from '../../../src/core/narration/question.ts';
import { tell } from '../../../src/core/narration/tell.ts';
import { solverInput } from '../../../src/core/solver/input.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { FOR_READERS } from '../../../src/core/solver/verdict.ts';
import { figureOf } from '../../support/figures.ts';

const box = { left: 0, top: 0, right: 9, bottom: 9 };
const length = (ends, value) => `Equals(LengthOf(Line(${[...ends].join(', ')})), ${value})`;
const angle = (points, value) => `Equals(MeasureOf(Angle(${[...points].join(', ')})), ${value})`;

/** A page that prints these `texts`, which with its marks say the `printed` literals. */
function pageOf({
  text = 'Find x.',
  stated = ['Find(x)'],
  printed = [],
  drawn = [],
  texts = [],
  points,
  lines,
  circles = [],
}) {
  const formalization = figureOf([...printed, ...drawn], points, lines);
  formalization.circles.push(...circles);
  formalization.literals.push(...stated.map((each) => ({ text: each, origin: 'text' as const })));
  const drawing = { printed, texts: texts.map((each) => ({ text: each, box })) };
  return { text, formalization, account: accountOf({ text, formalization, drawing }) };
}

function told(page, key?: string) {
  const verdict = solve(solverInput(page.formalization), FOR_READERS);
  const proof = tell(verdict, page);
  return { ...proof, text: asPlainText(inLines(proof, closingOf(verdict, page, key))) };
}

const WITH_HEIGHT = {
  text: 'If BD = 9 cm, find BC.',
  stated: [length('BD', 9), 'Find(LengthOf(Line(B, C)))'],
  printed: [length('AD', 16), 'Perpendicular(Line(A, C), Line(B, C))', 'Perpendicular(Line(C, D), Line(A, B))'],
  drawn: ['PointLiesOnLine(D, Line(A, B))'],
  texts: ['A', 'B', 'C', 'D', '16'],
  points: { A: [0, 120], B: [250, 120], C: [160, 0], D: [160, 120] },
  lines: ['AB', 'AC', 'BC', 'CD'],
};

test('each given is told with its source', () => {
  const { text } = told(pageOf(WITH_HEIGHT));
  expect(text).toContain('The question tells us that BD = 9. The labels in the diagram tell us that AD = 16.');
  expect(text).toMatch(/The marks in the diagram show that [^.]*AC ⊥ BC[^.]*\. The diagram shows that D lies on AB\./);
  expect(text).not.toContain('Let ');
  expect(text).toMatch(/= 15\nThe answer is 15 cm\.$/);
});

test.each([
  ['arc', 'The labels in the diagram tell us that'],
  ['angle', 'An arc has the measure of its central angle, so the labels in the diagram show that'],
])("an arc's measure that is printed at its %s is told so", (printedAt, words) => {
  const page = pageOf({
    stated: ['Find(MeasureOf(Angle(A, C, B)))'],
    printed: ['Equals(MeasureOf(Arc(A, B)), 90)'],
    drawn: [...'ABC'].map((point) => `PointLiesOnCircle(${point}, Circle(O))`),
    texts: ['A', 'B', 'C', 'O', '90'],
    points: { O: [100, 100], A: [200, 100], B: [100, 200], C: [20, 40] },
    lines: ['AC', 'BC'],
    circles: [{ center: 'O' }],
  });
  page.account.supports[0].printedAt = printedAt;
  expect(told(page).text).toContain(words);
});

test('without an account, no source is claimed', () => {
  const { text } = told({ ...pageOf(WITH_HEIGHT), account: undefined });
  expect(text).toMatch(/^It is given that /);
  expect(text).not.toMatch(/diagram|question/);
});

test('a foot without a name is told in words', () => {
  const stated = ['Find(LengthOf(Line(B, C)))'];
  const printed = [...WITH_HEIGHT.printed, length('BD', 9)];
  const page = pageOf({ ...WITH_HEIGHT, text: 'Find BC.', stated, printed, texts: ['A', 'B', 'C', '16', '9'] });
  expect(told(page).text).toMatch(/^Let D be the foot of the perpendicular from C to (?:AB|BA)\.\n/);
});

test('a label that is printed twice picks out no point', () => {
  const { text, undescribed } = told(
    pageOf({
      printed: [angle('ABC', 'x'), angle('BCA', 'x'), angle('CAB', 40)],
      texts: ['x', 'x', '40'],
      points: { A: [70, 0], B: [0, 200], C: [140, 200] },
      lines: ['AB', 'AC', 'BC'],
    }),
  );
  expect(text).toContain('Let A be the vertex of the angle marked 40°');
  expect(text).toContain('B the bottom left vertex of the figure, and C the bottom right vertex of the figure.');
  expect(undescribed).toEqual([]);
});

test('points that no words tell apart are left to be drawn', () => {
  const { undescribed } = told(
    pageOf({
      printed: [angle('POQ', 'x'), angle('QOR', 'x'), angle('POR', 'x + 8')],
      texts: ['O', 'x', 'x'],
      points: { O: [0, 0], P: [200, -28], Q: [200, 0], R: [200, 28] },
      lines: ['OP', 'OQ', 'OR'],
    }),
  );
  expect(undescribed.length).toBeGreaterThan(0);
});

test('an angle is not named by the tip of a ray that has a named point', () => {
  const { text } = told(
    pageOf({
      printed: [angle('TAC', 50), angle('ABC', 60), angle('BCA', 'x')],
      drawn: ['PointLiesOnLine(B, Line(A, T))'],
      texts: ['A', 'B', 'C', '50', '60', 'x'],
      points: { A: [0, 100], B: [120, 100], T: [200, 100], C: [70, 10] },
      lines: ['AT', 'AC', 'BC'],
    }),
  );
  expect(text).toMatch(/^The labels in the diagram tell us that [^.]*m∠BAC = 50°/);
  expect(text).not.toMatch(/Let |same angle/);
});

test('a numbered angle goes by its number, and needs no points', () => {
  const { text, points } = told(
    pageOf({
      text: 'If m∠1 = 53, find m∠2.',
      stated: ['Equals(MeasureOf(Angle(1)), 53)', 'Find(MeasureOf(Angle(2)))'],
      printed: [angle('AOC', 'MeasureOf(Angle(1))'), angle('COB', 'MeasureOf(Angle(2))')],
      drawn: ['PointLiesOnLine(O, Line(A, B))'],
      texts: ['1', '2'],
      points: { A: [0, 100], O: [100, 100], B: [200, 100], C: [40, 20] },
      lines: ['AB', 'OC'],
    }),
  );
  expect(text).toContain('m∠2 = 180° − 53° = 127°');
  expect(points).toEqual([]);
});

test('a segment that the picture lacks is drawn first, and a rounded key is called so', () => {
  const page = pageOf({
    text: 'ABCD is a rectangle. Find AC.',
    stated: ['Rectangle(A, B, C, D)', 'Find(LengthOf(Line(A, C)))'],
    printed: [length('AB', 2), length('BC', 1)],
    texts: ['A', 'B', 'C', 'D', '2', '1'],
    points: { A: [0, 0], B: [200, 0], C: [200, 100], D: [0, 100] },
    lines: ['AB', 'BC', 'CD', 'DA'],
  });
  expect(told(page, '2.2').text).toMatch(/\. Draw AC\. .*Since √5 ≈ 2\.2361, the rounded answer is 2\.2\.$/s);
  expect(told(page, '2.25').text).toMatch(/the rounded answer is 2\.24\.$/);
  expect(told(page, '\\sqrt{5}').text).toMatch(/\nThe answer is \\sqrt\{5\}\.$/);
});

const onLine = (point, ends) => `PointLiesOnLine(${point}, Line(${[...ends].join(', ')}))`;
const onCircle = (points) => [...points].map((point) => `PointLiesOnCircle(${point}, Circle(O))`);

test('lines go by the names that the question has for them, and a marked right angle by its whole lines', () => {
  const marked = {
    ...WITH_HEIGHT,
    printed: [...WITH_HEIGHT.printed.slice(0, 2), 'Perpendicular(Line(C, D), Line(A, D))'],
  };
  expect(told(pageOf(marked)).text).toContain('CD ⊥ AB');
  const stated = [...WITH_HEIGHT.stated, WITH_HEIGHT.printed[2]];
  const text = 'If DC ⊥ BA and BD = 9, find BC.';
  const asked = pageOf({ ...WITH_HEIGHT, text, stated, printed: WITH_HEIGHT.printed.slice(0, 2) });
  expect(told(asked).text).toMatch(/The question tells us that [^.]*DC ⊥ BA/);
});

test('numbered angles between marked parallels need no points', () => {
  const numbered = (points, number) => angle(points, `MeasureOf(Angle(${number}))`);
  const { text, points } = told(
    pageOf({
      text: 'If m∠1 = 60, find m∠3.',
      stated: ['Equals(MeasureOf(Angle(1)), 60)', 'Find(MeasureOf(Angle(3)))'],
      printed: [
        numbered('TPB', 1),
        numbered('APQ', 2),
        numbered('PQD', 4),
        numbered('CQP', 3),
        'Parallel(Line(A, B), Line(C, D))',
      ],
      drawn: [onLine('P', 'AB'), onLine('Q', 'CD'), onLine('P', 'TQ')],
      texts: ['1', '2', '3', '4'],
      points: { A: [0, 60], P: [130, 60], B: [250, 60], C: [0, 160], Q: [70, 160], D: [250, 160], T: [160, 10] },
      lines: ['AB', 'CD', 'TQ'],
    }),
  );
  expect(text).toContain('the two marked lines are parallel');
  expect(points).toEqual([]);
});

test('the points of a secant are told in their order from the vertex', () => {
  const { text } = told(
    pageOf({
      printed: [angle('APC', 'x'), 'Equals(MeasureOf(Arc(A, C)), 106)', 'Equals(MeasureOf(Arc(B, D)), 32)'],
      drawn: [...onCircle('ABCD'), onLine('B', 'AP'), onLine('D', 'CP')],
      texts: ['x', '106', '32'],
      points: { O: [100, 100], A: [40, 20], B: [196, 72], C: [40, 180], D: [196, 128], P: [280, 100] },
      lines: ['AP', 'CP'],
      circles: [{ center: 'O', radius: 100 }],
    }),
  );
  expect(text).toMatch(/A (?:be )?the farther point where the upper side of the angle marked x meets the circle/);
  expect(text).toMatch(/D (?:be )?the nearer point where the lower side/);
});

test('a diameter that the question states is credited to it', () => {
  const { text } = told(
    pageOf({
      text: 'AB is a diameter of ⊙O, and ∠CAB = 30°. Find ∠ABC.',
      stated: ['IsDiameterOf(Line(A, B), Circle(O))', angle('CAB', 30), 'Find(MeasureOf(Angle(A, B, C)))'],
      drawn: [...onCircle('ABC'), onLine('O', 'AB')],
      texts: ['A', 'B', 'C', 'O'],
      points: { O: [100, 100], A: [0, 100], B: [200, 100], C: [150, 13] },
      lines: ['AB', 'AC', 'BC'],
      circles: [{ center: 'O', radius: 100 }],
    }),
  );
  expect(text).toMatch(
    /^The question tells us that AB is a diameter of ⊙O and [^.]*\. The diagram shows that C lies on ⊙O\./,
  );
});

test.each([
  ['In \\odot K, M N = 16 and m \\widehat M N = 98.', 'In $\\odot K$, $MN = 16$ and $m \\widehat{MN} = 98$.'],
  ['Find the perimeter of \\parallelogram J K L M.', 'Find the perimeter of parallelogram $JKLM$.'],
  ['If Z V = \\frac { 5 a + 1 } { 4 }, find a.', 'If $ZV = \\frac{5 a + 1}{4}$, find $a$.'],
  ['Find x. A = 104 ft^2.', 'Find $x$. $A = 104\\text{ ft}^2$.'],
  ['∠AOB=40°, AB∥CD', '$\\angle AOB=40^\\circ$, $AB\\parallel CD$'],
  [
    'DE parallel  BC, angle 1 = 40.0, then angle C is ()',
    '$DE \\parallel BC$, $\\angle 1 = 40.0$, then $\\angle C$ is ()',
  ],
  ['If cosA = frac {3.0}{5.0}, find BC.', 'If $\\cos A = \\frac{3.0}{5.0}$, find $BC$.'],
  ['Already $AB = 3$ here.', 'Already $AB = 3$ here.'],
  ['A tile costs $5.', 'A tile costs $5.'],
])('the question %s has well-formed mathematics', (text, typeset) => {
  expect(asChatText(questionProse(text))).toBe(typeset);
});

test("a height from an angle draws no diagonal, and names no triangle that is not the sine's", () => {
  const { text } = told(
    pageOf({
      text: 'Find the area of parallelogram ABCD.',
      stated: ['Find(AreaOf(Parallelogram(A, B, C, D)))'],
      printed: [length('AB', 13), length('AD', 9), angle('DAB', 65)],
      texts: ['A', 'B', 'C', 'D', '13', '9', '65'],
      points: { A: [0, 163], B: [260, 163], C: [336, 0], D: [76, 0] },
      lines: ['AB', 'BC', 'CD', 'AD'],
    }),
  );
  expect(text).toMatch(/1\. We have h = A[BD] · sin ∠/);
  expect(text).not.toContain('△');
});
