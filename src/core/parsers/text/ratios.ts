import type { Cursor, Rule } from './cursor.ts';
import { figures } from './figures.ts';
import { figureOf, NOUNS } from './nouns.ts';
import { call, compose, isShape, type Phrase, unnamed, withFacts } from './phrase.ts';
import { mirrored } from './relations.ts';

/** "The area ratio of △ADE to △ABC", "the ratio of similar triangles ADE and ABC". */
export function ratioOfShapes(cursor: Cursor): Phrase[] | undefined {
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

/** "The ratio of AB to CD". */
export function ratio(cursor: Cursor, quantities: Rule<Phrase[]>): Phrase[] | undefined {
  if (!cursor.take('ratio')) return undefined;
  const first = cursor.take('of', 'between') || !cursor.sees('is') ? cursor.read(quantities) : undefined;
  const second = cursor.readAfter(['to', ':', 'and'], quantities);
  const sides = [...(first ?? []), ...(second ?? [])];
  if (first && sides.length === 2) return [compose('RatioOf', ...sides)];
  // "The ratio of sin A" is sin A, but "the ratio of the sides" is no side.
  return sides.length === 1 && /^(?:(?:Sin|Cos|Tan|Cot|Ratio)Of|Div)\(/.test(sides[0]?.text ?? '') ? first : undefined;
}

/** "The scale factor from ABC to DEF", or of the two shapes that the diagram shows. */
export function scaleFactor(cursor: Cursor): Phrase[] | undefined {
  if (!cursor.take('scale_factor')) return undefined;
  const shapes = cursor.attempt(() => {
    const from = cursor.readAfter(['of', 'from', 'between'], figures);
    const to = from && cursor.readAfter(['to', 'and'], figures);
    return to && [...from, ...to].map((each) => (isShape(each) ? each : (figureOf(NOUNS.figure, each.points) ?? each)));
  });
  return [compose('ScaleFactorOf', ...(shapes ?? ['$1', '$2'].map((tag) => unnamed('polygon', 'Shape', tag))))];
}
