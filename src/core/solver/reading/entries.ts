import { type Pair, uniqueBy } from '../../common/lists.ts';
import { impossibleRepeat } from '../../language/collapse.ts';
import { parseLiteral } from '../../language/parse.ts';
import { printLiteral } from '../../language/print.ts';
import { type Call, isCall, pointNamesIn, type Term } from '../../language/term.ts';
import type { Sketch } from '../figure/layout.ts';
import type { SolverInput, SolverNote } from '../verdict.ts';

/** A literal that parses, with its place in the input. */
export interface ParsedInput {
  index: number;
  term: Call;
}

/** The points by index. Their order comes from the shape of the keypoints, so that it survives renaming. */
export class Points {
  readonly names: readonly string[];
  /** Centred and scaled to a spread of 1. */
  readonly positions: Sketch;

  readonly #indices: Map<string, number>;

  constructor(input: SolverInput, entries: readonly ParsedInput[]) {
    const named = namesInUse(input, entries);
    named.delete('');
    const placed = input.points.filter(({ name, x, y }) => named.has(name) && Number.isFinite(x + y));
    const mean = (of: (point: (typeof placed)[number]) => number): number =>
      placed.reduce((total, point) => total + of(point), 0) / placed.length;
    const [x0, y0] = [mean(({ x }) => x), mean(({ y }) => y)];
    const spread = Math.sqrt(mean(({ x, y }) => (x - x0) ** 2 + (y - y0) ** 2));
    const at = new Map(
      spread > 0 ? placed.map(({ name, x, y }) => [name, [(x - x0) / spread, (y - y0) / spread]]) : [],
    );
    const remoteness = (name: string): number => Math.round(1e6 * Math.hypot(...(at.get(name) ?? [1e3])));
    this.names = [...named].sort((a, b) => remoteness(b) - remoteness(a) || (a < b ? -1 : 1));
    this.positions = Float64Array.from(this.names.flatMap((name) => at.get(name) ?? [Number.NaN, Number.NaN]));

    this.#indices = new Map(this.names.map((name, index) => [name, index]));
  }

  indexOf(name: string): number {
    return this.#indices.get(name) as number;
  }

  ends(lines: SolverInput['lines']): Pair[] {
    return lines.flatMap(([a, b]): Pair[] => (a && b ? [[this.indexOf(a), this.indexOf(b)]] : []));
  }

  /** Undefined unless the term is a point. */
  one(term: Term | undefined): number | undefined {
    return term?.kind === 'point' ? this.indexOf(term.name) : undefined;
  }

  /** Undefined unless the term is a call whose arguments are all points. */
  of(term: Term | undefined): number[] | undefined {
    const areAllPoints = isCall(term) && term.args.every((arg) => arg.kind === 'point');
    return areAllPoints ? term.args.map((arg) => this.indexOf(arg.name)) : undefined;
  }

  /** In an order that depends neither on the input's order nor on the points' names. */
  sorted(entries: readonly ParsedInput[]): ParsedInput[] {
    const anonymous = (term: Term): Term => {
      if (term.kind === 'call') return { ...term, args: term.args.map(anonymous) };
      return term.kind === 'point' ? { ...term, name: String(this.indexOf(term.name)) } : term;
    };
    const keyed = entries.map((entry) => ({ entry, key: printLiteral(anonymous(entry.term)) }));
    return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ entry }) => entry);
  }
}

export const letterOf = (line: Term | undefined): string | undefined =>
  isCall(line, 'Line') && line.args[0]?.kind === 'label' ? line.args[0].name : undefined;

/** The points that literals put on a lettered line, each with the literal's index. */
export function pointsOnLettered(
  letter: string | undefined,
  entries: readonly ParsedInput[],
  points: Points,
): { point: number; index: number }[] {
  const stated = entries.flatMap(({ term: { name, args }, index }) => {
    const point =
      name === 'PointLiesOnLine' && letter && letterOf(args[1]) === letter ? points.one(args[0]) : undefined;
    return point === undefined ? [] : [{ point, index }];
  });
  return uniqueBy(stated, ({ point }) => point);
}

/** The points that a line, a circle or a literal names. A keypoint that none does is left out. */
export function namesInUse({ lines, circles }: SolverInput, entries: readonly ParsedInput[]): Set<string> {
  const names = new Set([...lines.flat(), ...circles]);
  for (const { term } of entries) for (const name of pointNamesIn(term)) names.add(name);
  return names;
}

/** A malformed literal with one obvious mending is read as mended. `unreadable` has the notes on the others. */
export function parseEntries(
  literals: readonly string[],
  notes: SolverNote[],
): { entries: ParsedInput[]; unreadable: SolverNote[] } {
  const unreadable: SolverNote[] = [];
  const entries = literals.flatMap((text, index) => {
    const parsed = parseLiteral(text);
    const error = parsed.diagnostics.find(({ severity }) => severity === 'error');
    const term = error?.fix ? parseLiteral(error.fix).term : parsed.term;
    const twice = term && impossibleRepeat(term);
    if (!error && !twice) return term ? [{ index, term }] : [];
    const fault = error ? `is malformed. ${error.message}` : `has ${twice} where another point must stand.`;
    const isMended = term && !twice;
    const note: SolverNote = {
      kind: 'malformed',
      literal: index,
      message: `${quoted(text)} ${fault}${isMended ? ` It is read as ${error?.fix}.` : ''}`,
    };
    notes.push(note);
    if (!isMended) unreadable.push(note);
    return isMended ? [{ index, term }] : [];
  });
  return { entries, unreadable };
}

export function quoted(text: string): string {
  return `"${text.length > 120 ? `${text.slice(0, 119)}…` : text.trim()}"`;
}

/** Only where the input has keypoints can a point be missing from them. */
export function unknownPointNotes(input: SolverInput, entries: readonly ParsedInput[]): SolverNote[] {
  if (input.points.length === 0) return [];
  const seen = new Set([...input.points.map(({ name }) => name), ...input.lines.flat(), ...input.circles]);
  return entries.flatMap(({ index, term }) =>
    [...new Set(pointNamesIn(term))]
      .filter((name) => !seen.has(name))
      .map((name): SolverNote => {
        const message = `${quoted(input.literals[index] as string)} names the point ${name}, which the diagram lacks.`;
        return { kind: 'unknown-point', literal: index, message };
      }),
  );
}
