import { pairsOf } from '../common/lists.ts';
import { SAME_PLACE_PX } from '../compare/differences.ts';
import { isIncidence } from '../compare/facts.ts';
import { distance } from '../geometry/plane.ts';
import { pointNamedTwice } from '../language/collapse.ts';
import { pointsIn } from '../language/rename.ts';
import { type Call, isCall } from '../language/term.ts';
import { unplacedNames } from '../problem/formalization.ts';
import { quoted } from '../solver/reading/entries.ts';
import type { Gap } from './account/entries.ts';
import type { AuditCase } from './case.ts';
import type { DrawnFigure } from './drawn-figure.ts';
import { type Finding, finding, listed } from './finding.ts';
import { incidenceFindings } from './incidences.ts';
import { knownPoints } from './literals.ts';
import { misfitsOf } from './misfits.ts';

/** A literal is refuted, and not merely doubted, from this multiple of the tolerance on. */
const REFUTING_EXCESS = 1.2;

/** The keypoints against the ink, and the literals against the keypoints. */
export function pictureFindings(problem: AuditCase, drawnFigure: DrawnFigure, gaps: readonly Gap[]): Finding[] {
  // The keypoints alone take a chord that passes near an undrawn centre for a diameter. A reading tells them apart.
  const isBorneOut = ({ points: [name] }: Finding): boolean =>
    !(problem.reading?.page || problem.drawing) ||
    gaps.some(({ kind, points }) => kind === 'incidence' && points[0] === name);
  return [
    ...misfits(drawnFigure),
    ...incidenceFindings(drawnFigure).filter(isBorneOut),
    ...offInk(problem, drawnFigure),
    ...unplaced(problem),
    ...spurious(problem),
  ];
}

/** What the keypoints show against a literal. A length or an angle that is not to scale is nothing against it. */
export function refutationOf(drawnFigure: DrawnFigure, term: Call): string | undefined {
  if (!isIncidence(term) && !isCall(term, 'Collinear', 'Concyclic', 'Perpendicular', 'Parallel')) return undefined;
  return misfitsOf(drawnFigure, term).find(
    ({ excess, isLoose, isUndrawn }) => excess >= REFUTING_EXCESS && !isLoose && !isUndrawn,
  )?.shows;
}

function misfits(drawnFigure: DrawnFigure): Finding[] {
  return drawnFigure.stated.flatMap(({ text, term, origin }) => {
    const found = (pointNamedTwice(term) ? [] : misfitsOf(drawnFigure, term))
      .filter(({ excess }) => excess >= 1)
      // A question may well give the length of a radius that is not drawn.
      .map((misfit) => (misfit.isUndrawn && origin === 'text' ? { ...misfit, isLoose: true as const } : misfit));
    const worst = found.find(({ isLoose }) => !isLoose) ?? found[0];
    if (!worst) return [];
    const more: Partial<Finding> = { literals: [text], severity: worst.isLoose && 'note' };
    return [finding(worst.kind, `${quoted(text)}, but ${worst.shows}.`, more)];
  });
}

function offInk({ formalization, isInked }: AuditCase, { centres }: DrawnFigure): Finding[] {
  if (!isInked) return [];
  // A circle is often drawn without its centre.
  const checked = formalization.points.filter(({ name }) => !centres.has(name));
  const off = checked.filter((point) => !isInked(point));
  if (off.length === 0) return [];
  const points = off.map(({ name }) => name);
  const hint = off.length > 2 && 2 * off.length > checked.length ? ' All keypoints may need shifting.' : '';
  const evidence = off.map(({ name, x, y }) => `${name} ${x} ${y}`).join('\n');
  return [finding('off-ink', `The image has no stroke at ${listed(points)}.${hint}`, { points, evidence })];
}

function unplaced({ formalization }: AuditCase): Finding[] {
  const known = knownPoints(formalization);
  const points = unplacedNames(formalization).filter((name) => known.has(name));
  if (points.length === 0) return [];
  return [finding('unplaced', `Lines or circles name ${listed(points)}, but no keypoint says where.`, { points })];
}

function spurious({ formalization: { points, lines, circles, arcs, literals } }: AuditCase): Finding[] {
  const used = new Set([
    ...lines.flat(),
    ...circles.map(({ center }) => center),
    ...arcs.flatMap(Object.values),
    ...literals.flatMap(({ text }) => pointsIn(text)),
  ]);
  const idle = points.map(({ name }) => name).filter((name) => !used.has(name));
  const doubles = pairsOf(points).filter(([a, b]) => distance(a, b) <= SAME_PLACE_PX);
  const doubled = [...new Set(doubles.flat().map(({ name }) => name))];
  const pairs = listed(doubles.map(([a, b]) => `${a.name} on ${b.name}`));
  return [
    ...(idle.length > 0
      ? [finding('spurious', `No line, circle or literal uses ${listed(idle)}.`, { points: idle })]
      : []),
    ...(doubles.length > 0 ? [finding('spurious', `Keypoints lie on each other: ${pairs}.`, { points: doubled })] : []),
  ];
}
