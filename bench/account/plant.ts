import { MERE_MENTIONS } from '../../src/core/audit/account/question.ts';
import { provesKey } from '../../src/core/audit/account/standing.ts';
import type { AuditCase } from '../../src/core/audit/case.ts';
import { drawSample } from '../../src/core/common/random.ts';
import { factsOf } from '../../src/core/compare/differences.ts';
import { type Stated, statedIn } from '../../src/core/compare/stated.ts';
import { applyEdits, type Edit, literalEdit, placing } from '../../src/core/editing/edits.ts';
import { drawingOf } from '../../src/core/geometry/drawing.ts';
import { distanceTo, polar } from '../../src/core/geometry/plane.ts';
import { constantValue } from '../../src/core/language/evaluate.ts';
import { freshPointName } from '../../src/core/language/names.ts';
import { isCall, isGoal } from '../../src/core/language/term.ts';
import { type Literal, pointNames } from '../../src/core/problem/formalization.ts';
import { solverInput } from '../../src/core/solver/input.ts';
import { solve } from '../../src/core/solver/solve.ts';
import type { Verdict } from '../../src/core/solver/verdict.ts';
import { withOtherDigit } from '../audit/plant.ts';

const OFF_PX = 12;
/** A point that is nearer to a line than this may truly be on it. */
const OFF_LINE_PX = 5;
const MOST_TRIES = 4;

/** Each gives the faults of its sort that a problem allows, as one edit each. */
type Planter = (problem: AuditCase, verdict: Verdict, random: () => number) => Edit[];

const PLANTERS = {
  'changed unused given': (problem, verdict) =>
    unusedGivens(problem, verdict).flatMap((given) =>
      withOtherDigit(given).map((text) => literalEdit(given, { ...given, text })),
    ),
  // Dropping a literal that another one repeats changes nothing.
  'dropped unused given': (problem, verdict) =>
    unusedGivens(problem, verdict)
      .filter((given) => !isSaid(given, problem.formalization.literals.toSpliced(given.index, 1)))
      .map((given) => literalEdit(given, undefined)),
  'true measure that is not printed': ({ formalization }, { proof }) =>
    statedIn(
      proof.flatMap(({ conclusion: { equation } }): Literal[] =>
        equation ? [{ text: equation, origin: 'diagram' }] : [],
      ),
    )
      .filter(
        ({ term: { args } }) => isCall(args[0], 'LengthOf', 'MeasureOf') && args[1] && constantValue(args[1]) !== null,
      )
      .filter((measure) => !isSaid(measure, formalization.literals))
      .map((measure) => literalEdit(undefined, measure)),
  'keypoint 12 px off': ({ formalization }, _, random) =>
    formalization.points.map((point) => placing({ ...point, ...polar(point, OFF_PX, 2 * Math.PI * random()) })),
  // A name that is printed nowhere cannot be wrong.
  'wrong name': ({ formalization, reading }) => {
    const names = formalization.points.map(({ name }) => name);
    const fresh = freshPointName(pointNames(formalization));
    const renaming = (...pairs: [string, string][]): Edit => ({ kind: 'rename', rename: { names: pairs, kept: [] } });
    return names
      .filter((name) => reading?.points.some(({ printed }) => printed?.name === name))
      .flatMap((name) => [
        renaming([name, fresh]),
        ...names.filter((other) => other !== name).map((other) => renaming([name, other], [other, name])),
      ]);
  },
  'false collinearity': ({ formalization }) =>
    drawingOf(formalization).lines.flatMap((line) =>
      formalization.points
        .filter((point) => distanceTo(line, point) > OFF_LINE_PX)
        .map(({ name }) =>
          literalEdit(undefined, {
            text: `PointLiesOnLine(${name}, Line(${line.from.name}, ${line.to.name}))`,
            origin: 'diagram',
          }),
        ),
    ),
} satisfies Record<string, Planter>;

export type FaultSort = keyof typeof PLANTERS;
export const FAULT_SORTS = Object.keys(PLANTERS) as FaultSort[];

export interface PlantedFault {
  sort: FaultSort;
  edit: Edit;
  problem: AuditCase;
  verdict: Verdict;
}

/** The sorts take turns, each on random problems until it finds a fault after which the key is still proved. */
export function plantFaults(problems: readonly AuditCase[], size: number, random: () => number): PlantedFault[] {
  return Array.from({ length: size }, (_, turn) => {
    const sort = FAULT_SORTS[turn % FAULT_SORTS.length] as FaultSort;
    for (const original of drawSample(problems, problems.length, random)) {
      const faults = PLANTERS[sort](original, solve(solverInput(original.formalization)), random);
      for (const edit of drawSample(faults, MOST_TRIES, random)) {
        const problem = { ...original, formalization: applyEdits(original.formalization, [edit]) };
        const verdict = solve(solverInput(problem.formalization));
        if (provesKey(verdict, problem.key)) return { sort, edit, problem, verdict };
      }
    }
    throw new Error(`No problem allows a ${sort}.`);
  });
}

function unusedGivens({ formalization }: AuditCase, { usedLiterals }: Verdict): (Stated & { index: number })[] {
  return statedIn(formalization.literals.map((literal, index) => ({ ...literal, index }))).filter(
    ({ index, term }) => !usedLiterals.includes(index) && !isGoal(term) && !MERE_MENTIONS.has(term.name),
  );
}

function isSaid(literal: Literal, literals: readonly Literal[]): boolean {
  const [ours, theirs] = factsOf(literals, [literal]);
  return theirs.all.every((fact) => ours.say(fact));
}
