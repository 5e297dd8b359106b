import { drawSample } from '../common/random.ts';
import { applyPatches, type Patch } from '../language/fault.ts';
import { parseLiteral } from '../language/parse.ts';
import { type Renaming, renameInLiteral } from '../language/rename.ts';
import { walk } from '../language/term.ts';
import { tokenize } from '../parsers/text/tokens.ts';

/** New letters. A point's prime or index stays, so A′ becomes P′ where A becomes P. */
export interface NewNames {
  letters: ReadonlyMap<string, string>;
  points: Renaming;
  variables: Renaming;
}

/** The names that an original uses. */
export interface Names {
  points: readonly string[];
  /** The points whose names a reader sees. */
  shown: ReadonlySet<string>;
  variables: readonly string[];
  /** Small letters that mean something else, such as a line. */
  taken: ReadonlySet<string>;
}

/** An I looks like a 1, and O is kept for what was called O, which is mostly a centre. */
const CAPITALS = [...'ABCDEFGHJKLMNPQRSTUVWXYZ'];
/** The letters with which textbooks begin a figure. */
const FIRST_LETTERS = [...'ACDEFGJKLMPQRSTUW'];
const VARIABLE_RUNS = ['xyzw', 'yz', 'z', 'abcdef', 'b', 'n', 't'];
/** These read as something else: a 1, a 0, a metre, or the capital that names a point. */
const NO_VARIABLES = 'ilmokpsuvw';
/** These say what they measure. */
const KEPT_VARIABLES = ['h', 'r'];
const CAPITAL = /(?<!\\)[A-Z](?![a-z])/g;

/** A run of the alphabet, in the order of the old letters: ABCD becomes PQRS. Undefined if no reader would see a change. */
export function newNames(names: Names, question: string, random: () => number): NewNames | undefined {
  const initials = (points: Iterable<string>): string[] =>
    [...new Set([...points].flatMap((name) => /^[A-Z](?![a-z])/.exec(name) ?? []))].sort();
  const seen = initials([...names.shown, ...capitalsIn(question).map(({ insert }) => insert)]);
  const old = [...new Set([...seen, ...initials(names.points)])].filter((each) => each !== 'O' || seen.length === 1);
  const shown = old.filter((letter) => seen.includes(letter));
  const runs = FIRST_LETTERS.map((letter) => CAPITALS.indexOf(letter))
    .filter((first) => first + shown.length <= CAPITALS.length && CAPITALS[first] !== shown[0])
    .map((first) => [...CAPITALS.slice(first), ...CAPITALS.slice(0, first)]);
  const [run] = old.length <= CAPITALS.length ? drawSample(runs, 1, random) : [];
  const letters = new Map(run ? old.map((letter, index) => [letter, run[index] as string]) : []);
  const points = new Map(names.points.map((name) => [name, name.replace(CAPITAL, (own) => letters.get(own) ?? own)]));
  const variables = areSides(names) ? sidesAfter(letters, names) : newVariables(names, random);
  return (run && shown.length > 0) || variables.size > 0 ? { letters, points, variables } : undefined;
}

/** As in a triangle ABC with the sides a, b and c. */
function areSides({ variables, shown }: Names): boolean {
  return variables.length > 1 && variables.every((name) => /^[a-h]$/.test(name) && shown.has(name.toUpperCase()));
}

function sidesAfter(letters: NewNames['letters'], { variables, taken }: Names): Renaming {
  const sides = new Map(variables.map((name) => [name, letters.get(name.toUpperCase())?.toLowerCase() ?? name]));
  return [...sides.values()].some((name) => NO_VARIABLES.includes(name) || taken.has(name)) ? new Map() : sides;
}

function newVariables({ variables, taken }: Names, random: () => number): Renaming {
  const old = variables.filter((name) => /^[a-z]$/.test(name) && !KEPT_VARIABLES.includes(name)).sort();
  const runs = VARIABLE_RUNS.map((run) => [...run.slice(0, old.length)]).filter(
    (run) => run.length === old.length && run[0] !== old[0] && !run.some((letter) => taken.has(letter)),
  );
  const [run] = drawSample(runs, 1, random);
  return new Map(run ? old.map((name, index) => [name, run[index] as string]) : []);
}

/** The capitals that name points. Not so the article "A", or the S of an area. */
function capitalsIn(question: string): Patch[] {
  const words = new Set(tokenize(question).flatMap(({ kind, span }) => (kind === 'name' ? [] : span.from)));
  return [...question.matchAll(CAPITAL)]
    .filter(({ index }) => !words.has(index) || /[A-Z{]/.test(question[index - 1] ?? ''))
    .map(({ 0: insert, index }) => ({ from: index, to: index + 1, insert }));
}

export function renamedQuestion(question: string, { letters, variables }: NewNames): string {
  const points = capitalsIn(question).map((each) => ({ ...each, insert: letters.get(each.insert) ?? each.insert }));
  const tokens = variables.size > 0 ? tokenize(question) : [];
  const unknowns = tokens.flatMap(({ kind, text, span: { from } }, at) => {
    const insert = kind === 'letter' && question[from] === text ? variables.get(text) : undefined;
    const next = tokens[at + 1];
    const isArticle = text === 'a' && /^[a-z]{3}/.test(next?.written ?? '') && !/^(?:and|when)$/.test(next?.text ?? '');
    return insert && !isArticle ? { from, to: from + 1, insert } : [];
  });
  return applyPatches(question, [...points, ...unknowns]);
}

export function renamedLiteral(text: string, { points, variables }: NewNames): string {
  const { term } = variables.size > 0 ? parseLiteral(text) : {};
  // An angle's label is the variable of the same name.
  const patches = (term ? [...walk(term)] : []).flatMap(({ kind, name, span }) => {
    const insert = kind === 'variable' || kind === 'label' ? variables.get(name) : undefined;
    return insert ? { from: span.to - 1, to: span.to, insert } : [];
  });
  return renameInLiteral(applyPatches(text, patches), points);
}
