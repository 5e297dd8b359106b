import type { PredicateName } from '../../language/predicates.ts';
import { arithmeticOver, plainArithmetic, unknown } from './arithmetic.ts';
import { ATTRIBUTES, asCircle, impliedOwner, takeAttribute } from './attributes.ts';
import type { Cursor, Rule } from './cursor.ts';
import { figures } from './figures.ts';
import { objects } from './lists.ts';
import { DETERMINERS, figureOf, lineBetween, NOUNS } from './nouns.ts';
import { all, call, compose, isShape, named, type Phrase, plainNumber, sizeOf, unnamed, withFacts } from './phrase.ts';
import { mirrored } from './relations.ts';
import { isMeasureSign } from './tokens.ts';

const LEAD_INS = [...DETERMINERS.filter((word) => word !== 'a'), 'exact', 'approximate', 'total', 'measured'];
const TRIGONOMETRY: Record<string, PredicateName> = {
  sin: 'SinOf',
  cos: 'CosOf',
  tan: 'TanOf',
  'tangent of': 'TanOf',
  'tangent value of': 'TanOf',
  cot: 'CotOf',
};
const COMBINATIONS: Record<string, PredicateName> = { sum: 'Add', difference: 'Sub', product: 'Mul' };

/** One number, in words, signs or both: "m∠A + 2x", "half the area of △ABC". */
export const quantity: Rule<Phrase> = arithmeticOver((cursor) => {
  const found = cursor.read(measures);
  return found?.length === 1 ? found[0] : undefined;
});

/** Several if it is plural: "the diameters of ⊙A and ⊙B". */
export function quantities(cursor: Cursor): Phrase[] | undefined {
  const several = cursor.attempt(() => {
    const found = cursor.read(measures);
    return found && found.length > 1 ? found : undefined;
  });
  return several ?? all([cursor.read(quantity)]);
}

function measures(cursor: Cursor): Phrase[] | undefined {
  cursor.skip('one of', ...LEAD_INS);
  return cursor.read(
    separation,
    sized,
    valued,
    combined,
    ratioOfShapes,
    ratio,
    scaleFactor,
    trigonometric,
    diagonalLength,
    figureSizes,
    attributeSizes,
  );
}

/** "The length of arc AB", "the measure of ∠A", "m∠A". */
function sized(cursor: Cursor): Phrase[] | undefined {
  const isPlural = cursor.peek()?.isPlural;
  const isSign = isMeasureSign(cursor.tokens, cursor.at);
  const word = cursor.take(
    ...(isSign ? ['m'] : ['arc length', 'length', 'measure', 'degree', 'number of degree', 'degree number']),
  );
  if (!word) return undefined;
  if (!cursor.take('of', 'in') && word === 'arc length' && cursor.peek()?.kind !== 'name') {
    return [compose('LengthOf', unnamed('arc', 'Arc'))];
  }
  const found = isPlural ? objects(cursor, sizedThings, true) : cursor.read(sizedThings);
  return all(
    (found ?? [undefined]).map((each) => {
      if (each?.sort === 'arc' && word.endsWith('length')) return compose('LengthOf', each);
      return each && sizeOf(each.sort === 'number' || each.sort === 'line' ? each : (asAngle(each) ?? each));
    }),
  );
}

/** "The distance from A to B". */
function separation(cursor: Cursor): Phrase[] | undefined {
  const isPlural = cursor.peek()?.isPlural;
  const from = cursor.take('length between', 'length from') ? cursor.read(figures) : undefined;
  const to = from && cursor.take('and', 'to') ? (isPlural ? objects(cursor, figures, true) : cursor.read(figures)) : [];
  const groups =
    isPlural && from?.length === 1 ? (to ?? []).map((each) => [...from, each]) : [[...(from ?? []), ...(to ?? [])]];
  return groups.length > 0 ? all(groups.map(distanceOf)) : undefined;
}

function distanceOf(ends: Phrase[]): Phrase | undefined {
  const [point, side] = ends.toSorted((a, b) => a.points.length - b.points.length);
  if (ends.length === 2 && point?.points.length === 1 && side?.sort === 'line' && side.points.length === 2) {
    // The language has no word for it, but it is the height of the triangle that they span.
    const triangle = figureOf(NOUNS.triangle, [...point.points, ...side.points]) as Phrase;
    return compose('Div', compose('Mul', plainNumber('2'), compose('AreaOf', triangle)), compose('LengthOf', side));
  }
  const arePoints = ends.length === 2 && ends.every(({ sort }) => sort === 'point');
  const line = arePoints ? lineBetween(ends) : undefined;
  return line && compose('LengthOf', line);
}

function sizedThings(cursor: Cursor): Phrase[] | undefined {
  return cursor.read(figures, measures) ?? all([cursor.read(unknown)]);
}

/** "The measure of ABC" and "sin B" leave the angle sign out. */
function asAngle({ sort, points }: Phrase): Phrase | undefined {
  return sort === 'point' || sort === 'polygon' ? figureOf(NOUNS.angle, points) : undefined;
}

/** "The value of the variable x". */
function valued(cursor: Cursor): Phrase[] | undefined {
  const isPlural = cursor.peek()?.isPlural;
  if (!cursor.take('value of', 'value for', 'variable of', 'variable')) return undefined;
  return isPlural ? objects(cursor, quantities) : cursor.read(quantities);
}

/** "The sum of the areas of …". */
function combined(cursor: Cursor): Phrase[] | undefined {
  const operation = cursor.takeFrom(COMBINATIONS);
  const terms = operation && cursor.take('of', 'between') ? objects(cursor, quantities, true) : undefined;
  return operation && terms && terms.length > 1 ? [compose(operation, ...terms)] : undefined;
}

/** "The area ratio of △ADE to △ABC", "the ratio of similar triangles ADE and ABC". */
function ratioOfShapes(cursor: Cursor): Phrase[] | undefined {
  const size = cursor.takeFrom({
    'area ratio of': 'AreaOf',
    'perimeter ratio of': 'PerimeterOf',
    'ratio of the area of': 'AreaOf',
    'ratio of the perimeter of': 'PerimeterOf',
  } as const);
  const likeness = size ? undefined : cursor.take('ratio of similar', 'ratio of mirror similar');
  const first = size || likeness ? cursor.read(figures) : undefined;
  const [one, other] =
    first?.length === 1 && cursor.take('to that of', 'to', 'and')
      ? [...first, ...(cursor.read(figures) ?? [])]
      : (first ?? []);
  if (!one || !other || !isShape(other)) return undefined;
  if (size) return [compose('RatioOf', compose(size, one), compose(size, other))];
  const pair = [one, likeness?.includes('mirror') ? mirrored(other) : other];
  return [withFacts(compose('ScaleFactorOf', ...pair), [call('Similar', ...pair)])];
}

function ratio(cursor: Cursor): Phrase[] | undefined {
  if (!cursor.take('ratio')) return undefined;
  const first = cursor.take('of', 'between') || !cursor.sees('is') ? cursor.read(quantities) : undefined;
  const second = cursor.readAfter(['to', ':', 'and'], quantities);
  const sides = [...(first ?? []), ...(second ?? [])];
  // "The ratio of sin A" is sin A.
  return first && (sides.length === 2 ? [compose('RatioOf', ...sides)] : first);
}

function scaleFactor(cursor: Cursor): Phrase[] | undefined {
  if (!cursor.take('scale_factor')) return undefined;
  const shapes = cursor.attempt(() => {
    const from = cursor.readAfter(['of', 'from', 'between'], figures);
    const to = from && cursor.readAfter(['to', 'and'], figures);
    return to && [...from, ...to].map((each) => (isShape(each) ? each : (figureOf(NOUNS.figure, each.points) ?? each)));
  });
  return [compose('ScaleFactorOf', ...(shapes ?? ['$1', '$2'].map((tag) => unnamed('polygon', 'Shape', tag))))];
}

function trigonometric(cursor: Cursor): Phrase[] | undefined {
  const name = cursor.takeFrom(TRIGONOMETRY);
  if (!name) return undefined;
  cursor.take('of');
  const isBracketed = cursor.take('(');
  const [angle] = cursor.read(sizedThings) ?? [cursor.read(plainArithmetic)];
  const size = angle && angle.sort !== 'line' && sizeOf(asAngle(angle) ?? angle);
  return size && (!isBracketed || cursor.take(')')) ? [compose(name, size)] : undefined;
}

/** A rectangle's diagonals are equal, so either will do. */
function diagonalLength(cursor: Cursor): Phrase[] | undefined {
  if (!cursor.take('diagonal length of', 'diagonal of')) return undefined;
  const [owner] = cursor.read(figures) ?? [];
  const kind = /^(?:Rectangle|Square)/.exec(owner?.text ?? '')?.[0];
  const known = [owner?.text ?? '', ...cursor.said]
    .map((text) => new RegExp(`${kind}\\((\\w+), \\w+, (\\w+),`).exec(text))
    .find(Boolean);
  return kind && known ? [compose('LengthOf', named('line', 'Line', known.slice(1)))] : undefined;
}

function figureSizes(cursor: Cursor): Phrase[] | undefined {
  const found = cursor.read(figures);
  return found && all(found.map(sizeOf));
}

/** "The area of △ABC", "its height", "the altitude drawn to the hypotenuse". */
function attributeSizes(cursor: Cursor): Phrase[] | undefined {
  const isPlural = cursor.peek()?.isPlural;
  cursor.take('a');
  const attribute = takeAttribute(cursor);
  if (!attribute?.size) return undefined;
  const { size } = attribute;
  if (cursor.take('draw to the hypotenuse', 'to the hypotenuse')) {
    const triangle = { ...ATTRIBUTES.hypotenuse.owner, text: call('Triangle', '$1', '$2', '$3') };
    return [withFacts(compose(size, triangle), [call('IsHypotenuseOf', call('Line', '$1', '$3'), triangle)])];
  }
  cursor.take('or circumference', 'or perimeter');
  // "The radius r of ⊙O" is the radius, whatever its letter.
  if (cursor.peek(1)?.text === 'of' && attribute.owner.sort === 'circle') cursor.takeKind('letter');
  cursor.take('length');
  if (!cursor.take('of')) {
    // A median or a hypotenuse is the topic's; the data leave whose area or diameter is meant to the diagram.
    const isPart = attribute.owner.sort !== 'circle' && attribute.sort !== undefined;
    if (size === 'AreaOf' && cursor.topic?.sort === 'circle') return [compose(size, cursor.topic)];
    return [compose(size, impliedOwner(attribute, isPart ? cursor.topic : undefined))];
  }
  const owners = isPlural ? objects(cursor, figures, true) : cursor.read(figures);
  if (/^(?:Height|Width)Of$/.test(size) && owners?.every(({ sort }) => sort === 'line')) return all(owners.map(sizeOf));
  return owners?.map((owner) => {
    if (size !== 'CircumferenceOf') return compose(size, attribute.owner.sort === 'circle' ? asCircle(owner) : owner);
    // Translations also say "circumference" for the perimeter of a polygon.
    const isPolygon = /Triangle|Quadri|Parallelo|Rectangle|Rhombus|Square|Trapezoid|gon\(/.test(owner.text);
    return compose(isPolygon ? 'PerimeterOf' : size, owner);
  });
}
