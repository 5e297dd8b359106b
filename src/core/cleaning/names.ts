import { atomsOf, keysAmong, statedIn } from '../audit/case.ts';
import { listed } from '../audit/finding.ts';
import { sureness } from '../audit/lettering.ts';
import { knownPoints } from '../audit/literals.ts';
import { isSameJson, leastBy } from '../common/lists.ts';
import { renamePoints } from '../editing/figure-edits.ts';
import { diagonal, distance, type Position } from '../geometry/plane.ts';
import { freshPointName } from '../language/names.ts';
import type { Renaming } from '../language/rename.ts';
import { pointsIn } from '../language/rename.ts';
import { type Formalization, type Literal, pointNames } from '../problem/formalization.ts';
import { pairPoints } from '../similarity/align.ts';
import { similarity } from '../similarity/similarity.ts';
import { isRadiusPlaceholder } from '../solver/reading/circles.ts';
import { AGREED, type CleaningCase, type Correction, STANDS_ALONE, WEIGHTS } from './case.ts';
import { LABELS, PARSER, type Witness } from './witnesses.ts';

/** A name must be read this surely to replace a keypoint's, or a little less if the question or another reading has it too. */
const SURE_NAME = { alone: 0.9, backed: 0.5 };
/** A keypoint is moved if it is further than this share of the figure from the place where its name is printed. */
const MISPLACED_SHARE = 0.06;
/** A keypoint that was placed carelessly is seldom further than this share of the figure from its point. */
const STRAY_SHARE = 0.2;
const ON_PLACE_PX = 9;

/** Which of our points each of a witness's is: by place, or by name where that makes more of the labels agree. */
export function partnersOf(ours: Formalization, { figure, printed, name: witness }: Witness): Map<string, string> {
  const known = pointNames(ours);
  const isPlaced = (name: string): boolean => ours.points.some((point) => point.name === name);
  const namesakes = [...pointNames(figure)]
    .filter((name) => known.has(name) && (printed.has(name) || witness !== PARSER || !isPlaced(name)))
    .map((name): [string, string] => [name, name]);
  const byPlace = (taken: [string, string][]): [string, string][] => [
    ...pairPoints(
      figure.points.filter(({ name }) => !taken.some(([theirs]) => theirs === name)),
      ours.points.filter(({ name }) => !taken.some(([, our]) => our === name)),
    ),
  ];
  const placed = byPlace([]);
  const left = namesakes.filter(([name]) => !placed.some((pair) => pair.includes(name)));
  const options = [
    [...placed, ...left],
    [...namesakes, ...byPlace(namesakes)],
  ].map((pairs) => withStrays(new Map(pairs), ours, figure));
  const agreement = (partners: Renaming): number => {
    const theirs = renamePoints(figure, withFreshNames(partners, figure, known));
    const lines = theirs.lines.filter((ends) => ours.lines.some((our) => ends.every((end) => our.includes(end))));
    return lines.length + similarity(theirs, ours, 'canonical').shared;
  };
  return isSameJson(...(options.map((pairs) => [...pairs].sort()) as [unknown, unknown]))
    ? (options[0] as Map<string, string>)
    : (leastBy(options, (partners) => -agreement(partners)) as Map<string, string>);
}

/** Pairs the points that are left, where one is near the other or both are joined to the same points. */
function withStrays(partners: Map<string, string>, ours: Formalization, theirs: Formalization): Map<string, string> {
  const neighbours = ({ lines, literals }: Formalization, name: string): string[] => {
    const through = literals.flatMap(({ text }) =>
      text.startsWith('PointLiesOnLine') && pointsIn(text)[0] === name ? [pointsIn(text)] : [],
    );
    return [
      ...new Set(
        [...lines, ...through].flatMap((points) =>
          points.includes(name) ? points.filter((other) => other !== name) : [],
        ),
      ),
    ];
  };
  const size = diagonal(theirs.points);
  for (;;) {
    const taken = new Set(partners.values());
    const pairs = theirs.points
      .filter(({ name }) => !partners.has(name))
      .flatMap((their) =>
        [...pointNames(ours)]
          .filter((name) => !taken.has(name))
          .map((our) => {
            const shared = neighbours(theirs, their.name).filter((name) =>
              neighbours(ours, our).includes(partners.get(name) ?? ''),
            );
            const at = ours.points.find(({ name }) => name === our);
            const apart = at ? distance(at, their) / size : STRAY_SHARE;
            return { their: their.name, our, fit: Math.min(shared.length, 3) + 2 - (2 * apart) / STRAY_SHARE };
          }),
      );
    const best = leastBy(pairs, ({ fit }) => -fit);
    if (!best || best.fit < 0.9) return partners;
    partners.set(best.their, best.our);
  }
}

/** Gives the points without a partner names that are not `inUse`. */
function withFreshNames(partners: Renaming, figure: Formalization, inUse: ReadonlySet<string>): Renaming {
  const names = new Map(partners);
  const taken = new Set([...inUse, ...pointNames(figure)]);
  for (const name of pointNames(figure)) {
    if (partners.has(name) || !inUse.has(name)) continue;
    names.set(name, freshPointName(taken));
    taken.add(names.get(name) as string);
  }
  return names;
}

/** The witness with our names for its points and circles. `asked` are the names that the question uses. */
export function inOurNames(ours: Formalization, witness: Witness, asked: readonly string[]): Witness {
  const partners = partnersOf(ours, witness);
  const isReal = (name: string): boolean => witness.name !== PARSER || witness.printed.has(name);
  // A point that our literals name and our figure lacks may be this one.
  const inUse = [...pointNames(ours), ...asked].filter(
    (name) => !isReal(name) || knownPoints(ours).has(name) || [...partners.values()].includes(name),
  );
  const names = withFreshNames(partners, witness.figure, new Set(inUse));
  const figure = renamePoints(witness.figure, names);
  const printed = new Map([...witness.printed].filter(([name]) => (names.get(name) ?? name) === name));
  return { ...witness, printed, figure: { ...figure, literals: inOurCircles(ours, figure.literals) } };
}

/** Each reading numbers its circles' radii in its own way, and two numbers would make two circles. */
function inOurCircles(ours: Formalization, literals: Literal[]): Literal[] {
  const radiiOf = (own: readonly Literal[]): Map<string, string> => {
    const stated = statedIn(own);
    const keyOf = keysAmong(stated);
    const radii = stated
      .flatMap(({ term }) => atomsOf(term, 'variable'))
      .filter(({ name }) => isRadiusPlaceholder(name));
    return new Map(radii.map((radius) => [radius.name, keyOf(radius)]));
  };
  const [our, their] = [[...radiiOf(ours.literals)], [...radiiOf(literals)]];
  const named = (radius: string): string => {
    const index = their.findIndex(([name]) => name === radius);
    const same = our.find(([, circle]) => circle === their[index]?.[1]);
    return same?.[0] ?? (our.some(([name]) => name === radius) ? `radius_${our.length + index}_0` : radius);
  };
  return literals.map((literal) => ({ ...literal, text: literal.text.replace(/\bradius_\d+_\d+/g, named) }));
}

/** Gives keypoints the names that are printed beside them, and moves those that lie away from their names. */
export function nameCorrections(
  ours: Formalization,
  witnesses: readonly Witness[],
  asked: readonly string[],
): Correction[] {
  const parser = witnesses.find(({ name }) => name === PARSER);
  if (!parser || ours.points.length === 0) return [];
  const partners = partnersOf(ours, parser);
  const seen = parser.figure.points.flatMap((point) => {
    const confidence = parser.printed.get(point.name) ?? 0;
    const backers = witnesses
      .filter(
        ({ family, figure }) =>
          family !== PARSER &&
          family !== LABELS &&
          pairPoints(parser.figure.points, figure.points).get(point.name) === point.name,
      )
      .map(({ name }) => name);
    if (asked.includes(point.name)) backers.push('the question');
    const our = partners.get(point.name);
    const isSure = confidence >= (backers.length > 0 ? SURE_NAME.backed : SURE_NAME.alone);
    return isSure
      ? [
          {
            point,
            our,
            confidence,
            backers,
            margin: confidence + Math.min(backers.length, 1) * WEIGHTS.other - WEIGHTS.labels,
          },
        ]
      : [];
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
  const names = new Map(misnamed.flatMap(({ point, our }) => (our ? [[our, point.name]] : [])));
  const taken = new Set([...pointNames(ours), ...names.values(), ...asked]);
  for (const { point } of misnamed) {
    if (names.has(point.name) || !ours.points.some(({ name }) => name === point.name)) continue;
    names.set(point.name, freshPointName(taken));
    taken.add(names.get(point.name) as string);
  }
  const rename = { names: [...names], kept: asked.filter((name) => names.has(name)) };
  const renaming = {
    edits: [{ rename }, ...misnamed.filter(({ our }) => !our).map(({ point }) => ({ place: point }))],
    support: supportOf(misnamed),
    margin: Math.min(...misnamed.map(({ margin }) => margin)),
  };

  const reach = MISPLACED_SHARE * diagonal(parser.figure.points);
  const moves = parser.figure.points.flatMap(({ x, y, name: read }): Correction[] => {
    const our = partners.get(read);
    if (!our || ours.points.some((old) => old.name === our && distance(old, { x, y }) <= reach)) return [];
    const named = seen.find(({ point }) => point.name === read);
    const support = named ? supportOf([named]) : 'The diagram parser sees the point there.';
    return [
      {
        edits: [{ place: { name: names.get(our) ?? our, x, y } }],
        support,
        margin: named ? named.margin + WEIGHTS.omission : STANDS_ALONE,
      },
    ];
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
  return [{ edits: [{ shift: { x: shift.x, y: shift.y } }], support, margin: AGREED }];
}
