import { describe, expect, test } from 'vitest';
import type { AuditCase } from '../../../src/core/audit/case.ts';
import type { CleaningCase } from '../../../src/core/cleaning/case.ts';
import { redrawn } from '../../../src/core/cleaning/draft.ts';
import { Mending } from '../../../src/core/cleaning/mending.ts';
import { propose } from '../../../src/core/cleaning/proposal.ts';
import { referencesOf } from '../../../src/core/cleaning/references.ts';
import { applyEdits, describeEdit } from '../../../src/core/editing/edits.ts';
import { emptyFormalization, literalTexts } from '../../../src/core/problem/formalization.ts';
import { figureOf } from '../../support/figures.ts';
import { markAt } from '../../support/page.ts';
import { AB, AC, type Changes, FOOT, GOAL, POINTS, RIGHT_ANGLE, readingWith, triangle } from './cases.ts';

const READ = [RIGHT_ANGLE, AC, FOOT];
const AD = 'Equals(LengthOf(Line(A, D)), 4)';
const NAMES = { A: 'A', B: 'B', C: 'C', D: 'D' };
const { D: _, ...WITHOUT_D } = POINTS;

function cleaned({ key, ...problem }: AuditCase & CleaningCase) {
  const edits = propose(problem, key)?.edits ?? [];
  const after = applyEdits(problem.formalization, edits);
  return { said: edits.map(describeEdit), after, texts: literalTexts(after) };
}
const said = (changes: Changes): string[] => cleaned(triangle(changes)).said;

function withLines(reading, ...lines: string[]) {
  return { ...reading, lines: lines.map((ends) => ({ ends: [...ends], confidence: 1 })) };
}

describe('a full account', () => {
  test('has the stated and printed givens that the proof does without', () => {
    const text = 'If AB = 12 and BD = 8, find BC.';
    const reading = readingWith([...READ, AD], ['5', '4'], 0.99);
    expect(said({ text, reading }).sort()).toEqual([`Add ${AD}`, 'Add Equals(LengthOf(Line(B, D)), 8)']);
  });

  test('has each keypoint on its point', () => {
    const points = { ...POINTS, B: [248, 120] } as typeof POINTS;
    expect(said({ points, reading: readingWith(READ, ['5'], 0.99) })).toEqual(['Place B at (261, 119)']);
  });

  test("keeps a person's point that the parser sees too, but not the parser's own", () => {
    const stray = 'PointLiesOnLine(E, Line(A, C))';
    const plain = readingWith([...READ, stray], ['5'], 0.99);
    const reading = { ...plain, points: [...plain.points, { name: 'E', x: 20, y: 40, confidence: 0.95 }] };
    const problem = triangle({ reading, diagram: [...READ, stray], points: { ...POINTS, E: [20, 40] } });
    const names = (drafted: string[]) => cleaned({ ...problem, drafted }).after.points.map(({ name }) => name);
    expect(names([])).toContain('E');
    expect(names([...READ, stray])).not.toContain('E');
  });

  test('of a bare picture has a stated midpoint that the proof does without', () => {
    const reading = withLines(readingWith(READ, ['5'], 0.99, NAMES), 'AB', 'AD', 'DB', 'BC', 'AC', 'CD');
    const bare = triangle({ reading, text: 'AB = 12, and M is the midpoint of BC. Find BC.' });
    const { texts } = cleaned({ ...bare, formalization: emptyFormalization() });
    expect(texts).toEqual(expect.arrayContaining([GOAL, expect.stringMatching(/^IsMidpointOf/)]));
  });
});

describe('labels that prove the key', () => {
  test('keep what the proof uses against one reading', () => {
    // With AC = 5 and AB = 12 taken for each other, the answer is the same.
    const [long, short] = [AC.replace('5', '12'), AB.replace('12', '5')];
    const reading = readingWith([RIGHT_ANGLE, long, short, FOOT], ['5', '12'], 0.99);
    expect(said({ diagram: [...READ, AB], question: [GOAL], text: 'Find BC.', reading })).toEqual([]);
  });

  test('keep a name against one reading, and take one that the question has too', () => {
    const reading = readingWith(READ, ['5'], 0.99, { D: 'K' });
    expect(said({ reading })).toEqual([]);
    expect(said({ reading, text: 'AB = 12, and K is on AB. Find BC.' })).toContain('Rename D to K');
  });

  test('get no point that only the parser sees', () => {
    const problem = triangle({ points: WITHOUT_D, diagram: [RIGHT_ANGLE, AC] });
    const formalization = { ...problem.formalization, lines: problem.formalization.lines.slice(0, 3) };
    const reading = withLines(readingWith(READ, ['5'], 0.99), 'RS');
    expect(cleaned({ ...problem, formalization, reading }).said).toEqual([]);
  });

  test('keep a keypoint on its labelled line, where the parser sees a point beside it', () => {
    const plain = readingWith(READ, ['5'], 0.99, NAMES);
    const points = plain.points.map((point) => (point.name === 'D' ? { ...point, x: 95, y: 112 } : point));
    expect(said({ reading: { ...plain, points } })).toEqual([]);
  });

  test('lose a measure whose printed number belongs to another literal', () => {
    const spare = 'Equals(LengthOf(Line(B, D)), 5)';
    expect(said({ diagram: [...READ, spare], reading: readingWith(READ, ['5'], 0.99) })).toEqual([`Remove ${spare}`]);
  });

  test.each([
    [[], []],
    [['Perpendicular(Line(B, C), Line(C, D))', 'Perpendicular(Line(C, D), Line(D, A))'], ['Quadrilateral']],
  ])('call a figure no more than the question does, unless the proof needs it', (marks, kinds) => {
    const sides = ['Equals(LengthOf(Line(A, B)), 4)', 'Equals(LengthOf(Line(B, C)), 3)'];
    const angles = marks.length > 0 ? [...marks, 'Perpendicular(Line(A, B), Line(B, C))'] : [];
    const corners = { A: [0, 0], B: [200, 0], C: [200, 150], D: [0, 150] };
    const figure = figureOf([...sides, ...angles], corners, ['AB', 'BC', 'CD', 'DA']);
    const goal = { text: 'Find(PerimeterOf(Rectangle(A, B, C, D)))', origin: 'text' as const };
    const { said: edits } = cleaned({
      ...triangle({ text: 'Find the perimeter of the figure.', choices: ['7', '14'] }),
      formalization: { ...figure, literals: [...figure.literals, goal] },
    });
    expect(edits.map((edit) => /with Find\(PerimeterOf\((\w+)/.exec(edit)?.[1])).toEqual(kinds);
  });

  test('keep a right angle whose mark the parser misses', () => {
    const diagram = [...READ, 'Perpendicular(Line(C, A), Line(A, D))'];
    expect(said({ diagram, reading: readingWith([AC, FOOT], ['5'], 0.99) })).toEqual([]);
  });
});

describe('labels that do not prove the key', () => {
  test('take a printed name, unless an arrow points at the keypoint that has it', () => {
    const plain = readingWith([...READ, AB], ['5', '12'], 0.99, { A: 'D' });
    const open = { text: 'Find BC.', diagram: [RIGHT_ANGLE, FOOT, AB], question: [GOAL] };
    expect(said({ ...open, reading: plain })).toContain('Rename A to D, D to E');
    const marks = [...(plain.page?.marks ?? []), markAt('head', { x: 100, y: 128 })];
    expect(said({ ...open, reading: { ...plain, page: { ...plain.page, marks } } })).toEqual([`Add ${AC}`]);
  });

  test("do not have an arc's measure turned into an angle's", () => {
    const [arc, angle] = ['Arc(C, B)', 'Angle(C, A, B)'].map((part) => `Equals(MeasureOf(${part}), 90)`);
    const problem = triangle({ diagram: [AC, FOOT, arc] });
    const others = [{ name: 'model', content: figureOf([AC, FOOT, angle]) }];
    expect(cleaned({ ...problem, others }).said.filter((edit) => edit.includes(arc))).toEqual([]);
  });

  test('have a point placed where their literals hold, and keep the literals', () => {
    const reading = readingWith([...READ, AD], ['5', '4'], 0.99);
    const changes = { diagram: [RIGHT_ANGLE, FOOT, AD], points: WITHOUT_D, reading };
    expect(said(changes)).toEqual(['Place D at (101, 119)', `Add ${AC}`]);
  });

  describe('and have a cluster of keypoints at one corner', () => {
    const points = { ...POINTS, E: [24, 26], F: [27, 19], G: [16, 27], H: [14, 16], J: [30, 30] } as typeof POINTS;
    const diagram = ['Equals(LengthOf(Line(E, H)), 5)', 'Perpendicular(Line(F, G), Line(G, J))', FOOT];
    const reading = withLines(readingWith(READ, ['5'], 0.99), 'PQ', 'PS', 'SQ', 'QR', 'PR', 'RS');
    const redrawnWith = (changes: Changes, isProven = false) => {
      const problem = triangle({ points, diagram, reading, ...changes });
      return redrawn(new Mending(problem), referencesOf(problem)[0], isProven)?.figure;
    };

    test("become the parser's reading, in their own names", () => {
      const after = redrawnWith({});
      expect(after.points.map(({ name }) => name)).toEqual(['A', 'B', 'C', 'D']);
      expect(literalTexts(after).sort()).toEqual([...READ, AB, GOAL].sort());
    });

    test('lose only keypoints and incidences if they prove the key', () => {
      expect(redrawnWith({}, true)).toBeUndefined();
      expect(redrawnWith({ diagram: READ }, true).points.map(({ name }) => name)).toEqual(['A', 'B', 'C', 'D']);
    });

    test('do not if that reading misses an incidence', () => {
      const footless = { ...reading, literals: reading.literals.slice(0, 2) };
      expect(redrawnWith({ reading: footless })).toBeUndefined();
    });

    test('do not if that reading lacks a given that the page supports', () => {
      const unmarked = { ...reading, literals: reading.literals.slice(1) };
      expect(redrawnWith({ diagram: [...diagram, RIGHT_ANGLE], reading: unmarked })).toBeUndefined();
    });
  });

  test('keep a number that may be in a picture that nobody has read', () => {
    expect(said({ diagram: [...READ, AD], question: [GOAL] })).toEqual([`Add ${AB}`]);
  });

  describe("and a model's reading", () => {
    const text = 'A ladder BC leans so that its foot rests 12 paces along AB. Find BC.';
    const withModel = (given: string, answer: string) => {
      const problem = triangle({ text, answer, question: [GOAL], reading: readingWith(READ, ['5'], 0.99) });
      const { formalization } = problem;
      const content = {
        ...formalization,
        literals: [...formalization.literals, { text: given, origin: 'text' as const }],
      };
      return cleaned({ ...problem, others: [{ name: 'model', content }] }).said;
    };

    test('is proposed where it proves the key from words that the parser cannot read', () => {
      expect(withModel(AB, 'B')).toEqual([`Add ${AB}`]);
    });

    test('is not proposed with a number that the page does not have', () => {
      expect(withModel('Equals(LengthOf(Line(B, C)), 15)', 'C')).toEqual([]);
    });
  });
});
