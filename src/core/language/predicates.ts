/** What a term stands for. A `label` is an angle's number, a line's letter or a shape's tag. */
export type Sort =
  'point' | 'line' | 'angle' | 'arc' | 'circle' | 'polygon' | 'region' | 'number' | 'statement' | 'label';

/** One argument's place: the sorts that may stand there. */
export type Slot = readonly Sort[];

/**
 * Which orders of the arguments say the same.
 * - `any`: all of them. `ends`: the reverse. `cycle`: rotations and reflections. `tail`: any, after the first.
 * - `head`: any, before the last.
 * - `paired`: the two arguments may swap, and their vertices may turn together.
 */
export type Symmetry = 'any' | 'ends' | 'cycle' | 'tail' | 'head' | 'paired';

export interface Predicate {
  /** The first is the usual one. */
  yields: Slot;
  /** The accepted argument lists, the usual one first. */
  forms: readonly (readonly Slot[])[];
  /** The last slot of the first form may repeat. */
  repeats?: true;
  symmetry?: Symmetry;
  /** As mathematics: `{0}` is an argument, `{*}` all of them joined, and `{,}` all of them listed. */
  reads: string;
  meaning: string;
}

const POINT: Slot = ['point'];
const LINE: Slot = ['line'];
const ANGLE: Slot = ['angle'];
const ARC: Slot = ['arc'];
const CIRCLE: Slot = ['circle'];
const POLYGON: Slot = ['polygon'];
const NUMBER: Slot = ['number'];
const LABEL: Slot = ['label'];
const TAG: Slot = ['point', 'label'];
const SHAPE: Slot = ['polygon', 'circle', 'region'];
const FIGURE: Slot = ['line', 'angle', 'arc', ...SHAPE];

const points = (count: number): Slot[] => Array.from({ length: count }, () => POINT);

function define(
  yields: Slot,
  forms: Slot[][],
  reads: string,
  meaning: string,
  more: Partial<Predicate> = {},
): Predicate {
  return { yields, forms, reads, meaning, ...more };
}

function polygon(corners: number, noun: string, reads = `${noun} {*}`): Predicate {
  return define(POLYGON, [points(corners), [TAG]], reads, `The ${noun} with these vertices, in order.`, {
    symmetry: 'cycle',
  });
}

function kindOfPolygon(adjective: string): Predicate {
  return define(POLYGON, [[POLYGON]], `${adjective} {0}`, `The polygon is ${adjective}.`);
}

function painted(colour: string): Predicate {
  return define(['region'], [[[...SHAPE, 'label']]], `${colour} {0}`, `The region that is ${colour} in the picture.`);
}

function measure(of: Slot, noun: string): Predicate {
  return define(NUMBER, [[of]], `${noun} of {0}`, `The shape's ${noun}.`);
}

/** Such a term stands for the segment or for its length, whichever its place in the literal needs. */
function part(of: Slot, noun: string): Predicate {
  return define(['number', 'line'], [[of]], `${noun} of {0}`, `The shape's ${noun}, or its length.`);
}

function ratio(name: string, noun: string): Predicate {
  return define(NUMBER, [[NUMBER]], `${name} {0}`, `The ${noun} of an angle in degrees.`);
}

function extreme(adjective: string): Predicate {
  const meaning = `The ${adjective} value that the quantity has in any figure that meets the literals. It stands directly in Find.`;
  return define(NUMBER, [[NUMBER]], `the ${adjective} value of {0}`, meaning);
}

function relation(slots: Slot[], reads: string, meaning: string, more: Partial<Predicate> = {}): Predicate {
  return define(['statement'], [slots], reads, meaning, more);
}

function role(subject: Slot, noun: string, of: Slot): Predicate {
  return relation([subject, of], `{0} is ${noun} of {1}`, `The ${subject[0]} is ${noun} of the ${nameOfSlot(of)}.`);
}

export function nameOfSlot(slot: Slot): string {
  if (slot === FIGURE) return 'figure';
  return slot.includes('region') ? 'shape' : slot.join(' or ');
}

const ANY_ORDER = { symmetry: 'any' } as const;
const MANY_IN_ANY_ORDER = { symmetry: 'any', repeats: true } as const;

/** Feeds the parser, the canonical form, the printers, completion and the language reference. */
export const PREDICATES = {
  Point: define(POINT, [[POINT]], '{0}', 'A keypoint.'),
  Line: define(
    LINE,
    [points(2), [LABEL]],
    '{*}',
    'The segment or line through two points, or a named line.',
    ANY_ORDER,
  ),
  Angle: define(
    ANGLE,
    [points(3), [TAG], [LINE, LINE]],
    '∠{*}',
    'The angle at the middle point, at one point, or with a number. Angle(line, line) is the angle of at most 90° between two lines.',
    { symmetry: 'ends' },
  ),
  Arc: define(ARC, [points(2), points(3), [TAG]], 'arc {*}', 'The minor arc, or the arc through the middle point.', {
    symmetry: 'ends',
  }),
  Major: define(
    ['arc', 'region'],
    [[['arc', 'region']]],
    'major {0}',
    'The longer arc between the same ends, or its sector.',
  ),
  Reflex: define(ANGLE, [[ANGLE]], 'reflex {0}', 'The angle of more than 180° between the same rays.'),
  Minor: define(ARC, [[ARC]], 'minor {0}', 'The shorter arc between the same ends.'),
  Circle: define(CIRCLE, [[POINT], [POINT, NUMBER]], '⊙{0}', 'The circle with this centre and, if given, radius.'),
  Semicircle: define(
    ['region', 'arc'],
    [points(3), points(2), [[...TAG, 'circle', 'arc']]],
    'semicircle {*}',
    'Half a circle.',
  ),
  Sector: define(['region'], [points(3), [TAG]], 'sector {*}', 'The sector with this centre and these two ends.', {
    symmetry: 'tail',
  }),
  Triangle: polygon(3, 'triangle', '△{*}'),
  Quadrilateral: polygon(4, 'quadrilateral'),
  Parallelogram: polygon(4, 'parallelogram', '▱{*}'),
  Rectangle: polygon(4, 'rectangle'),
  Rhombus: polygon(4, 'rhombus'),
  Square: polygon(4, 'square'),
  Trapezoid: polygon(4, 'trapezoid'),
  Kite: polygon(4, 'kite'),
  Pentagon: polygon(5, 'pentagon'),
  Hexagon: polygon(6, 'hexagon'),
  Heptagon: polygon(7, 'heptagon'),
  Octagon: polygon(8, 'octagon'),
  Polygon: { ...polygon(3, 'polygon'), repeats: true } as Predicate,
  Shape: define(['region', ...FIGURE], [points(3), [[...TAG, ...SHAPE]]], 'shape {*}', 'A figure of any kind.', {
    symmetry: 'cycle',
    repeats: true,
  }),
  Isosceles: kindOfPolygon('isosceles'),
  Equilateral: kindOfPolygon('equilateral'),
  Regular: kindOfPolygon('regular'),
  Right: kindOfPolygon('right-angled'),
  Shaded: painted('shaded'),
  Green: painted('green'),
  Blue: painted('blue'),
  Red: painted('red'),

  LengthOf: define(NUMBER, [[['line', 'arc']]], '{0}', 'The length of a segment or an arc.'),
  MeasureOf: define(NUMBER, [[['angle', 'arc']]], 'm{0}', 'The size of an angle or an arc, in degrees.'),
  AreaOf: measure(SHAPE, 'area'),
  PerimeterOf: measure(SHAPE, 'perimeter'),
  CircumferenceOf: measure(SHAPE, 'circumference'),
  RadiusOf: part([...SHAPE, 'arc'], 'radius'),
  DiameterOf: part(SHAPE, 'diameter'),
  SideOf: part(SHAPE, 'side'),
  LegOf: part(SHAPE, 'leg'),
  BaseOf: part(SHAPE, 'base'),
  WidthOf: part(SHAPE, 'width'),
  HeightOf: part(SHAPE, 'height'),
  AltitudeOf: part(SHAPE, 'altitude'),
  HypotenuseOf: part(SHAPE, 'hypotenuse'),
  MedianOf: part(SHAPE, 'median'),
  ScaleFactorOf: define(NUMBER, [[SHAPE, SHAPE]], 'scale factor of {0} to {1}', 'The ratio of corresponding lengths.'),

  SinOf: ratio('sin', 'sine'),
  CosOf: ratio('cos', 'cosine'),
  TanOf: ratio('tan', 'tangent'),
  CotOf: ratio('cot', 'cotangent'),
  Add: define(NUMBER, [[NUMBER, NUMBER]], '{0} + {1}', 'A sum.', MANY_IN_ANY_ORDER),
  Sub: define(NUMBER, [[NUMBER, NUMBER]], '{0} − {1}', 'A difference.'),
  Mul: define(NUMBER, [[NUMBER, NUMBER]], '{0} · {1}', 'A product.', MANY_IN_ANY_ORDER),
  Div: define(NUMBER, [[NUMBER, NUMBER]], '{0}/{1}', 'A quotient.'),
  Pow: define(NUMBER, [[NUMBER, NUMBER]], '{0}^{1}', 'A power.'),
  Neg: define(NUMBER, [[NUMBER]], '−{0}', 'The negative.'),
  SqrtOf: define(NUMBER, [[NUMBER]], '√{0}', 'The square root.'),
  HalfOf: define(NUMBER, [[NUMBER]], '½ {0}', 'A half.'),
  RatioOf: define(NUMBER, [[NUMBER, NUMBER]], '{0} : {1}', 'The first divided by the second.'),
  MaxOf: extreme('greatest'),
  MinOf: extreme('least'),

  Equals: relation([NUMBER, NUMBER], '{0} = {1}', 'Two quantities are equal.', ANY_ORDER),
  LessThan: relation([NUMBER, NUMBER], '{0} < {1}', 'The first quantity is the smaller.'),
  GreaterThan: relation([NUMBER, NUMBER], '{0} > {1}', 'The first quantity is the greater.'),
  PointLiesOnLine: relation([POINT, LINE], '{0} lies on {1}', 'The point lies on the segment, between its ends.'),
  PointLiesOnCircle: relation([POINT, ['circle', 'arc']], '{0} lies on {1}', 'The point lies on the circle.'),
  Collinear: relation(points(3), '{,} are collinear', 'The points lie on one line, in any order.', MANY_IN_ANY_ORDER),
  Concyclic: relation(points(4), '{,} are concyclic', 'The points lie on one circle, in any order.', MANY_IN_ANY_ORDER),
  Counterclockwise: relation(
    points(3),
    '{*} runs counterclockwise',
    'The polygon with these corners runs counterclockwise. It gives order and side where there are no keypoints.',
    { repeats: true },
  ),
  Parallel: relation([LINE, LINE], '{0} ∥ {1}', 'The lines are parallel.', ANY_ORDER),
  Perpendicular: relation([LINE, LINE], '{0} ⊥ {1}', 'The lines are perpendicular.', ANY_ORDER),
  RightAngle: relation([ANGLE], '{0} is a right angle', 'The angle measures 90°.'),
  IntersectAt: define(
    ['statement'],
    [
      [FIGURE, FIGURE, POINT],
      [FIGURE, FIGURE, FIGURE, POINT],
    ],
    '{0} meets {1} at {2}',
    'The figures pass through the point.',
  ),
  BisectsAngle: relation([LINE, ['angle', 'polygon']], '{0} bisects {1}', 'The line halves the angle.'),
  Congruent: relation([FIGURE, FIGURE], '{0} ≅ {1}', 'Congruent, vertex for vertex.', { symmetry: 'paired' }),
  Similar: relation([SHAPE, SHAPE], '{0} ∼ {1}', 'Similar, vertex for vertex.', { symmetry: 'paired' }),
  Tangent: relation([['line', 'circle'], CIRCLE], '{0} is tangent to {1}', 'They touch at one point.'),
  Secant: role(LINE, 'a secant', CIRCLE),
  InscribedIn: relation([SHAPE, SHAPE], '{0} is inscribed in {1}', 'The first shape is inscribed in the second.'),
  CircumscribedTo: relation(
    [SHAPE, SHAPE],
    '{0} is circumscribed about {1}',
    'The second shape is inscribed in the first.',
  ),
  IsMidpointOf: role(POINT, 'the midpoint', ['line', 'arc']),
  IsReflectionOf: relation(
    [POINT, POINT, LINE],
    '{0} is the reflection of {1} in {2}',
    'The two points are mirror images of each other in the line.',
    { symmetry: 'head' },
  ),
  IsCentroidOf: role(POINT, 'the centroid', SHAPE),
  IsIncenterOf: role(POINT, 'the incentre', [...SHAPE, 'angle']),
  IsCircumcenterOf: role(POINT, 'the circumcentre', SHAPE),
  IsOrthocenterOf: role(POINT, 'the orthocentre', SHAPE),
  IsRadiusOf: role(LINE, 'a radius', SHAPE),
  IsDiameterOf: role(LINE, 'a diameter', SHAPE),
  IsChordOf: role(LINE, 'a chord', SHAPE),
  IsDiagonalOf: role(LINE, 'a diagonal', SHAPE),
  IsBaseOf: role(LINE, 'a base', SHAPE),
  IsHypotenuseOf: role(LINE, 'the hypotenuse', SHAPE),
  IsAltitudeOf: role(LINE, 'an altitude', SHAPE),
  IsMedianOf: role(LINE, 'a median', SHAPE),
  IsMidsegmentOf: role(LINE, 'a midsegment', SHAPE),
  IsPerpendicularBisectorOf: role(LINE, 'the perpendicular bisector', ['line', 'polygon']),

  Find: relation([NUMBER], 'find {0}', 'The goal: the quantity to find.'),
  Prove: relation([['statement', 'polygon']], 'prove {0}', 'The goal: the statement to prove.'),
  UseTheorem: relation([LABEL], 'use {0}', 'A hint that names a theorem.'),
} as const satisfies Record<string, Predicate>;

export type PredicateName = keyof typeof PREDICATES;

export const PREDICATE_NAMES = Object.keys(PREDICATES) as PredicateName[];

/** Other dialects' names. Case never matters. */
const ALIASES: Record<string, PredicateName> = {
  Determine: 'Find',
  Equal: 'Equals',
  Let: 'Equals',
  SumOf: 'Add',
  Sum: 'Add',
  Subtract: 'Sub',
  Multiply: 'Mul',
  Divide: 'Div',
  Segment: 'Line',
  SideLengthOf: 'SideOf',
  Sqrt: 'SqrtOf',
  Sin: 'SinOf',
  Cos: 'CosOf',
  Tan: 'TanOf',
  Cot: 'CotOf',
};

const BY_LOWER_CASE = new Map(
  [...PREDICATE_NAMES.map((name) => [name, name] as const), ...Object.entries(ALIASES)].map(([written, name]) => [
    written.toLowerCase(),
    name,
  ]),
);

export function predicateNamed(written: string): PredicateName | undefined {
  return BY_LOWER_CASE.get(written.toLowerCase());
}

const POLYGONS: PredicateName[] = ['Triangle', 'Quadrilateral', 'Pentagon', 'Hexagon', 'Heptagon', 'Octagon'];

export function polygonWith(corners: number): PredicateName {
  return POLYGONS[corners - 3] ?? 'Polygon';
}

/** Such as `Parallel(line, line)`. */
export function signatureOf(name: PredicateName): string {
  const { forms, repeats } = PREDICATES[name];
  return `${name}(${[...(forms[0] ?? []).map(nameOfSlot), ...(repeats ? ['…'] : [])].join(', ')})`;
}
