import { describe, expect, it } from 'vitest';
import { angle, length, type Point } from '../../../bench/solver/generated/plane.ts';
import { inputOf, type Scene, split } from '../../../bench/solver/generated/scene.ts';
import { trueStatements } from '../../../bench/solver/statements/falsify.ts';
import { pairsOf } from '../../../src/core/common/lists.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import { Deduction } from '../../../src/core/solver/deduction.ts';
import type { Fact } from '../../../src/core/solver/facts/claim.ts';
import { Typesetter } from '../../../src/core/solver/proof/statement.ts';
import { Search } from '../../../src/core/solver/search.ts';
import { THEOREMS } from '../../../src/core/solver/theorems/catalogue.ts';
import type { Theorem } from '../../../src/core/solver/theorems/theorem.ts';
import { someEqualAngles } from '../../../src/core/solver/theorems/triangles.ts';
import type { SolverInput } from '../../../src/core/solver/verdict.ts';
import { problemOf, unhurried } from './inputs.ts';
import { Oracle } from './oracle.ts';
import { SCENES } from './scenes.ts';

const FIGURES_PER_SCENE = 2;
const RELABELLINGS = 3;

/** The same figure told in several ways, so that theorems apply in both directions. */
function tellings(scene: Scene, random: () => number): string[] {
  const at = (name: string): Point => scene.points[name] as Point;
  const segments = split(scene.lines, ' ').flatMap((line) => pairsOf([...line]));
  const lengths = segments.map(([a, b]) => `${a}${b} = ${length(at(a), at(b))}`);
  const angles = pairsOf(segments).flatMap(([one, other]) => {
    const vertex = one.find((end) => other.includes(end));
    const [a, b] = [...one, ...other].filter((end) => end !== vertex) as [string, string];
    const size = vertex ? angle(at(a), at(vertex), at(b)) : 0;
    return size > 1 && size < 179 ? [`angle ${a}${vertex}${b} = ${size}`] : [];
  });
  const some = [...lengths, ...angles].filter((_, __, all) => random() < 3 / all.length);
  const says = scene.says ?? '';
  const wants = split(scene.wants, ';').map((quantity) => `${quantity} = ${quantity}`);
  return [[says], [says, ...some], lengths, [...angles, ...lengths.slice(0, 1)]].map((told) =>
    [...told, ...wants, 'Find(x)'].join(';'),
  );
}

/** Some theorems are tried only for a goal. Here the scene's statements are to be proved from their points' distances. */
function asGoals(scene: Scene): SolverInput[] {
  const statements = scene.says?.match(
    /(?:Isosceles|Equilateral|Right)\(Triangle\(\w+\)\)|Square\(\w+\)|IsMidpointOf\(\w,\w\w\)/g,
  );
  return (statements ?? []).flatMap((statement) => {
    const names = statement.replace(/\w+\(/g, '').match(/[A-Z]/g);
    const lengths = pairsOf(names).map(([a, b]) => `${a}${b} = ${length(scene.points[a], scene.points[b])}`);
    return [scene, { points: scene.points }].map((told) =>
      inputOf([...lengths, `Prove(${statement})`].join(';'), told),
    );
  });
}

/** By the names of the statement's parameters. An arc is a circle, two ends, and two numbers that say which arc. */
function isPointArgument({ name, state }: Theorem, index: number): boolean {
  if (OF_ARCS.test(name)) return index === 1 || index === 2;
  if (OF_ONE_CIRCLE.test(name)) return index > 0;
  const parameters = /\(([^)]*)\)/.exec(String(state))?.[1]?.split(',') ?? [];
  return !/^\s*(?:circle|other|first|second|ratio|skipped|corner|known|is[A-Z]\w*)$/.test(parameters[index + 1] ?? '');
}
const OF_ARCS = /full circle|halves the circle|under 180|Length of an arc|Area of a sector/;
const OF_ONE_CIRCLE = /one radius from the centre|Area from the inscribed circle|Sides of a circumscribed polygon/;

const applied = new Map<Theorem, number>();
const falsehoods = new Map<Theorem | undefined, Set<string>>();

function judge(theorem: Theorem | undefined, isTrue: boolean, describeIt: () => string): void {
  if (theorem) applied.set(theorem, (applied.get(theorem) ?? 0) + 1);
  if (!isTrue) falsehoods.set(theorem, (falsehoods.get(theorem) ?? new Set()).add(describeIt()));
}

function explore(name: string, scene: Scene, input: SolverInput, random: () => number, isGuided = false): void {
  const problem = problemOf(input);
  const coordinates = Float64Array.from(problem.drawing.figure.names.flatMap((point) => scene.points[point] ?? [0, 0]));
  const { known } = new Search(problem, {}, unhurried(), isGuided ? { figure: coordinates } : {});
  known.keepsAlternatives = true;
  if (isGuided) new Deduction(known, {}).runTheorems('shortcut');
  const { figure } = known;
  const oracle = new Oracle(figure, scene.points);
  const written = ({ claim }: Pick<Fact, 'claim'>): string =>
    `${name}, given ${input.literals.slice(0, 4)}, ${input.points.length} keypoints: ${new Typesetter(figure).claim(claim).text}`;
  const faulty = known.facts.find(({ claim }) => !oracle.holds(claim));
  for (const fact of known.facts.slice(0, faulty && faulty.id + 1)) {
    judge(fact.reason.by === 'theorem' ? fact.reason.theorem : undefined, fact !== faulty, () => written(fact));
  }

  // A goal is proved once, by whichever theorem comes first. The others that would prove it are tried here.
  for (const theorem of known.toProve.length > 0
    ? THEOREMS.filter((each) => each.stage === 'basic' && !applied.has(each))
    : [])
    for (const args of theorem.match(known, figure)) {
      const { needs, layout, gives } = theorem.state(figure, ...args);
      if (layout === false || !needs.every((need) => known.follows(need))) continue;
      for (const claim of gives) judge(theorem, oracle.holds(claim), () => written({ claim }));
    }

  // This one is proposed only for angles that refute it, which no true figure has.
  for (const corners of known.all('isosceles').filter(({ length }) => length === 3))
    for (const claim of someEqualAngles.state(figure, ...corners).gives)
      judge(someEqualAngles, oracle.holds(claim), () => written({ claim }));

  // A matcher proposes only sensible points. The statement must hold for any others that meet its premises.
  const instances = new Map(
    known.facts.flatMap(({ reason }) => (reason.by === 'theorem' ? [[reason.theorem, reason.args]] : [])),
  );
  for (const [theorem, args] of instances) {
    if (
      theorem.stage === 'diagram' ||
      /Equal arcs have equal measures|Area addition|close up|from sides and angles|Diagonal of a regular|base and height|eights? of (a trapezoid|similar)|scale/.test(
        theorem.name,
      )
    )
      continue;
    for (let round = 0; round < RELABELLINGS; round++) {
      const isPoint = (index: number): boolean => isPointArgument(theorem, index);
      const points = args.filter((_, index) => isPoint(index));
      const [p, q] = [points[Math.floor(random() * points.length)], Math.floor(random() * figure.points.length)];
      const swapped = args.map((point, index) =>
        !isPoint(index) ? point : point === p ? q : point === q ? (p as number) : point,
      );
      // No arc is told from the other by one of its own ends.
      if (OF_ARCS.test(theorem.name) && swapped.slice(1, 3).includes(swapped[4])) continue;
      const { needs, layout, gives } = theorem.state(figure, ...swapped);
      if (layout === false || !needs.every((need) => oracle.holds(need))) continue;
      for (const claim of gives) judge(theorem, oracle.holds(claim), () => `relabelled ${written({ claim })}`);
    }
  }
}

describe('on random figures', () => {
  // The figures have a stream of their own, so that a change to the solver does not draw other ones.
  const [random, relabelling] = [seededRandom(2024), seededRandom(2025)];
  for (const [name, build] of Object.entries(SCENES)) {
    for (let figure = 0; figure < FIGURES_PER_SCENE; figure++) {
      const scene = build((low, high) => low + (high - low) * random());
      const inputs = tellings(scene, random).map((says) => inputOf(says, scene));
      const withoutKeypoints = figure === 0 ? [{ ...(inputs[0] as SolverInput), points: [] }] : [];
      for (const input of [...inputs, ...withoutKeypoints, ...(figure === 0 ? asGoals(scene) : [])])
        explore(name, scene, input, relabelling);
      // Some theorems are tried only where a figure shows that their premises are true.
      explore(name, scene, inputs[0] as SolverInput, relabelling, true);
    }
  }

  // Some theorems are tried only for a statement of their kind.
  for (const input of trueStatements(random)) {
    const points = Object.fromEntries(input.points.map(({ name, x, y }) => [name, [x, y] as const]));
    explore('a statement', { points, lines: '' }, input, relabelling);
  }

  const square = { points: { A: [1, 0], B: [7, 0], C: [0, 2], D: [0, 6] }, lines: 'AB CD AC' } satisfies Scene;
  const turn = angle(square.points.B, square.points.A, square.points.C);
  const says = `angle BAC = ${turn}; angle ACD = ${270 - turn}; Prove(Perpendicular(AB,CD))`;
  explore('perpendiculars to prove', square, inputOf(says, square), relabelling);

  it.each(THEOREMS.map((theorem) => [theorem.name, theorem] as const))('%s applies, and holds', (_, theorem) => {
    expect([...(falsehoods.get(theorem) ?? [])]).toEqual([]);
    expect(applied.get(theorem)).toBeGreaterThan(0);
  });

  it('algebra derives nothing false, and no contradiction', () => {
    expect([...(falsehoods.get(undefined) ?? [])]).toEqual([]);
  });
});

it('names no two theorems alike', () => {
  expect(new Set(THEOREMS.map(({ name }) => name)).size).toBe(THEOREMS.length);
});
