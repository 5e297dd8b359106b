import { listed } from '../audit/finding.ts';
import { sureness } from '../audit/lettering.ts';
import { leastBy } from '../common/lists.ts';
import { inOurCircles, matchPoints, pairByPlace, translatePoints, withNewNames } from '../compare/align.ts';
import { placing } from '../editing/edits.ts';
import { renamePoints } from '../editing/figure-edits.ts';
import { diagonal, distance, type Position } from '../geometry/plane.ts';
import { type Formalization, pointNames } from '../problem/formalization.ts';
import { AGREED, type CleaningCase, type Correction, STANDS_ALONE, WEIGHTS } from './case.ts';
import { LABELS, PARSER, type Reference } from './references.ts';

/** A name must be read this surely to replace a keypoint's, or a little less if the question or another reference has it too. */
const SURE_NAME = { alone: 0.9, backed: 0.5 };
/** A keypoint is moved if it is further than this share of the figure from the place where its name is printed. */
const MISPLACED_SHARE = 0.06;
const ON_PLACE_PX = 9;

/** The reference with our names for its points and circles. `asked` are the names that the question uses. */
export function inOurNames(ours: Formalization, reference: Reference, asked: readonly string[]): Reference {
  const options = { misplaced: 'any', madeUp: reference.madeUp, reserved: asked } as const;
  const names = translatePoints(reference.figure, ours, options);
  const figure = renamePoints(reference.figure, names);
  const printed = new Map([...reference.printed].filter(([name]) => (names.get(name) ?? name) === name));
  return { ...reference, printed, figure: { ...figure, literals: inOurCircles(figure.literals, ours) } };
}

/** Gives keypoints the names that are printed beside them, and moves those that lie away from their names. */
export function nameCorrections(
  ours: Formalization,
  references: readonly Reference[],
  asked: readonly string[],
): Correction[] {
  const parser = references.find(({ name }) => name === PARSER);
  if (!parser || ours.points.length === 0) return [];
  const partners = matchPoints(parser.figure, ours, { misplaced: 'any', madeUp: parser.madeUp });
  const seen = parser.figure.points.flatMap((point) => {
    const confidence = parser.printed.get(point.name) ?? 0;
    const backers = references
      .filter(
        ({ family, figure }) =>
          family !== PARSER &&
          family !== LABELS &&
          pairByPlace(parser.figure.points, figure.points).get(point.name) === point.name,
      )
      .map(({ name }) => name);
    if (asked.includes(point.name)) backers.push('the question');
    const our = partners.get(point.name);
    const isSure = confidence >= (backers.length > 0 ? SURE_NAME.backed : SURE_NAME.alone);
    const margin = confidence + Math.min(backers.length, 1) * WEIGHTS.other - WEIGHTS.labels;
    return isSure ? [{ point, our, confidence, backers, margin }] : [];
  });
  const supportOf = (own: typeof seen): string =>
    own
      .map(
        ({ point, confidence, backers }) =>
          `The diagram parser reads the name ${point.name} there (${sureness(confidence)})${backers.length > 0 ? `, and it is in ${listed(backers)}` : ''}.`,
      )
      .join(' ');

  // A name is not taken from a keypoint that it is printed beside too. One that is printed where we have none gets a new keypoint.
  const misnamed = seen.filter(({ point, our }) =>
    our
      ? our !== point.name && !seen.some((other) => other.point.name === our && other.our === our)
      : [...partners.values()].includes(point.name),
  );
  const printed = new Map(misnamed.flatMap(({ point, our }) => (our ? [[our, point.name]] : [])));
  const displaced = misnamed
    .map(({ point }) => point.name)
    .filter((name) => !printed.has(name) && ours.points.some((point) => point.name === name));
  const names = withNewNames(printed, displaced, [...pointNames(ours), ...printed.values(), ...asked]);
  const rename = { names: [...names], kept: asked.filter((name) => names.has(name)) };
  const renaming: Correction = {
    edits: [{ kind: 'rename', rename }, ...misnamed.filter(({ our }) => !our).map(({ point }) => placing(point))],
    support: supportOf(misnamed),
    margin: Math.min(...misnamed.map(({ margin }) => margin)),
  };

  const reach = MISPLACED_SHARE * diagonal(parser.figure.points);
  const moves = parser.figure.points.flatMap(({ x, y, name: read }): Correction[] => {
    const our = partners.get(read);
    if (!our || ours.points.some((old) => old.name === our && distance(old, { x, y }) <= reach)) return [];
    const named = seen.find(({ point }) => point.name === read);
    const support = named ? supportOf([named]) : 'The diagram parser sees the point there.';
    const margin = named ? named.margin + WEIGHTS.omission : STANDS_ALONE;
    return [{ edits: [placing({ name: names.get(our) ?? our, x, y })], support, margin }];
  });
  return [...(names.size > 0 ? [renaming] : []), ...moves];
}

/** Where the keypoints miss the diagram as a whole, the move that puts clearly more of them on the parser's. */
export function shiftCorrections({ points }: Formalization, { reading }: CleaningCase): Correction[] {
  const seen = reading?.points ?? [];
  const hits = ({ x, y }: Position): number =>
    points.filter((point) => seen.some((other) => distance({ x: point.x + x, y: point.y + y }, other) <= ON_PLACE_PX))
      .length;
  const now = hits({ x: 0, y: 0 });
  if (2 * now >= points.length) return [];
  const shifts = points.flatMap((point) => seen.map(({ x, y }) => ({ x: x - point.x, y: y - point.y })));
  const shift = leastBy(
    shifts.map((each) => ({ ...each, hits: hits(each) })),
    (each) => -each.hits,
  );
  if (!shift || shift.hits < Math.max(3, now + 2, 0.6 * points.length)) return [];
  const support = `That puts ${shift.hits} of the ${points.length} keypoints where the diagram parser sees points.`;
  return [{ edits: [{ kind: 'shift', shift: { x: shift.x, y: shift.y } }], support, margin: AGREED }];
}
