import { sidesOf } from '../common/lists.ts';
import { type FigureParts, noParts } from './figure-parts.ts';
import { parseLiteral } from './parse.ts';
import { PREDICATES } from './predicates.ts';
import { pointArgs, type Term, walk } from './term.ts';

/** What a literal speaks of. The other literals say which angle a number stands for, and what a variable measures. */
export function partsOfLiteral(text: string, others: readonly string[]): FigureParts {
  const parts = noParts();
  const { term } = parseLiteral(text);
  if (!term) return parts;
  const names = new Set(
    [...walk(term)]
      .filter((each) => each.kind === 'label' || (each.kind === 'variable' && term.name === 'Find'))
      .map(tagOf),
  );
  const definitions = (names.size > 0 ? others : [])
    .flatMap((other) => parseLiteral(other).term ?? [])
    .filter((other) => other.name === 'Equals' && [...walk(other)].some((each) => names.has(tagOf(each))));
  for (const literal of [term, ...definitions]) for (const each of walk(literal)) addPart(parts, each);
  return parts;
}

function tagOf(term: Term): string {
  return `${term.kind} ${term.name}`;
}

/** Adds what the term itself stands for, but not its arguments. */
export function addPart(parts: FigureParts, term: Term): void {
  if (term.kind === 'point') parts.points.push(term.name);
  if (term.kind !== 'call') return;
  const points = pointArgs(term) ?? [];
  const [a, b, c] = points;
  if (term.name === 'Circle' && term.args[0]?.kind === 'point') parts.circles.push(term.args[0].name);
  const [image, original] = term.args;
  if (term.name === 'IsReflectionOf' && image?.kind === 'point' && original?.kind === 'point')
    parts.segments.push([image.name, original.name]);
  if (!a || !b) return;
  if (term.name === 'Line') parts.segments.push([a, b]);
  else if (term.name === 'Collinear') parts.segments.push(...sidesOf(points).slice(0, -1));
  else if (term.name === 'Arc') parts.arcs.push(points);
  else if (term.name === 'Angle' && c) parts.angles.push([a, b, c]);
  else if (term.name === 'Sector' && c) {
    parts.segments.push([a, b], [a, c]);
    parts.arcs.push([b, c]);
  } else if (PREDICATES[term.name].symmetry === 'cycle') parts.polygons.push(points);
}
