import { disjointPairs } from '../common/lists.ts';
import { decimal } from '../common/numbers.ts';
import { FIELD_ENTRIES, type ProblemFields, showField } from './fields.ts';
import {
  type Arc,
  type Circle,
  emptyFormalization,
  type Formalization,
  type Keypoint,
  type Literal,
} from './formalization.ts';

/** The smallest thing that two people can change apart. */
export interface Item {
  /** As a person reads it. Two versions of an item differ when their texts do. */
  text: string;
  /** Lists are joined to the other items' lists in a formalization; all else is assigned. */
  piece: object;
}

/** By a name that stays the same while the item is changed. */
export type Items = Map<string, Item>;

const LEAST_LIKENESS = 0.6;
/** Pairing is quadratic, and whoever rewrote more literals than this started afresh. */
const MOST_PAIRED = 200;

export function assembleObject(items: Item[]): object {
  return Object.assign({}, ...items.map(({ piece }) => piece));
}

export function assembleFormalization(items: Item[]): Formalization {
  const pieces = items.map(({ piece }) => ({ ...emptyFormalization(), ...piece }));
  return {
    points: pieces.flatMap(({ points }) => points),
    lines: pieces.flatMap(({ lines }) => lines),
    circles: pieces.flatMap(({ circles }) => circles),
    arcs: pieces.flatMap(({ arcs }) => arcs),
    literals: pieces.flatMap(({ literals }) => literals),
    offset: pieces.find(({ offset }) => offset.some(Boolean))?.offset ?? [0, 0],
  };
}

export function fieldItems(fields: ProblemFields): Items {
  const groups = Map.groupBy(FIELD_ENTRIES, ([name, { group }]) => group ?? name);
  return new Map(
    [...groups].map(([group, members]) => {
      const names = members.map(([name]) => name);
      const [choices, answer, value] = (['choices', 'answer', 'value'] as const).map((name) => showField(fields, name));
      const own = names.map((name) => (name === 'text' ? '' : `${name} `) + showField(fields, name));
      const text = group === 'key' ? [choices, `Key: ${answer}, ${value}`] : own;
      return [
        group,
        {
          text: text.join('  ').trim(),
          piece: Object.fromEntries(
            names.flatMap((name) => (fields[name] === undefined ? [] : [[name, fields[name]]])),
          ),
        },
      ];
    }),
  );
}

// The history stores who made each line of a difference under its text, so the wording must stay.

export const describeLiteral = ({ text, origin }: Literal): string => (origin === 'text' ? `${text} (question)` : text);
export const describeKeypoint = ({ name, x, y }: Keypoint): string =>
  `keypoint ${name} at ${x.toFixed(2)}, ${y.toFixed(2)}`;
export const describeArc = ({ center, from, to }: Arc): string => `arc ${from}${to} about ${center}`;
export const describeCircle = ({ center, radius }: Circle): string =>
  `circle ${center}${radius === undefined ? '' : ` of radius ${radius}`}`;

/** `line` is its text in a difference, where that is not the text by which merges compare it. */
type NamedItem = Item & { name: string; line?: string };

/** All of a formalization but its literals and its offset. */
function drawnItems({ points, lines, circles, arcs }: Formalization): NamedItem[] {
  return [
    ...points.map((point) => ({
      name: pointItem(point.name),
      text: `keypoint ${point.name} at ${decimal(point.x)}, ${decimal(point.y)}`,
      line: describeKeypoint(point),
      piece: { points: [point] },
    })),
    ...lines.map((ends) => ({
      name: `line ${ends.toSorted()}`,
      text: `line ${ends.toSorted().join('')}`,
      line: `line ${ends.join('')}`,
      piece: { lines: [ends] },
    })),
    ...circles.map((each) => ({
      name: `circle ${each.center}`,
      text: describeCircle(each),
      piece: { circles: [each] },
    })),
    ...arcs.map((arc) => ({ name: describeArc(arc), text: describeArc(arc), piece: { arcs: [arc] } })),
  ];
}

/** Each item as a difference words it. */
export function linesOf(figure: Formalization): Set<string> {
  return new Set([...drawnItems(figure).map(({ text, line = text }) => line), ...figure.literals.map(describeLiteral)]);
}

/** What goes (−) and what comes (+) on the way from one formalization to another. */
export function describeDifference(from: Formalization, to: Formalization): string[] {
  const [before, after] = [linesOf(from), linesOf(to)];
  return [
    ...[...before].filter((line) => !after.has(line)).map((line) => `− ${line}`),
    ...[...after].filter((line) => !before.has(line)).map((line) => `+ ${line}`),
  ];
}

export function formalizationItems(figure: Formalization, base: Formalization): Items {
  const items: Items = new Map();
  const add = ({ name, text, piece }: NamedItem): void => {
    let unique = name;
    for (let again = 2; items.has(unique); again++) unique = `${name} #${again}`;
    items.set(unique, { text, piece });
  };
  const names = literalNames(figure.literals, base.literals);
  for (const [index, literal] of figure.literals.entries())
    add({ name: names[index] as string, text: describeLiteral(literal), piece: { literals: [literal] } });
  for (const item of drawnItems(figure)) add(item);
  add({ name: 'offset', text: `offset ${figure.offset.map(decimal).join(', ')}`, piece: { offset: figure.offset } });
  return items;
}

export function pointItem(name: string): string {
  return `point ${name}`;
}

/**
 * A literal is named after the base's literal that it is, or that it was most likely rewritten from. A new one is named
 * without its numbers, so that AB = 6 from one person meets AB = 7 from the other.
 */
function literalNames(literals: Literal[], base: Literal[]): string[] {
  const bare = ({ text }: Literal): string => text.replace(/\s/g, '');
  const [now, before] = [literals.map(bare), base.map(bare)];
  const [kept, known] = [new Set(now), new Set(before)];
  const gone = [...known].filter((text) => !kept.has(text));
  const added = [...kept].filter((text) => !known.has(text));
  const pairs = (Math.max(gone.length, added.length) > MOST_PAIRED ? [] : added)
    .flatMap((text) => gone.map((old) => ({ text, old, likeness: likenessOf(text, old) })))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness);
  const originals = disjointPairs(pairs.map(({ text, old }) => [text, old]));
  return now.map((text) => {
    const original = known.has(text) ? text : originals.get(text);
    return original === undefined ? `new ${subjectOf(text)}` : `literal ${original}`;
  });
}

function subjectOf(text: string): string {
  return text.startsWith('Find(') ? 'goal' : text.replace(/(?<![\w.])\d[\d.]*/g, '#');
}

/** The share of the shorter text that the two have in common at their ends. */
function likenessOf(a: string, b: string): number {
  if (subjectOf(a) === subjectOf(b)) return 2;
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return (head + tail) / Math.max(1, shorter);
}
