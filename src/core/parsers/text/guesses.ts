import type { Cursor } from './cursor.ts';
import { NOUNS, type Noun } from './nouns.ts';
import { literalsOf, type Part } from './part.ts';
import { type Clause, type Guess, isShape, neighbours } from './phrase.ts';
import { isKnownThing, isThing } from './things.ts';
import { pointsOf, spanOver, type TextToken, wordingOf } from './tokens.ts';
import { DEGREES_IN_RADIAN } from './units.ts';

/** What comes before the noun of a new shape that no size or colour tells apart. "ABCD is a square" brings none. */
const INDEFINITE = /(?:^|(?<!is) )a(?: (?:right|isosceles|equilateral|regular)){0,2}$/;
const REGION = /^(?:region|part|section|portion|figure)$/;

/** What the grammar read one way, though the words allow another. */
export function guessesIn(cursor: Cursor, parts: readonly Part[]): Guess[] {
  const clauses = parts.filter((part) => part.kind === 'clause');
  return [
    ...clauses.flatMap(({ clause, tokens }) => [
      ...unknownWords(cursor, tokens),
      ...unusedNumbers(clause, tokens),
      ...straightRegions(cursor, tokens),
    ]),
    ...secondShapes(clauses),
    ...loneWidth(cursor, clauses),
    ...mixedUnits(cursor),
    ...mixedAngleUnits(cursor, clauses),
  ];
}

const saying = (clauses: readonly Part[], words: string): Part | undefined =>
  clauses.find((part) => literalsOf(part).some((literal) => literal.includes(words)));

/** The words of a clause that the grammar does not know, and took for the names of things. */
function unknownWords(cursor: Cursor, tokens: readonly TextToken[]): Guess[] {
  return tokens
    .filter((token) => isThing(token) && !isKnownThing(token) && !cursor.hasMatched(token))
    .map(({ span, written }) => ({ span, reason: `The text parser takes “${written}” to say nothing of the figure.` }));
}

/** A clause whose rule has no use for one of its numbers is not read whole. */
function unusedNumbers({ literals }: Clause, tokens: readonly TextToken[]): Guess[] {
  const used = new Set(literals.join().match(/[\d.]+/g));
  return tokens
    .filter(
      ({ kind, text }, at) =>
        kind === 'number' && !used.has(text) && !tokens.slice(at, at + 4).some(({ isPlural }) => isPlural),
    )
    .map(({ span }) => ({ span, reason: 'No literal of the text parser has this number.' }));
}

/** A region that is named by its corners is read as a polygon, though arcs may join them. */
function straightRegions(cursor: Cursor, tokens: readonly TextToken[]): Guess[] {
  if (!['circle', 'semicircle', 'sector', 'arc'].some((word) => cursor.mentions(word))) return [];
  return neighbours(tokens)
    .filter(([noun, name]) => REGION.test(noun.text) && name.kind === 'name' && pointsOf(name).length > 2)
    .map((words) => ({ span: spanOver(words), reason: 'The text parser takes its sides to be straight.' }));
}

/** In "a square is inscribed in a square", one `$` stands for both. The literals give a semicircle its circle's. */
function secondShapes(clauses: readonly Part[]): Guess[] {
  const introduced = clauses.flatMap(({ tokens }) =>
    tokens.filter((token, at) => {
      const isIndefinite = INDEFINITE.test(wordingOf(tokens.slice(Math.max(0, at - 4), at)));
      return isIndefinite && Object.hasOwn(NOUNS, token.text) && tokens[at + 1]?.kind !== 'name';
    }),
  );
  const kindOf = ({ text }: TextToken): Noun => NOUNS[text.replace('semicircle', 'circle') as keyof typeof NOUNS];
  return [...Map.groupBy(introduced, kindOf)].flatMap(([kind, [, second]]) =>
    second && isShape(kind) && saying(clauses, `${kind.name}($)`)
      ? { span: second.span, reason: 'The text parser takes this for the same shape as the one before.' }
      : [],
  );
}

/** Beside its length, a rectangle's width is its shorter side. Otherwise it may be the level one. */
function loneWidth(cursor: Cursor, clauses: readonly Part[]): Guess[] {
  const clause = saying(clauses, 'WidthOf(');
  const reason = 'The text parser takes the width to be the shorter side.';
  return clause && !cursor.mentions('length') ? [{ span: spanOver(clause.tokens), reason }] : [];
}

/** An angle with π is converted to degrees, though the key may be in radians too. */
function mixedAngleUnits({ units }: Cursor, clauses: readonly Part[]): Guess[] {
  const given = saying(clauses, DEGREES_IN_RADIAN.text);
  const isAngleAsked = clauses.flatMap(literalsOf).some((literal) => /^Find\(.*MeasureOf/.test(literal));
  const reason = 'The question gives an angle in radians and asks for no unit. The answer is in degrees.';
  return given && isAngleAsked && !units.asked ? [{ span: spanOver(given.tokens), reason }] : [];
}

/** The diagram's numbers are in some unit too, and so is the key. */
function mixedUnits({ units: { converted, asked } }: Cursor): Guess[] {
  const reason = 'The question mixes units and asks for none. The answer is in the smallest.';
  return converted && !asked ? [{ span: converted.span, reason }] : [];
}
