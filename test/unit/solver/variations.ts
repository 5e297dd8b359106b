import { parseLiteral } from '../../../src/core/language/parse.ts';
import { PREDICATE_NAMES } from '../../../src/core/language/predicates.ts';
import { printLiteral } from '../../../src/core/language/print.ts';
import type { Term } from '../../../src/core/language/term.ts';
import type { SolverInput } from '../../../src/core/solver/verdict.ts';

type Random = () => number;

function inRandomOrder<Item>(items: readonly Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

export function shuffled({ literals, points, lines, circles }: SolverInput, random: Random): SolverInput {
  return {
    literals: inRandomOrder(literals, random),
    points: inRandomOrder(points, random),
    lines: inRandomOrder(lines, random),
    circles: inRandomOrder(circles, random),
  };
}

export function renamed({ literals, points, lines, circles }: SolverInput, random: Random): SolverInput {
  const names = new Map<string, string>();
  const free = inRandomOrder(
    [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].flatMap((letter) => [`${letter}1`, `${letter}2`]),
    random,
  );
  const rename = (name: string): string =>
    names.get(name) ?? (names.set(name, free.pop() as string).get(name) as string);
  const inTerm = (term: Term): Term => {
    if (term.kind === 'call') return { ...term, args: term.args.map(inTerm) };
    return term.kind === 'point' ? { ...term, name: rename(term.name) } : term;
  };
  return {
    literals: literals.map((text) => {
      const { term } = parseLiteral(text);
      return term ? printLiteral(inTerm(term)) : text;
    }),
    points: points.map((point) => ({ ...point, name: rename(point.name) })),
    lines: lines.map(([a, b]) => [rename(a), rename(b)]),
    circles: circles.map(rename),
  };
}

/** Mirrored, turned, scaled and shifted. */
export function moved(input: SolverInput, random: Random): SolverInput {
  const [turn, scale] = [2 * Math.PI * random(), 0.01 * 10_000 ** random()];
  const [cos, sin] = [scale * Math.cos(turn), scale * Math.sin(turn)];
  const points = input.points.map(({ name, x, y }) => ({
    name,
    x: cos * x + sin * y - 700,
    y: sin * x - cos * y + 90,
  }));
  return { ...input, points };
}

/** With a few predicates, points or numbers replaced by others. */
export function garbled(input: SolverInput, random: Random): SolverInput {
  const oneOf = (items: readonly string[]): string => items[Math.floor(random() * items.length)] as string;
  const sometimes = (text: string, pattern: RegExp, others: readonly string[]): string =>
    text.replace(pattern, (found) => (random() < 0.3 / Math.sqrt(input.literals.length) ? oneOf(others) : found));
  const literals = input.literals.map((text) => {
    const withPoints = sometimes(text, /(?<![a-z])[A-Z](?![a-z])/g, [...'ABCDO$']);
    return sometimes(
      sometimes(withPoints, /\d+/g, ['0', '1', '180', '400', 'x']),
      /[A-Z][a-zA-Z]+(?=\()/g,
      PREDICATE_NAMES,
    );
  });
  return { ...input, literals };
}
