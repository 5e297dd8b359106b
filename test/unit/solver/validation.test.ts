import { describe, expect, it } from 'vitest';
import { inputOf, type Scene } from '../../../bench/solver/generated/scene.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import type { SolverOptions, Verdict } from '../../../src/core/solver/verdict.ts';

const run = (says: string, figure?: Partial<Scene>, options?: SolverOptions): Verdict =>
  solve(inputOf(says, figure), options);
const TRIANGLE = { points: { A: [0, 0], B: [8, 0], C: [0, 6] } } satisfies Partial<Scene>;

describe('a contradiction', () => {
  it.each([
    ['two values for one length', 'AB = 3; CD = 7; AB = 4; Find(CD)', [0, 2]],
    ['two decimals for one length', 'AB = 5.2; AB = 5.3; Find(AB)', [0, 1]],
    ['a triangle on collinear points', 'AB = 2; Triangle(ABC); PointLiesOnLine(B,AC); Find(AB)', [1, 2]],
    ['a leg longer than its hypotenuse', 'Perpendicular(AC,BC); DE = 1; AC = 9; AB = 5; Find(DE)', [0, 2, 3]],
    ['sides that make no triangle', 'AB = 2; BC = 3; AC = 9; Find(PerimeterOf(Triangle(ABC)))', [0, 1, 2]],
    ['angles that exceed 180°', 'angle BAC = 100; angle ABC = 95; AB = 1; Find(AB)', [0, 1]],
    ['a part longer than the whole', 'PointLiesOnLine(B,AC); AB = 9; AC = 5; Find(AB)', [0, 1, 2]],
    ['a negative length', 'AB = x - 5; x = 2; CD = 1; Find(x)', [0, 1]],
    ['a chord longer than a diameter', 'IsChordOf(AB,Circle(O)); RadiusOf(Circle(O)) = 3; AB = 9; Find(AB)', [0, 1, 2]],
    [
      'an angle at odds with its triangle',
      'Perpendicular(AC,BC); AB = 10; BC = 8; angle BAC = 30; Find(AC)',
      [0, 1, 2, 3],
    ],
    ['lines both parallel and perpendicular', 'Parallel(AB,CD); Perpendicular(AB,CD); AB = 1; Find(AB)', [0, 1]],
    [
      'three collinear points on a circle',
      'IsChordOf(AC,Circle(O)); PointLiesOnCircle(B,Circle(O)); PointLiesOnLine(B,AC); Find(AB)',
      [0, 1, 2],
    ],
  ])('is found in %s', (_, says, clashingLiterals) => {
    const verdict = run(says);
    expect(verdict).toMatchObject({ status: 'inconsistent', value: null, checked: true, clashingLiterals });
    for (const literal of clashingLiterals) expect(verdict.message).toContain(inputOf(says).literals[literal]);
    expect(verdict.proof.at(-1)?.theorem).toBe('Contradiction');
  });

  it('is not seen where rounding explains the difference', () => {
    expect(run('Perpendicular(AB,AC); AB = 4; AC = 3; BC = 5; angle ABC = 37; Find(angle ACB)').status).toBe('solved');
    expect(run('Perpendicular(AB,AC); AB = 5; AC = 5; BC = 7.1; Find(AreaOf(Triangle(ABC)))').value).toBe(12.5);
    expect(run('AB = 3.3; BC = 3.3; AC = 6.7; Find(AB)', { lines: 'ABC' }).status).toBe('solved');
  });

  it('comes with the intended value where only trigonometry refutes a textbook figure', () => {
    const verdict = run('Rhombus(ABCD); AB = 13; EB = 5; angle ABD = 40; Find(AE)', { lines: 'AEC BED' });
    expect(verdict).toMatchObject({
      status: 'inconsistent',
      value: null,
      intended: 12,
      notes: [{ kind: 'impossible-figure' }],
    });
    expect(verdict.clashingLiterals).toEqual(expect.arrayContaining([1, 2, 3]));
  });

  it.each([
    ['IsCentroidOf(G,Triangle(ABC)); AG = 2; BG = 3; GF = 10; Find(CG)', { lines: 'AFB CGF' }, 20],
    [
      'RadiusOf(Circle(O)) = 13; AB = 24; Perpendicular(OC,AB); MeasureOf(Arc(A,C)) = 50; Find(OD)',
      { points: { O: [0, 0], A: [-4, 3], B: [4, 3], C: [0, 5], D: [0, 3] }, lines: 'ADB ODC', circles: 'OABC' },
      5,
    ],
  ] satisfies [string, Partial<Scene>, number][])('comes with the intended value of %s', (says, figure, value) => {
    expect(run(says, figure)).toMatchObject({ status: 'inconsistent', intended: value });
  });
});

describe('a problem without keypoints', () => {
  it.each([
    [
      'angle ABC = 2x; angle BCD = 3x; angle CDA = 90; angle DAB = 120; Find(x)',
      { lines: 'AB BC CD DA' },
      30,
      'is convex',
    ],
    [
      'MeasureOf(Arc(B,D)) = 100; MeasureOf(Arc(A,C)) = 40; Find(angle BPD)',
      { lines: 'APB CPD', circles: 'OABCD' },
      70,
      'is not on arc',
    ],
    ['Tangent(PA,Circle(O)); OP = 10; RadiusOf(Circle(O)) = 6; Find(PA)', {}, 8, 'touches its circle at A'],
    ['OT = 3; PT = 4; Find(OP)', { lines: 'PTQ', circles: 'OT' }, 5, 'is a tangent'],
  ])('says which convention settles %s', (says, figure, value, words) => {
    const notes = [{ kind: 'assumed-layout', message: expect.stringContaining(words) }];
    expect(run(says, figure)).toMatchObject({ value, checked: true, notes });
    expect(run(says, figure, { diagramFacts: false }).status).toBe('unsolved');
  });

  it.each([
    [
      'MeasureOf(Arc(A,B)) = 40; MeasureOf(Arc(A,C)) = 100; Find(MeasureOf(Arc(B,C)))',
      { lines: 'BC', circles: 'OABC' },
    ],
    ['Tangent(AB,Circle(O)); Tangent(AB,Circle(P)); OA = 3; PB = 2; OP = 13; Find(AB)', { circles: 'OA PB' }],
    ['Tangent(PA,Circle(O)); PA = 4; RadiusOf(Circle(O)) = 3; Find(OP)', {}],
    ['Isosceles(Triangle(ABC)); angle BAC = 89; Find(angle ABC)', {}],
    ['Trapezoid(ABCD); AB = 20; CD = 17; angle ABC = 50; Find(angle BCD)', {}],
    ['angle BAC = 40; angle ABD = 30; angle ACD = 40; Find(angle BDC)', { lines: 'AB BD DC CA' }],
  ])('stays open where no convention settles %s', (says, figure) => {
    expect(run(says, figure).status).toBe('unsolved');
  });
});

describe('a rounded given', () => {
  it('gives a range, and no value that passes for exact', () => {
    const { range, exact, answer } = run('Perpendicular(AB,AC); AB = 1.5; AC = 2.5; Find(BC)', TRIANGLE);
    expect([exact, answer?.text]).toEqual([null, 'BC = √34/2']);
    expect(range).toEqual([expect.closeTo(Math.hypot(1.45, 2.45), 5), expect.closeTo(Math.hypot(1.55, 2.55), 5)]);
  });

  it('clashes beyond its own rounding', () => {
    const hypotenuse = (length: number): string =>
      run(`Perpendicular(AB,AC); AB = 10; angle ABC = 15; BC = ${length}; Find(AC)`, TRIANGLE)
        .notes.map(({ kind }) => kind)
        .join();
    expect(hypotenuse(10.4)).toBe('');
    expect(hypotenuse(10.5)).toBe('rounded-whole-numbers');
    expect(run('Perpendicular(AB,AC); AB = 10; angle ABC = 15; BC = 11.5; Find(AC)', TRIANGLE).status).toBe(
      'inconsistent',
    );
  });
});

describe('a quantity', () => {
  const circle = {
    points: { O: [0, 0], A: [5, 0], B: [0, 5] },
    lines: 'OA OB',
    circles: 'OAB',
  } satisfies Partial<Scene>;

  it.each([
    ['MeasureOf(Major(Arc(A,B))) = 7x + 10; angle AOB = 3x; Find(x)', circle, 35],
    ['MeasureOf(Reflex(Angle(A,O,B))) = 4x; angle AOB = x; Find(x)', circle, 72],
    ['OA = 2; angle AOB = 90; Find(AreaOf(Major(Sector(O,A,B))))', circle, 3 * Math.PI],
    ['PerimeterOf(Equilateral(Pentagon(ABCDE))) = 35; Find(SideOf(Pentagon(ABCDE)))', {}, 7],
    ['AB = 5x - x^2; AB = 6; GreaterThan(x, 2.5); Find(x)', {}, 3],
  ])('is found from %s', (says, figure, value) => {
    expect(run(says, figure).value).toBeCloseTo(value, 8);
  });
});

describe('the input', () => {
  it('may have blank lines and comments', () => {
    const literals = ['', '// a remark', 'AB = 3', 'Find(AB)'];
    expect(solve({ ...inputOf(''), literals })).toMatchObject({ status: 'solved', notes: [], usedLiterals: [2, 3] });
  });

  it('is invalid with a malformed literal that the goal may need', () => {
    const verdict = run('Equals(AB,; Find(AB)');
    expect(verdict).toMatchObject({ status: 'invalid', notes: [{ kind: 'malformed', literal: 0 }] });
    expect(verdict.message).toContain('malformed');
  });

  it('is never solved by ignoring a malformed literal', () => {
    const verdict = run('Nonsense(A); AB = 3; Find(AB)');
    expect(verdict).toMatchObject({
      status: 'invalid',
      value: null,
      intended: 3,
      notes: [{ kind: 'malformed', literal: 0 }],
    });
    expect(verdict.message).toContain('Nonsense');
  });

  it.each([
    ['AB = 3', 'no goal', 'goal'],
    ['', 'no goal', 'goal'],
    ['AB = 3; Find(AB); Find(x)', '2 goals', 'goal'],
    ['AB = 3; Find(AreaOf(Shaded(Shape($))))', 'write out which figure', 'unresolved'],
    ['AB = 3; Find(MeasureOf(Arc(A,B)))', 'on which circle', 'goal'],
  ])('is invalid as "%s"', (says, words, kind) => {
    const verdict = run(says, TRIANGLE);
    expect([verdict.status, verdict.notes[0]?.kind]).toEqual(['invalid', kind]);
    expect(verdict.message).toContain(words);
  });

  it('asks for the circle where a point is put on an arc', () => {
    const { notes } = run('AB = 3; PointLiesOnCircle(C,Arc(A,B)); Find(BC)', TRIANGLE);
    expect(notes.map(({ message }) => message).join()).toContain('write the circle in place of Arc(A, B)');
  });

  it('leaves a shape unresolved where its outline may include a guide line', () => {
    const figure = {
      points: { A: [0, 0], B: [5, 0], H: [9, 0], C: [9, 4] },
      lines: 'ABH BC CH AC',
    } satisfies Partial<Scene>;
    const verdict = run('AB = 5; BH = 4; CH = 4; Perpendicular(CH,AH); Find(AreaOf(Shape($)))', figure);
    expect([verdict.status, verdict.notes[0]?.kind]).toEqual(['invalid', 'unresolved']);
  });

  it('may repeat its goal', () => {
    expect(run('AB = 3; Find(AB); Find(AB)').value).toBe(3);
  });

  it('gets a note for a point that the diagram lacks, and for a literal that cannot be used', () => {
    const { status, notes } = run('AB = 3; AZ = 1; UseTheorem(Pythagoras); Find(AB)', TRIANGLE);
    expect(status).toBe('solved');
    expect(notes).toMatchObject([
      { kind: 'unknown-point', literal: 1 },
      { kind: 'unused', literal: 2 },
    ]);
  });
});

describe('an open goal', () => {
  it('comes with what was learned and what is missing', () => {
    const { status, learned, openQuantities } = run('Perpendicular(AB,AC); angle ABC = 30; Find(BC)', TRIANGLE);
    expect(status).toBe('unsolved');
    expect(learned.map(({ text }) => text)).toContainEqual(expect.stringMatching(/60°/));
    expect(openQuantities.map(({ text }) => text).sort()).toEqual(['AB', 'AC']);
  });

  it('is not settled by picking one of two positive roots', () => {
    const { status, notes } = run('AB = 5x - x^2; AB = 6; Find(x)');
    expect([status, notes[0]?.message]).toEqual(['unsolved', expect.stringContaining('2 or 3')]);
  });

  it('takes the only positive root, and says so', () => {
    expect(run('AB = x^2 - x; AB = 6; Find(x)')).toMatchObject({
      value: 3,
      determined: false,
      assumptions: [expect.stringContaining('positive root')],
    });
  });

  it('comes with two figures that differ, and the measures that would fix it', () => {
    const { determined, figures, missing } = run('AB = 8; AC = 6; Find(BC)', { ...TRIANGLE, lines: 'AB BC CA' });
    expect([determined, missing?.needed]).toEqual([false, 1]);
    expect(missing?.measures.map(({ text }) => text)).toContainEqual(expect.stringMatching(/∠(BAC|CAB)/));
    const ratios = figures.map(({ points }) => {
      const [a, b, c] = ['A', 'B', 'C'].map((name) => points.find((point) => point.name === name));
      return [b, c].map((end) => Math.hypot(end.x - a.x, end.y - a.y)).reduce((first, second) => first / second);
    });
    expect(ratios).toEqual([expect.closeTo(8 / 6, 1), expect.closeTo(8 / 6, 1)]);
    expect(figures[0]?.value).not.toBeCloseTo(figures[1]?.value, 2);
  });

  it.each([
    ['shape', 'AB = 8; AC = 6; Find(BC)'],
    ['size', 'Angle(B, A, C) = 50; Angle(A, B, C) = 60; Find(BC)'],
  ])('comes with two figures whose %s differs for the eye, drawn to one scale', (_, literals) => {
    const { figures } = run(literals, { ...TRIANGLE, lines: 'AB BC CA' });
    const [first, second] = figures.map(({ points, value }) => {
      const [b, c] = ['B', 'C'].map((name) => points.find((point) => point.name === name));
      return { value, pixels: Math.hypot(b.x - c.x, b.y - c.y) };
    });
    expect(Math.abs(second.value / first.value - 1)).toBeGreaterThan(0.2);
    expect(second.pixels / first.pixels).toBeCloseTo(second.value / first.value, 2);
  });

  it('is not settled by measuring the diagram', () => {
    expect(run('AB = 8; AC = 6; Find(BC)', TRIANGLE).status).toBe('unsolved');
  });

  it('is not settled by assuming an order that nothing gives', () => {
    expect(run('angle ABD = 30; angle DBC = 40; Find(angle ABC)').status).toBe('unsolved');
    expect(run('angle AOB = 160; Find(angle ACB)', { circles: 'OABC' }).status).toBe('unsolved');
    expect(run('angle AOB = 40; Find(angle ACB)', { circles: 'OABC' }).status).toBe('unsolved');
    expect(run('Triangle(ABC); angle BAC = 30; BC = 4; AC = 6; Find(angle ABC)').status).toBe('unsolved');
  });
});

describe('a proof', () => {
  it('goes through the cases where the literals leave several', () => {
    const verdict = run('Isosceles(Triangle(ABC)); angle BAC = 110; Find(angle ABC)');
    expect(verdict).toMatchObject({ value: 35, checked: true, assumptions: [], usedLiterals: [0, 1, 2] });
    expect(verdict.proof.filter(({ theorem }) => theorem === 'Case')).toHaveLength(3);
    expect(verdict.proof.map(({ number }) => number)).toEqual(verdict.proof.map((_, index) => index + 1));
  });

  it('lists the case that only the drawing picks', () => {
    const figure = { points: { A: [0, 9], B: [-4, 0], C: [4, 0] } } satisfies Partial<Scene>;
    expect(run('Isosceles(Triangle(ABC)); angle BAC = 50; Find(angle ABC)', figure)).toMatchObject({
      value: 65,
      determined: false,
      assumptions: [expect.stringContaining('AB = AC')],
    });
  });

  it.each([
    [
      'Tangent(Circle(O),Circle(P)); OA = 5; PB = 3; Find(OP)',
      { points: { O: [0, 0], P: [8, 0], A: [0, 5], B: [8, 3] }, circles: 'OA PB' },
      8,
    ],
    [
      'Tangent(AB,Circle(O)); Tangent(AB,Circle(P)); OA = 3; PB = 2; OP = 13; Find(AB)',
      { points: { A: [0, 0], B: [12, 0], O: [0, 3], P: [12, -2] }, lines: 'AB OA PB OP', circles: 'OA PB' },
      12,
    ],
  ] satisfies [string, Partial<Scene>, number][])('adds a point for %s', (says, figure, value) => {
    const { proof, usedLiterals, ...verdict } = run(says, figure);
    expect(verdict).toMatchObject({ value, checked: true });
    expect(proof.map(({ theorem }) => theorem)).toContain('Auxiliary point H');
    expect(Math.max(...usedLiterals)).toBeLessThan(inputOf(says, figure).literals.length);
  });

  it('finds that points are concyclic', () => {
    const figure = {
      points: { A: [5, 0], B: [1, 5], C: [-4, 3], D: [-1, -5] },
      lines: 'AB BC CD DA AC BD',
    } satisfies Partial<Scene>;
    expect(run('angle ABC = 110; angle ADC = 70; angle BAC = 25; Find(angle BDC)', figure).value).toBe(25);
  });

  it('can end in a statement', () => {
    const verdict = run('Parallelogram(ABCD); Prove(Congruent(Triangle(ABC),Triangle(CDA)))');
    expect(verdict).toMatchObject({ status: 'solved', value: null, checked: true });
    expect(verdict.answer?.text).toContain('≅');
  });

  it('leaves out the givens that it does not need, and names the objects of each step', () => {
    const { usedLiterals, proof } = run('Perpendicular(AB,AC); AB = 4; DE = 9; AC = 3; Find(BC)', TRIANGLE);
    expect(usedLiterals).toEqual([0, 1, 3, 4]);
    const parts = proof.find(({ theorem }) => theorem === 'Pythagorean theorem')?.parts;
    expect([parts?.segments.length, parts?.angles[0]?.[1], parts?.polygons.length]).toEqual([3, 'A', 1]);
  });

  it('credits the incidence by which one angle has two names', () => {
    expect(run('angle DAC = 40; Find(angle BAC)', { lines: 'ADB' }).usedLiterals).toEqual([0, 1, 2]);
  });
});

describe('the options', () => {
  const says = 'Trapezoid(ABCD); angle EBC = 70; AB = 9; Find(angle BCD)';
  const figure = {
    points: { A: [0, 0], E: [4, 0], B: [9, 0], C: [7, 4], D: [1, 4] },
    lines: 'AEB',
  } satisfies Partial<Scene>;

  it('mark what is read from the diagram', () => {
    expect(run(says, figure).proof.map(({ kind }) => kind)).toEqual(['diagram', 'theorem', 'algebra']);
  });

  it.each(['deduction', 'algebra', 'diagramFacts'])('leave the problem unsolved without %s', (name) => {
    expect(run(says, figure, { [name]: false }).status).toBe('unsolved');
  });

  it('leave implied relations out without completion', () => {
    const implied = 'IsMidpointOf(M,AB); AM = 3; Find(AB)';
    expect([run(implied).value, run(implied, {}, { completion: false }).value]).toEqual([6, null]);
  });

  it('give the whole search as the proof without minimizing', () => {
    const whole = run(says, figure, { minimize: false });
    expect(whole).toMatchObject({ value: 110, checked: true });
    expect(whole.proof.length).toBeGreaterThan(10);
  });
});

describe('the caps', () => {
  it('end in a status when the time is up', () => {
    expect(run('AB = 3; Find(AB)', {}, { timeoutMs: 0 })).toMatchObject({ status: 'timeout', value: null });
  });

  it('end in a status when the work runs out, however long the time', () => {
    const names = Array.from({ length: 40 }, (_, index) => `P${index}`);
    const points = names.map((name, index) => ({ name, x: Math.cos(index * index), y: Math.sin(index * index) }));
    const lines = names.flatMap((a) => names.map((b) => [a, b] as const));
    const verdict = solve(
      { literals: ['Find(x)'], points, lines, circles: [] },
      { timeoutMs: Infinity, isTrial: true },
    );
    expect([verdict.status, verdict.message]).toEqual(['timeout', expect.stringContaining('limit of work')]);
  });

  it('refuse a figure with too many points', () => {
    const literals = Array.from({ length: 100 }, (_, index) => `Line(A,P${index})`);
    expect(solve({ ...inputOf(''), literals }).message).toContain('80 points');
  });
});
