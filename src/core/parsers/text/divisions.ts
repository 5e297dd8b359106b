import { NUMBER_WORDS } from './arithmetic.ts';
import type { Cursor } from './cursor.ts';
import { figures } from './figures.ts';
import { objects, subjects } from './lists.ts';
import { takeNoun } from './nouns.ts';
import { type Clause, call, isShape, mentioned, type Phrase } from './phrase.ts';

/** "The square is divided into four congruent rectangles", "DE divides the trapezoid into two parts of equal area". */
export function division(cursor: Cursor): Clause | undefined {
  const from = cursor.at;
  const first = subjects(cursor, figures);
  const isPassive = cursor.take('is divided', 'has been divided', 'is made up', 'is composed', 'is formed', 'consists');
  cursor.take('up');
  const whole = isPassive ? first : first && cursor.readAfter(['divides the area of', 'divides'], figures);
  const isOfArea = cursor.tokens.slice(from, cursor.at).some(({ text }) => text === 'area');
  if (!first || !whole?.every(isShape) || !cursor.take('into', 'of', 'from')) return undefined;
  const equal = cursor.attempt(() => equalParts(cursor, isOfArea));
  const parts = equal ? [] : cursor.separated(shapes, ', and', 'and', ',').flat();
  // The lines that divide it are drawn.
  const cuts = (cursor.take('by') && objects(cursor, figures)) || [];
  if (!equal && parts.length === 0) return undefined;
  const { literals } = mentioned([...first, ...whole, ...parts, ...cuts]);
  return { literals: [...literals, ...(equal ? [equal] : [])], topic: whole[0] };
}

function shapes(cursor: Cursor): Phrase[] | undefined {
  const found = cursor.read(figures);
  return found?.every(isShape) && !cursor.sees('is', 'has') ? found : undefined;
}

/** "Three parts of equal area", as one literal that the diagram's faces will fill. */
function equalParts(cursor: Cursor, isOfArea: boolean): string | undefined {
  const count = Number(cursor.takeFrom(NUMBER_WORDS));
  const areEqual = isOfArea && cursor.take('equal');
  if (!count || !takeNoun(cursor)) return undefined;
  if (!areEqual && !cursor.take('of equal area', 'with equal area', 'of the same area', 'with the same area'))
    return undefined;
  const tag = cursor.descriptions.tagOf({ several: 'each', count, isEqualPart: true });
  const area = tag && call('AreaOf', call('Shape', tag));
  return area && call('Equals', area, area);
}
