import { polygonWith } from '../../language/predicates.ts';
import { plainArithmetic } from './arithmetic.ts';
import type { Cursor } from './cursor.ts';
import { figures } from './figures.ts';
import { places } from './incidences.ts';
import { objects, subjects } from './lists.ts';
import { lyingOn } from './lying.ts';
import { NOUNS, takeName } from './nouns.ts';
import {
  type Clause,
  call,
  equalLengths,
  isShape,
  lengthOf,
  type Motion,
  mentioned,
  neighbours,
  type Phrase,
  paired,
  unnamed,
} from './phrase.ts';
import { ADVERBS } from './statements.ts';
import { pointsOf } from './tokens.ts';

// Folds, turns and shifts. Each says what holds of a point and its image.

type Verb = 'fold' | 'rotate' | 'translate';

interface Manner {
  /** The crease, the centre, or the direction. */
  about?: Phrase;
  amount?: Phrase;
}

const FILLER_WORDS = [
  'in half',
  'over',
  'up',
  'down',
  'clockwise',
  'counterclockwise',
  'in the clockwise direction',
  'in the counterclockwise direction',
  'to the right',
  'to the left',
  'direction',
  'paper',
  'sheet',
  'by a certain angle',
  'a certain angle',
  'once',
];
const RESULTS = [
  'to get',
  'to obtain',
  'to give',
  'to form',
  'and get',
  'to the position of',
  'to the position',
  'to',
  'into',
  'onto',
];

/** "Rotate △ABC about A by 60° to get △ADE", "△ABC is folded along DE", "△ODC is obtained by turning △OAB …". */
export function motion(cursor: Cursor): Clause | undefined {
  cursor.take('after');
  const subject = cursor.attempt(() => {
    const found = cursor.read(movedShape);
    return cursor.take('is') ? found : undefined;
  });
  const isResult = subject && cursor.take('the figure obtained by', 'obtained by', 'formed by');
  const verb = cursor.take('fold', 'rotate', 'translate') as Verb | undefined;
  const shape = verb && (subject && !isResult ? subject : cursor.read(movedShape));
  if (!verb || !shape) return undefined;
  const manner = mannerOf(cursor);
  const image = isResult
    ? subject
    : cursor.attempt(() => {
        cursor.take(',');
        return cursor.take(...RESULTS) ? cursor.read(movedShape) : undefined;
      });
  cursor.take('position');
  const moves = motionOf(verb, manner);
  if (!moves) return undefined;
  const [from, to] = [shape.points, image?.points ?? []];
  const pairs =
    from.length === to.length
      ? matched(from, to, verb === 'translate' ? [] : (manner.about?.points ?? []))
      : primedIn(cursor, from);
  const polygonOf = (side: 0 | 1): string => call(polygonWith(from.length), ...pairs.map((pair) => pair[side]));
  const isWhole = from.length > 2 && pairs.length === from.length;
  const congruent = isWhole ? [call('Congruent', polygonOf(0), polygonOf(1))] : [];
  const moved = pairs.filter(([point, place]) => point !== place);
  const shifted = verb === 'translate' ? neighbours(moved).map(([one, other]) => equalLengths(one, other)) : [];
  return {
    literals: [...mentioned([shape]).literals, ...congruent, ...moved.flatMap((pair) => moves(...pair)), ...shifted],
    topic: shape,
    motion: moves,
  };
}

/** "Point B falls on B′ on AC", "A coincides with C", "D and C land at D′ and C′". */
export function landing(cursor: Cursor): Clause | undefined {
  const moves = cursor.motion;
  const points = moves && subjects(cursor, figures);
  cursor.skip(...ADVERBS, 'is');
  if (!moves || !points || !cursor.take('lie', 'coincide')) return undefined;
  cursor.skip(...ADVERBS, 'on', 'at', 'with', 'in', 'the position of', 'position');
  const named = points.length > 1 ? objects(cursor, figures, true) : cursor.read(figures);
  const isLineFirst = named?.[0]?.sort === 'line';
  const images = isLineFirst ? places(cursor, points.length) : named;
  cursor.take('position');
  const [carrier] = (isLineFirst ? named : cursor.readAfter(['on', 'of'], figures)) ?? [];
  if (!images || images.length !== points.length || [...points, ...images].some((each) => each.points.length !== 1))
    return undefined;
  const literals = paired(points, images).flatMap(([point, image]) => [
    ...image.facts,
    ...moves(point.points[0] as string, image.points[0] as string),
    ...(carrier ? lyingOn(image, carrier) : []),
  ]);
  return { literals, topic: cursor.topic };
}

function movedShape(cursor: Cursor): Phrase | undefined {
  cursor.skip('a', 'the', 'piece of', 'sheet of', 'paper');
  // "The rectangular paper ABCD" is a rectangle.
  const noun = cursor.takeFrom({
    rectangular: NOUNS.rectangle,
    triangular: NOUNS.triangle,
    'square paper': NOUNS.square,
  });
  cursor.skip('piece of', 'sheet of', 'paper', 'sheet', 'piece', 'strip');
  const shape = noun ? (takeName(cursor, noun) ?? unnamed(noun.sort, noun.name)) : cursor.read(figures)?.[0];
  return shape && (isShape(shape) || shape.sort === 'line') ? shape : undefined;
}

function mannerOf(cursor: Cursor): Manner {
  const parts = cursor.repeat((): Manner | undefined => {
    if (cursor.take(...FILLER_WORDS)) return {};
    if (cursor.take('along', 'about', 'around', 'in', 'across')) {
      cursor.skip('the direction of', 'the crease', 'the line where');
      const [about] = cursor.read(figures) ?? [];
      cursor.take('is lie');
      return about && { about };
    }
    cursor.take('by', 'through', 'for');
    const amount = cursor.peek()?.kind === 'number' ? cursor.read(plainArithmetic) : undefined;
    return amount && { amount };
  });
  return Object.assign({}, ...parts);
}

function motionOf(verb: Verb, { about, amount }: Manner): Motion | undefined {
  const fixed = about?.points ?? [];
  if (verb === 'translate') return (from, to) => (amount ? [call('Equals', lengthOf(from, to), amount)] : []);
  if (fixed.length !== (verb === 'fold' ? 2 : 1)) return undefined;
  return (from, to) => {
    if (fixed.includes(from) || fixed.includes(to)) return [];
    if (verb === 'fold') return [call('Congruent', call('Triangle', from, ...fixed), call('Triangle', to, ...fixed))];
    const [centre] = fixed as [string];
    return [
      equalLengths([centre, from], [centre, to]),
      ...(amount ? [call('Equals', call('MeasureOf', call('Angle', from, centre, to)), amount)] : []),
    ];
  };
}

/** Pairs corners with their images in order, but a fixed point goes with itself and A with A′ wherever they stand. */
function matched(from: readonly string[], to: readonly string[], fixed: readonly string[]): [string, string][] {
  const own = (point: string): string | undefined =>
    to.find((image) => (fixed.includes(point) ? image === point : image === `${point}'`));
  const rest = to.filter((image) => !from.some((point) => own(point) === image));
  return from.map((point) => [point, own(point) ?? (rest.shift() as string)]);
}

/** Where no image is named, the corners that the text also has with a prime. */
function primedIn({ tokens }: Cursor, corners: readonly string[]): [string, string][] {
  const names = new Set(tokens.filter(({ kind }) => kind === 'name').flatMap(pointsOf));
  return corners.flatMap((corner): [string, string][] => (names.has(`${corner}'`) ? [[corner, `${corner}'`]] : []));
}
