import type { PredicateName } from './predicates.ts';

/** Offsets into the literal's text; `to` is exclusive. */
export interface Span {
  from: number;
  to: number;
}

/**
 * A literal with its dialect removed. Infix arithmetic is calls of Add, Sub, Mul, Div, Pow, Neg and SqrtOf; a line or
 * angle used as a number is wrapped in LengthOf or MeasureOf; `angle 4` is Angle(label); `Point(A)` as an argument is
 * the point itself.
 */
export type Term = Call | Atom;

export interface Call {
  kind: 'call';
  name: PredicateName;
  args: Term[];
  span: Span;
}

export interface Atom {
  /**
   * - `number`: unsigned decimal digits as typed, so that their precision is known.
   * - `variable`: `x`, `theta`, or a placeholder such as `radius_0_0`.
   * - `label`: an angle's number, a line's letter, or a theorem's name.
   * - `unresolved`: `$` or `$1`.
   */
  kind: 'point' | 'number' | 'pi' | 'variable' | 'label' | 'unresolved';
  name: string;
  span: Span;
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  message: string;
  span: Span;
  /** The whole literal as it should read, where that is obvious. */
  fix?: string;
  /** For the warning on a unit: the unit as it is written. */
  unit?: string;
}

export interface ParsedLiteral {
  /** Null for an error, and for a literal that is blank or only a comment. */
  term: Call | null;
  diagnostics: Diagnostic[];
}

export function* walk(term: Term): Generator<Term> {
  const waiting = [term];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    if (next.kind === 'call') for (let i = next.args.length - 1; i >= 0; i--) waiting.push(next.args[i] as Term);
  }
}

export function isCall(term: Term | undefined, ...names: PredicateName[]): term is Call {
  return term?.kind === 'call' && (names.length === 0 || names.includes(term.name));
}

/** The names of a call's arguments, when all of them are points. */
export function pointArgs(call: Call): string[] | null {
  return call.args.every(({ kind }) => kind === 'point') ? call.args.map(({ name }) => name) : null;
}

/** The points that a term names at any depth, with repeats. */
export function pointNamesIn(term: Term): string[] {
  return atomsOf(term, 'point').map(({ name }) => name);
}

/** Whether a `$` stands anywhere in it. */
export function hasOpening(term: Term): boolean {
  return atomsOf(term, 'unresolved').length > 0;
}

export function atomsOf(term: Term, kind: Atom['kind'], found: Term[] = []): Term[] {
  if (term.kind === kind) found.push(term);
  else if (term.kind === 'call') for (const arg of term.args) atomsOf(arg, kind, found);
  return found;
}

export function numbersIn(term: Term): number[] {
  return atomsOf(term, 'number').map(({ name }) => Number(name));
}

export function isGoal({ name }: Call): boolean {
  return name === 'Find' || name === 'Prove';
}
