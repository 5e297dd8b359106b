import { isIncidence } from '../compare/facts.ts';
import { statedIn } from '../compare/stated.ts';
import { applyEdits, removedBy } from '../editing/edits.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { distanceTo } from '../geometry/plane.ts';
import { pointNamesIn } from '../language/term.ts';
import type { Formalization } from '../problem/formalization.ts';
import type { Mending } from './mending.ts';

const ON_LINE_PX = 3;

/**
 * Whether a labelled incidence is given up where the fault may be a keypoint's. The parser can take one crossing for its
 * neighbour, and a keypoint can have the name of a point elsewhere.
 */
export function spoilsIncidence(after: Mending): boolean {
  // A renamed point has not moved, so both sides are compared in the new names.
  const renames = after.corrections.flatMap(({ edits }) => edits.filter(({ kind }) => kind === 'rename'));
  return (
    leavesItsLine(applyEdits(after.problem.formalization, renames), after.figure) || losesIncidenceOfUnsurePoint(after)
  );
}

function leavesItsLine(before: Formalization, after: Formalization): boolean {
  const [was, is] = [before, after].map((figure) => drawingOf(figure).points);
  return statedIn(before.literals).some(({ term }) => {
    if (term.name !== 'PointLiesOnLine') return false;
    const [earlier, later] = [was, is].map((points) => {
      const [point, from, to] = pointNamesIn(term).map((name) => points?.get(name));
      return point && from && to ? distanceTo({ from, to }, point) : Number.NaN;
    }) as [number, number];
    return earlier <= ON_LINE_PX && later > earlier + ON_LINE_PX;
  });
}

function losesIncidenceOfUnsurePoint({ corrections, figure, account, problem }: Mending): boolean {
  const edits = corrections.flatMap((each) => (each.isMechanical ? [] : each.edits));
  const unsure = new Set([
    ...edits.flatMap((edit) => (edit.kind === 'place' ? edit.place.name : [])),
    ...account.items.flatMap(({ kind, status, content }) =>
      status === 'unaccounted' && (kind === 'name' || kind === 'keypoint') ? content : [],
    ),
  ]);
  const [was, is] = [problem.formalization, figure].map(({ points }) => new Set(points.map(({ name }) => name)));
  return statedIn(edits.flatMap((edit) => removedBy(edit) ?? [])).some(({ term }) => {
    const names = pointNamesIn(term);
    return isIncidence(term) && names.every((name) => was?.has(name) && is?.has(name)) && unsure.has(names[0] ?? '');
  });
}
