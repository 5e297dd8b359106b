import type { PredicateName } from '../../language/predicates.ts';
import { isColour, takeAdjectives } from './adjectives.ts';
import { asAngle, remainder } from './angle-sizes.ts';
import { arithmeticOver, plainArithmetic, unknown } from './arithmetic.ts';
import { ATTRIBUTES, type Attribute, impliedOwner, sizeOfOwner, takeAttribute } from './attributes.ts';
import { unnamedShape } from './by-noun.ts';
import { type Cursor, MAX_ITEMS, type Rule } from './cursor.ts';
import { separation } from './distances.ts';
import { antecedent, figures } from './figures.ts';
import { objects } from './lists.ts';
import { DETERMINERS, NOUNS, takeName } from './nouns.ts';
import { all, call, compose, isShape, named, type Phrase, plainNumber, sizeOf, unnamed, withFacts } from './phrase.ts';
import { ratio, ratioOfShapes, scaleFactor } from './ratios.ts';
import { isMeasureSign } from './tokens.ts';
import { sizeOfAll, sumOf } from './totals.ts';
import { inDegrees } from './units.ts';

const LEAD_INS = [...DETERMINERS.filter((word) => word !== 'a'), 'exact', 'approximate', 'measured'];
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
  const isOneOf = cursor.sees('one of');
  cursor.skip('one of', ...LEAD_INS);
  const found = cursor.read(
    total,
    remainder,
    separation,
    sized,
    shadedArea,
    thatOf,
    squared,
    valued,
    combined,
    ratioOfShapes,
    ratioOfQuantities,
    scaleFactor,
    trigonometric,
    diagonalLength,
    figureSizes,
    attributeSizes,
  );
  return isOneOf && found?.length !== 1 ? undefined : found;
}

/** "The total area of the two circles". */
function total(cursor: Cursor): Phrase[] | undefined {
  const parts = cursor.readAfter(['total', 'combined'], measures);
  return parts && all([sumOf(cursor, parts)]);
}

/** "The lengths of", "the total length of". */
function announcesList(cursor: Cursor): boolean {
  return cursor.peek()?.isPlural || /^(?:total|combined)$/.test(cursor.peek(-1)?.text ?? '');
}

/** "… twice that of △ABC" repeats the last size that was spoken of. */
function thatOf(cursor: Cursor): Phrase[] | undefined {
  const before = cursor.tokens.slice(Math.max(0, cursor.at - 2 * MAX_ITEMS), cursor.at);
  const word = before.findLast(({ text }) =>
    /^(?:area|perimeter|circumference|radius|diameter|side|\.)$/.test(text),
  )?.text;
  const owners = cursor.readAfter(['that of', 'those of'], figures);
  const size = word && word !== '.' ? (ATTRIBUTES as Record<string, Attribute>)[word]?.size : undefined;
  return all(
    owners?.map((owner) => sizeOf(owner) ?? (size && isShape(owner) ? compose(size, owner) : undefined)) ?? [undefined],
  );
}

/** "The square of AB". */
function squared(cursor: Cursor): Phrase[] | undefined {
  const isPlural = cursor.peek()?.isPlural;
  if (!cursor.take('square of')) return undefined;
  const bases = isPlural ? objects(cursor, measures, true) : cursor.read(measures);
  return bases?.every(({ text }) => text.startsWith('LengthOf'))
    ? bases.map((base) => compose('Pow', base, plainNumber('2')))
    : undefined;
}

/** "The shaded area" is the area of the shaded region. */
function shadedArea(cursor: Cursor): Phrase[] | undefined {
  const adjectives = takeAdjectives(cursor);
  const region =
    adjectives.some(isColour) && cursor.take('area') ? unnamedShape(cursor, NOUNS.region, adjectives) : undefined;
  return region && [compose('AreaOf', region)];
}

/** "The length of arc AB", "the measure of ∠A", "m∠A". */
function sized(cursor: Cursor): Phrase[] | undefined {
  const isPlural = announcesList(cursor);
  const isSign = isMeasureSign(cursor.tokens, cursor.at);
  const word = cursor.take(
    ...(isSign ? ['m'] : ['arc length', 'length', 'measure', 'degree', 'degree number', 'number of UNIT']),
  );
  if (!word) return undefined;
  if (!cursor.take('of', 'in') && word === 'arc length' && cursor.peek()?.kind !== 'name') {
    return [compose('LengthOf', unnamed('arc', 'Arc'))];
  }
  // In "the arc length of AB", AB is the arc.
  const arc = word === 'arc length' ? cursor.attempt(() => takeName(cursor, NOUNS.arc)) : undefined;
  if (arc) return [compose('LengthOf', arc)];
  // "The measure of ABC" is that of an angle, but "the size of triangle ABC" and "the length of ABC" are not.
  const mayBeAngle = !word.endsWith('length') && !cursor.sees('triangle', 'the triangle');
  const found = isPlural ? objects(cursor, sizedThings, true) : cursor.read(sizedThings);
  return all(
    (found ?? [undefined]).map((each) => {
      if (each?.sort === 'arc' && word.endsWith('length')) return compose('LengthOf', each);
      if (each?.text.startsWith('Rectangle') && word === 'length') return sizeOfOwner('LengthOf', each);
      return each && sizeOf((mayBeAngle && asAngle(each)) || each);
    }),
  );
}

function sizedThings(cursor: Cursor): Phrase[] | undefined {
  const from = cursor.at;
  const figure = cursor.read(figures);
  const end = cursor.at;
  cursor.at = from;
  // "The shaded area" and "the side AB of the square" begin like figures too.
  const measure = cursor.read(measures);
  if (measure && cursor.at > end) return measure;
  cursor.at = end;
  return figure ?? all([cursor.read(unknown)]);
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
  if (!terms) return undefined;
  if (operation === 'Add')
    return terms.length > 1 || terms[0]?.text.includes('$') ? all([sumOf(cursor, terms)]) : undefined;
  if (operation === 'Mul') return terms.length > 1 ? [compose(operation, ...terms)] : undefined;
  // A difference does not say which is the greater.
  return terms.length === 2
    ? [compose('SqrtOf', compose('Pow', compose('Sub', ...terms), plainNumber('2')))]
    : undefined;
}

function trigonometric(cursor: Cursor): Phrase[] | undefined {
  // In "the sines of ∠A and ∠B", the function would reach only the first.
  const name = cursor.peek()?.isPlural ? undefined : cursor.takeFrom(TRIGONOMETRY);
  if (!name) return undefined;
  cursor.take('of');
  const isBracketed = cursor.take('(');
  const [angle] = cursor.read(sizedThings) ?? [cursor.read(plainArithmetic)];
  const size = angle && angle.sort !== 'line' && sizeOf(asAngle(angle) ?? angle);
  // `sin A/2` may halve the angle or the sine.
  const isClosed = isBracketed ? cursor.take(')') : !(cursor.sees('/') && cursor.peek(1)?.kind === 'number');
  return size && isClosed ? [compose(name, inDegrees(size))] : undefined;
}

/** A rectangle's diagonals are equal, so either will do. */
function diagonalLength(cursor: Cursor): Phrase[] | undefined {
  if (!cursor.take('diagonal length of', 'diagonal of', 'a diagonal of')) return undefined;
  const owner = antecedent(cursor, cursor.read(figures)?.[0]);
  const [from, , to] = owner?.points ?? [];
  if (!owner || !/^(?:Rectangle|Square)/.test(owner.text)) return undefined;
  if (from && to) return [compose('LengthOf', named('line', 'Line', [from, to]))];
  const rootOfTwo = compose('SqrtOf', plainNumber('2'));
  return owner.text.startsWith('Square') ? [compose('Mul', rootOfTwo, compose('SideOf', owner))] : undefined;
}

function figureSizes(cursor: Cursor): Phrase[] | undefined {
  // Vectors do not add or multiply as their lengths do.
  if (/^\\(?:vec|overrightarrow)$/.test(cursor.peek()?.written ?? '')) return undefined;
  const found = cursor.read(figures);
  return found && all(found.map(sizeOf));
}

/** "The area of △ABC", "its height", "the altitude drawn to the hypotenuse". */
function attributeSizes(cursor: Cursor): Phrase[] | undefined {
  const isPlural = announcesList(cursor);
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
  if (cursor.peek(1)?.text === 'of') cursor.takeKind('letter');
  cursor.take('length');
  // "Width AE" is that segment.
  const own = size === 'WidthOf' && cursor.peek()?.kind === 'name' ? takeName(cursor, NOUNS.line) : undefined;
  if (own) return [compose('LengthOf', own)];
  if (!cursor.take('of')) {
    // "That area" is one that was just spoken of.
    if (cursor.peek(-2)?.text === 'that') return undefined;
    // A median or a hypotenuse is the topic's; the data leave whose area or diameter is meant to the diagram.
    const isPart = attribute.owner.sort !== 'circle' && attribute.sort !== undefined;
    if (size === 'AreaOf' && cursor.topic?.sort === 'circle') return [compose(size, cursor.topic)];
    // Where the text speaks of something round, "its area" need not be a polygon's.
    const mayBeRound = ['circle', 'semicircle', 'sector'].some((word) => cursor.mentions(word));
    if (!attribute.sort && attribute.owner.sort === 'polygon' && mayBeRound && cursor.peek(-2)?.text === 'its')
      return undefined;
    return [compose(size, impliedOwner(attribute, isPart ? cursor.topic : undefined))];
  }
  const owners = isPlural ? objects(cursor, figures, true) : cursor.read(figures);
  if (/^(?:Height|Width)Of$/.test(size) && owners?.every(({ sort }) => sort === 'line')) return all(owners.map(sizeOf));
  return owners?.map((owner) => {
    if ((size === 'AreaOf' || size === 'PerimeterOf') && !isPlural) return sizeOfAll(cursor, size, owner);
    if (size !== 'CircumferenceOf') return sizeOfOwner(size, owner);
    // Translations also say "circumference" for the perimeter of a polygon.
    const isPolygon = /Triangle|Quadri|Parallelo|Rectangle|Rhombus|Square|Trapezoid|gon\(/.test(owner.text);
    return compose(isPolygon ? 'PerimeterOf' : size, owner);
  });
}

function ratioOfQuantities(cursor: Cursor): Phrase[] | undefined {
  return ratio(cursor, quantities);
}
