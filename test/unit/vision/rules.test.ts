import { describe, expect, test } from 'vitest';
import { applyChanges } from '../../../src/core/editing/edits.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { likelyLabels } from '../../../src/core/vision/beam-search.ts';
import { readLettering } from '../../../src/core/vision/lettering.ts';
import { assign } from '../../../src/core/vision/meaning/assign.ts';
import { inNamesOfFigure } from '../../../src/core/vision/naming/figure-names.ts';
import { compareWithReading } from '../../../src/core/vision/proposals.ts';
import { DOUBTFUL_BELOW, NOTHING_READ } from '../../../src/core/vision/reading.ts';
import { TEXT_KINDS } from '../../../src/core/vision/symbols.ts';
import { ALPHABET, transcribe } from '../../../src/core/vision/transcription.ts';
import { diagramFor } from '../../../src/core/vision/with-question.ts';
import { figureOf } from '../../support/figures.ts';

function readingOf(literals, points, lines = [], printed = '') {
  const figure = figureOf(literals, points, lines);
  return {
    ...NOTHING_READ,
    points: figure.points.map((point) => ({
      ...point,
      confidence: 1,
      printed: printed.includes(point.name) ? { name: point.name, confidence: 1 } : undefined,
    })),
    lines: figure.lines.map((ends) => ({ ends, confidence: 1 })),
    literals: literals.map((text) => ({ text, confidence: 0.9 })),
  };
}

const CORNERS = { A: [0, 0], B: [0, 150], C: [200, 150] };
const SIDES = ['Equals(LengthOf(Line(A, B)), 3)', 'Equals(LengthOf(Line(B, C)), 4)'];
const TRIANGLE = readingOf(SIDES, CORNERS, ['AB', 'BC', 'AC']);

test('a digit that the reader misses is found by reading again, and the text is then in doubt', async () => {
  const labels = [
    { text: '1', chance: 0.9 },
    { text: '12', chance: 0.98 },
  ];
  const read = async ({ width }) => {
    const { text, chance } = labels.shift();
    const signs = [...[...text].join('   ').padEnd(width / 2)];
    const chanceOf = (each, sign) =>
      each === sign ? (sign === ' ' ? 1 : chance) : each === '7' && sign === '1' ? 1 - chance : 0;
    return Float32Array.from(signs.flatMap((sign) => [...ALPHABET].map((each) => Math.log(chanceOf(each, sign)))));
  };
  const paper = { width: 60, height: 40, rgb: new Uint8Array(3 * 60 * 40).fill(255) };
  const box = { left: 10, top: 10, right: 40, bottom: 30 };
  const symbol = { family: 'text', box, confidence: 1, variants: TEXT_KINDS.map((kind) => Number(kind === 'length')) };
  const [{ text, confidence }] = await readLettering({ read }, paper, [symbol], {}, 20);
  expect(text).toBe('12');
  expect(confidence).toBeLessThan(DOUBTFUL_BELOW);
});

describe('transcription', () => {
  const read = (label, likeliest, gap = [' ', ' ']) => {
    const frames = [...label]
      .flatMap((sign) => [sign, ...gap])
      .map((sign) => Float32Array.from([...ALPHABET], (each) => Math.log(Number(each === sign))));
    const { text, kind } = transcribe(frames, {
      box: {},
      confidence: 1,
      variants: TEXT_KINDS.map((each) => Number(each === likeliest)),
    });
    return [text, kind];
  };

  test.each([
    ['{3/2}x+11', 'length', '\\frac{3}{2}x+11', 'length'],
    ['4√3}§', 'length', '4\\sqrt{3}', 'length'],
    ['(x^2+2x)°', 'degree', 'x^{2}+2x', 'degree'],
    ['1,200§', 'length', '1200', 'length'],
    ['45°', 'length', '45', 'degree'],
    ['x', 'point', 'X', 'point'],
    ['X', 'length', 'x', 'length'],
    ['0', 'length', 'O', 'point'],
    ['177', 'length', '177', 'length'],
    ['A_1', 'point', 'A1', 'point'],
  ])('%s, taken for a %s, is %s', (label, likeliest, text, kind) =>
    expect(read(label, likeliest)).toEqual([text, kind]),
  );

  test('a sign in two columns running is one', () => expect(read('177', 'length', [' '])).toEqual(['17', 'length']));

  test('a sign whose chance is spread over two frames is not lost', () => {
    const frame = new Map([
      [' ', 0.6],
      ['4', 0.4],
    ]);
    expect(likelyLabels([frame, frame])).toEqual([
      ['4', expect.closeTo(0.64)],
      ['', expect.closeTo(0.36)],
    ]);
  });
});

test('two texts share out their parts at the least cost, and a close call is doubtful', () => {
  const options = (...costs) => costs.map((cost, target) => ({ target, cost }));
  const [first, second, third] = assign([options(0, 0.5), options(0, 6), options(20, 20)], 10);
  expect([first.target, second.target, third]).toEqual([1, 0, undefined]);
  expect(first.share).toBeLessThan(0.5);
  expect(second.share).toBeGreaterThan(0.99);
});

describe('proposals', () => {
  test('keep the existing names, replace a wrong value, and remove nothing', () => {
    const own = ['Equals(LengthOf(Line(Q, A)), 8)', 'Isosceles(Triangle(A, Q, R))'];
    const figure = figureOf(own, { Q: [1, 1], A: [0, 156] }, ['QA', 'AR']);
    const { proposals, unseen } = compareWithReading(figure, TRIANGLE, '');
    expect(unseen.map(({ text }) => text)).toEqual([own[1]]);
    const accepted = applyChanges(figure, proposals);
    expect(accepted.points).toEqual([
      { name: 'Q', x: 1, y: 1 },
      { name: 'A', x: 0, y: 150 },
      { name: 'R', x: 200, y: 150 },
    ]);
    expect(literalTexts(accepted)).toEqual([
      'Equals(LengthOf(Line(Q, A)), 3)',
      own[1],
      'Equals(LengthOf(Line(A, R)), 4)',
    ]);
    expect(compareWithReading(accepted, TRIANGLE, '').proposals).toEqual([]);
  });

  test('a literal that is accepted alone brings its points', () => {
    const { proposals } = compareWithReading(
      figureOf([]),
      readingOf(SIDES, CORNERS, ['AB', 'BC', 'AC'], 'ABC'),
      'Find AC.',
    );
    expect(proposals.at(-1).subject).toBe('Find(LengthOf(Line(A, C)))');
    const accepted = applyChanges(
      figureOf([]),
      proposals.filter(({ subject }) => subject === SIDES[1]),
    );
    expect(accepted.points.map(({ name }) => name)).toEqual(['B', 'C']);
  });
});

test('points without a position or a printed name are found by what is said of them', () => {
  const figure = figureOf(['Equals(LengthOf(Line(B, C)), 3)', 'Equals(LengthOf(Line(A, C)), 4)'], {}, [
    'AB',
    'BC',
    'AC',
  ]);
  expect(inNamesOfFigure(TRIANGLE, figure).points.map(({ name }) => name)).toEqual(['B', 'C', 'A']);
});

test("a line's name is used only if the question speaks of it", () => {
  const namedLines = [
    { name: 'm', points: ['A', 'B'], confidence: 1 },
    { name: 't', points: ['A', 'C'], confidence: 1 },
  ];
  const literals = literalTexts(diagramFor({ ...TRIANGLE, namedLines }, 'Find x so that m \\parallel n.'));
  expect(literals).toEqual([...SIDES, 'PointLiesOnLine(A, Line(m))', 'PointLiesOnLine(B, Line(m))']);
});

test('a bare number is an angle if the question calls it one', () => {
  const asAngle = 'Equals(MeasureOf(Angle(B, A, C)), MeasureOf(angle 3))';
  const reading = { ...TRIANGLE, literals: [{ text: SIDES[0], asAngle, confidence: 0.5 }] };
  expect(literalTexts(diagramFor(reading, 'Find m \\angle 3.'))).toEqual([asAngle]);
  expect(literalTexts(diagramFor(reading, 'Find m \\angle 13.'))).toEqual([SIDES[0]]);
});
