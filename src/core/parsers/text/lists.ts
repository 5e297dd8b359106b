import { type Cursor, MAX_ITEMS, type Rule } from './cursor.ts';
import type { Phrase } from './phrase.ts';

/** After one of these, the words before it are the subject of a clause of their own. */
const VERBS = '= + - * / : is has equal measure parallel perpendicular congruent similar bisect intersect lie'.split(
  ' ',
);

/** Only one thing can be the subject of these. */
const SINGULAR_VERB = /^(?:is|has|bisects|intersects|lies|equals)$/;
const SIGNS = ['=', 'parallel', 'perpendicular', 'congruent', 'similar'];

/** "A, B and C" before a verb. */
export function subjects(cursor: Cursor, item: Rule<Phrase[]>): Phrase[] | undefined {
  const first = cursor.read(item);
  if (!first) return undefined;
  const rest = continuation(cursor, first, item).flatMap(({ items }) => items);
  // The subject of "intersects at" is plural, although the verb is spelled as a singular.
  const isSingular =
    cursor.sees(...SIGNS) || (SINGULAR_VERB.test(cursor.peek()?.written ?? '') && !cursor.sees('intersect at'));
  return rest.length > 0 && isSingular ? undefined : [...first, ...rest].slice(0, MAX_ITEMS);
}

/**
 * "A, B and C" after a verb, where a comma or "and" may as well open the next clause. So the list must close with
 * "and", unless `isAnnounced` by a plural, and its last item must have no verb after it.
 */
export function objects(cursor: Cursor, item: Rule<Phrase[]>, isAnnounced = false): Phrase[] | undefined {
  const first = cursor.read(item);
  if (!first) return undefined;
  const end = cursor.at;
  const rest = continuation(cursor, first, item);
  // In "at C, and A and B are …" the A begins the next clause's own list.
  const beginsList = rest.length === 1 && cursor.tokens[end]?.text === ',' && rest[0]?.closes && cursor.sees('and');
  if ((cursor.sees(...VERBS) || beginsList) && !isAnnounced) rest.pop();
  const kept = isAnnounced || rest.at(-1)?.closes ? rest : [];
  cursor.at = kept.at(-1)?.end ?? end;
  return [...first, ...kept.flatMap(({ items }) => items)].slice(0, MAX_ITEMS);
}

interface Further {
  items: Phrase[];
  closes: boolean;
  end: number;
}

/** Further items of the same sort, up to the one after "and". */
function continuation(cursor: Cursor, [first]: Phrase[], item: Rule<Phrase[]>): Further[] {
  let isClosed = false;
  return cursor.repeat(() => {
    const separator = isClosed ? undefined : cursor.take(', and', 'and', ',');
    const items = separator ? cursor.read(item) : undefined;
    if (!items || items[0]?.sort !== first?.sort) return undefined;
    isClosed = separator !== ',';
    return { items, closes: isClosed, end: cursor.at };
  });
}
