import { areDistinct, pairsOf, type Quad, sidesOf, type Triple, turns, twoTurns } from '../../common/lists.ts';
import type { RelationName } from '../../relations/definitions.ts';
import type { Quantity } from '../algebra/expression.ts';
import { equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { distance, opening, type Sketch, slant, xOf, yOf } from '../figure/layout.ts';
import { APPARENT_SHAPE, APPARENT_TANGENT, ARITHMETIC_NOISE, CLEARLY_OBLIQUE, OFF_CENTRE } from '../tolerances.ts';
import { linesWithOneContact, tangent } from './tangents.ts';
import { equalLengths, onCircle, onLine, parallel, rightAngle, type Theorem } from './theorem.ts';

// A literal says that a shape has some property; the diagram says only where. None of these takes a measure from it.

/** The first turn of the corners fits clearly better than any other in `rivals`. */
function fitsBest<Corners extends readonly number[]>(
  f: Figure,
  [chosen, ...rivals]: Corners[],
  misfit: (sketch: Sketch, corners: Corners) => number,
  margin: number,
): boolean {
  return f.layout.always((s) => rivals.every((rival) => misfit(s, chosen as Corners) + margin < misfit(s, rival)));
}

const imbalance = (s: Sketch, apex: number, a: number, b: number): number =>
  Math.abs(Math.log(distance(s, apex, a) / distance(s, apex, b)));

/** The turns of each shape, except where what is known already shows which turn is meant. */
function undecidedTurns<Corners>(shapes: Corners[][], isMeant: (turn: Corners) => boolean): Corners[] {
  return shapes.flatMap((all) => (all.some(isMeant) ? [] : all));
}

const trianglesOfKind = (k: Knowledge, kind: RelationName): Triple[] =>
  k.all<Triple>(kind).filter((corners) => corners.length === 3);

export const trapezoidBases: Theorem = {
  name: 'Which sides of the trapezoid are parallel',
  stage: 'diagram',
  state: (f, a, b, c, d) => ({
    needs: [relation('trapezoid', a, b, c, d)],
    layout: fitsBest(f, twoTurns([a, b, c, d]), (s, corners) => slant(s, ...corners), 2),
    gives: [parallel(a, b, c, d)],
  }),
  match: (k) => undecidedTurns(k.all<Quad>('trapezoid').map(twoTurns), (corners) => k.has(parallel(...corners))),
};

export const convergingLegs: Theorem = {
  name: 'The legs are not parallel',
  stage: 'diagram',
  state: (f, a, b, c, d) => ({
    needs: [parallel(a, b, c, d), equalLengths(f, a, d, b, c)],
    layout: f.layout.isConvex([a, b, c, d]) && f.layout.always((s) => slant(s, a, d, b, c) > 2 * CLEARLY_OBLIQUE),
    gives: [relation('trapezoid', a, b, c, d)],
  }),
  match: (k) => k.drawing.quadrilaterals.flatMap(twoTurns).filter((corners) => k.has(parallel(...corners))),
};

export const kiteAxis: Theorem = {
  name: 'Which sides of the kite are equal',
  stage: 'diagram',
  state: (f, a, b, c, d) => ({
    needs: [relation('kite', a, b, c, d)],
    layout: fitsBest(
      f,
      twoTurns([a, b, c, d]),
      (s, [p, q, r, t]) => imbalance(s, p, q, t) + imbalance(s, r, q, t),
      0.04,
    ),
    gives: [equalLengths(f, a, b, a, d), equalLengths(f, c, b, c, d)],
  }),
  match: (k, f) =>
    undecidedTurns(k.all<Quad>('kite').map(twoTurns), ([a, b, , d]) => k.same(f.length(a, b), f.length(a, d))),
};

export const isoscelesApex: Theorem = {
  name: 'Which sides of the isosceles triangle are equal',
  stage: 'diagram',
  state: (f, a, b, c) => ({
    needs: [relation('isosceles', a, b, c)],
    layout: fitsBest(f, turns<Triple>([a, b, c]), (s, corners) => imbalance(s, ...corners), 0.02),
    gives: [equalLengths(f, a, b, a, c)],
  }),
  match: (k, f) =>
    undecidedTurns(trianglesOfKind(k, 'isosceles').map(turns), ([a, b, c]) => k.same(f.length(a, b), f.length(a, c))),
};

export const rightCorner: Theorem = {
  name: 'Which angle of the right triangle is right',
  stage: 'diagram',
  state: (f, a, b, c) => ({
    needs: [relation('right', a, b, c)],
    layout: fitsBest(f, turns<Triple>([a, b, c]), (s, corners) => Math.abs(opening(s, ...corners) - 90), 2),
    gives: [rightAngle(f, a, b, c)],
  }),
  match: (k) => undecidedTurns(trianglesOfKind(k, 'right').map(turns), (corner) => k.isRight(...corner)),
};

function offCentre(s: Sketch, point: number, corners: number[]): number {
  const total = (of: (corner: number) => number): number => corners.reduce((sum, corner) => sum + of(corner), 0);
  const offsets = [xOf, yOf].map((axis) => total((corner) => axis(s, corner) - axis(s, point)));
  return Math.hypot(...offsets) / total((corner) => distance(s, point, corner));
}

export const regularCentrePoint: Theorem = {
  name: 'The centre of the regular polygon',
  stage: 'diagram',
  state: (f, o, ...corners) => ({
    needs: [relation('regular', ...corners)],
    layout: f.layout.always(
      (s) =>
        offCentre(s, o, corners) < OFF_CENTRE &&
        f.points.every((p) => !(offCentre(s, p, corners) < offCentre(s, o, corners))),
    ),
    gives: [relation('circumcentre', o, ...corners)],
  }),
  match: (k, f) => k.all('regular').flatMap((corners) => f.points.map((o) => [o, ...corners])),
};

export const apparentTangent: Theorem = {
  name: 'A line that appears tangent',
  stage: 'diagram',
  state: (f, circle, t, p) => ({
    needs: onCircle(circle, t),
    layout: f.layout.always((s) => slant(s, f.circle(circle).centre, t, t, p) > 90 - APPARENT_TANGENT),
    gives: [tangent(circle, t, p)],
  }),
  // A segment that the search added is not in the picture, and a circle has one tangent at each point.
  match: (k, f) =>
    linesWithOneContact(k, f).filter(
      ([circle, t, p]) =>
        k.drawing.original.joins(t, p) && !k.drawing.rays(t).some((q) => k.has(tangent(circle, t, q))),
    ),
};

/** The polygons of four corners or more whose area or perimeter is spoken of, and which no literal calls by a special name. */
function compositeOutlines(k: Knowledge): (readonly number[])[] {
  const special = ['parallelogram', 'trapezoid', 'kite', 'regular'] as const;
  return k.figure
    .mentioned('area', 'perimeter')
    .map(({ points }) => points)
    .filter((corners) => corners.length > 3 && !special.some((kind) => k.has(relation(kind, ...corners))));
}

function isComposite(k: Knowledge): boolean {
  return (
    compositeOutlines(k).length > 0 ||
    (k.figure.mentioned('area').length > 0 && k.figure.mentioned('circleArea').length > 0)
  );
}

const looksRight = (f: Figure, a: number, v: number, b: number): boolean =>
  f.layout.always((s) => slant(s, v, a, v, b) > 90 - APPARENT_SHAPE);

// Textbooks leave most right angles and parallels of a composite figure unmarked, and mean them to be taken as drawn.
export const apparentRightAngle: Theorem = {
  name: 'A corner of the region that appears right',
  stage: 'diagram',
  state: (f, a, v, b) => ({
    needs: [],
    layout: looksRight(f, a, v, b),
    gives: [rightAngle(f, a, v, b)],
  }),
  match(k, f) {
    const { original } = k.drawing;
    const corners = (isComposite(k) ? f.points : []).flatMap((v) =>
      pairsOf(original.rays(v)).map(([a, b]): Triple => [a, v, b]),
    );
    const square = corners.filter((corner) => looksRight(f, ...corner));
    // One corner may look right by chance, so two must. A radius and its tangent do not count, since they always do.
    const isContact = ([a, v, b]: Triple): boolean =>
      f.circles.some(({ centre, points }) => points.includes(v) && (a === centre || b === centre));
    return square.filter((corner) => !isContact(corner)).length > 1
      ? square.filter((corner) => !k.isKnown(f.angle(...corner)))
      : [];
  },
};

export const apparentParallel: Theorem = {
  name: 'Sides of the region that appear parallel',
  stage: 'diagram',
  state: (f, a, b, c, d) => ({
    needs: [],
    layout: f.layout.always((s) => slant(s, a, b, c, d) < APPARENT_SHAPE),
    gives: [parallel(a, b, c, d)],
  }),
  match: (k, f) =>
    compositeOutlines(k)
      .flatMap((corners) => pairsOf(sidesOf(corners).filter((side) => k.drawing.original.joins(...side))))
      .map((sides) => sides.flat() as Quad)
      .filter(([a, b, c, d]) => areDistinct(a, b, c, d) && !f.collinear(a, b, c) && !k.has(parallel(a, b, c, d))),
};

/** P is a corner, and H the foot of the perpendicular from it to the side AB. */
export const drawnHeight: Theorem = {
  name: 'The height is the one that is drawn',
  stage: 'diagram',
  state: (f, p, h, a, b, ...corners) => ({
    needs: [...onLine(h, a, b), rightAngle(f, p, h, h === a ? b : a)],
    gives: [equal(f.ofPolygon('height', corners), f.length(p, h)), equal(f.ofPolygon('base', corners), f.length(a, b))],
  }),
  *match(k, f) {
    for (const { points: corners } of f.mentioned('height', 'base')) {
      if (k.has(relation('trapezoid', ...corners))) continue;
      const all = perpendicularsIn(k, corners);
      const proper = all.filter(([, h]) => !corners.includes(h));
      const [first, ...others] = proper.length > 0 ? proper : all;
      if (first && others.every(([p, h]) => k.same(f.length(p, h), f.length(first[0], first[1]))))
        yield [...first, ...corners];
    }
  },
};

function perpendicularsIn(k: Knowledge, corners: readonly number[]): Quad[] {
  const { figure: f } = k;
  return sidesOf(corners).flatMap(([a, b]) =>
    corners
      .filter((p) => !f.isOn(p, a, b))
      .flatMap((p) => f.pointsOn(a, b).map((h): Quad => [p, h, a, b]))
      .filter(([p, h]) => k.drawing.joins(p, h) && k.isRight(p, h, h === a ? b : a)),
  );
}

/** Decides the ambiguous case of the law of sines: on which side of A the foot of the height from B falls. */
export const acuteOrObtuse: Theorem = {
  name: 'Whether the angle is acute or obtuse',
  stage: 'diagram',
  state(f, a, v, b) {
    const isAcute = f.layout.always((s) => opening(s, a, v, b) < 90 - CLEARLY_OBLIQUE);
    return {
      needs: [],
      layout: isAcute || f.layout.always((s) => opening(s, a, v, b) > 90 + CLEARLY_OBLIQUE),
      gives: [{ kind: 'bound', quantity: f.angle(a, v, b) as Quantity, side: isAcute ? 'below' : 'above', limit: 90 }],
    };
  },
  match: (k) =>
    [...k.undecided]
      .filter(([quantity]) => quantity.kind === 'angle' && quantity.points.length === 3 && !k.isKnown(quantity))
      .filter(([, [first, second]]) => Math.abs((first as number) + (second as number) - 180) < ARITHMETIC_NOISE)
      .map(([quantity]) => quantity.points),
};

export const positiveRoot: Theorem = {
  name: 'By convention, the positive root is meant',
  stage: 'diagram',
  state: (f, id) => ({
    needs: [],
    gives: [{ kind: 'bound', quantity: f.quantities[id] as Quantity, side: 'above', limit: 0 }],
  }),
  match: (k) =>
    [...k.undecided].flatMap(([quantity, roots]) =>
      quantity.kind === 'variable' && !k.isKnown(quantity) && roots.filter((root) => root > 0).length === 1
        ? [[quantity.id]]
        : [],
    ),
};

export const parallelLegs: Theorem = {
  name: 'The equal legs are parallel',
  stage: 'diagram',
  state: (f, a, b, c, d) => ({
    needs: [parallel(a, b, c, d), equalLengths(f, a, d, b, c)],
    // Equal legs are parallel or mirror images, so it is enough that both lean the same way.
    layout:
      f.layout.isConvex([a, b, c, d]) &&
      f.layout.always((s) => (opening(s, d, a, b) - 90) * (90 - opening(s, a, b, c)) > CLEARLY_OBLIQUE ** 2),
    gives: [parallel(a, d, b, c)],
  }),
  match: (k) => convergingLegs.match(k, k.figure),
};
