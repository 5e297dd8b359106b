import { parseQuantity } from '../../language/parse.ts';
import { INFIX, printLiteral } from '../../language/print.ts';
import { type Call, isCall, pointArgs, type Term, walk } from '../../language/term.ts';
import { isValue } from './read.ts';
import type { StraightLine } from './write-structure.ts';

/** A clause in the making: `sides` joined by `relation`. */
export interface Chain {
  relation: '=' | '\\parallel' | '\\perp';
  sides: string[];
  foot?: string;
}

/** A literal, parsed and as typed. */
export interface TypedLiteral {
  term: Call;
  text: string;
}

/** Null for a literal that clauses have no way to say. */
export function chainOf({ term: { name, args }, text }: TypedLiteral, lines: StraightLine[]): Chain | null {
  if (name === 'Equals') {
    const sides = args.map((side) =>
      isCall(side, 'LengthOf', 'MeasureOf', 'DiameterOf') ? printMeasure(side) : printValue(side, text),
    );
    if (!isComplete(sides) || sides.every(isValue)) return null;
    return { relation: '=', sides: valueLast(sides) };
  }
  if (name !== 'Parallel' && name !== 'Perpendicular') return null;
  const sides = args.map((line) => printLine(line, lines));
  if (!isComplete(sides)) return null;
  if (name === 'Parallel') return { relation: '\\parallel', sides };
  const [first = [], second = []] = args.map((line) => pointsOn(line, lines));
  const foot = first.find((point) => second.includes(point));
  return foot === undefined ? null : { relation: '\\perp', sides, foot };
}

/** `AB = CD` and `CD = 5` make `AB = CD = 5`. Null if they share no length, angle or line, or have two values. */
export function joinChains(a: Chain, b: Chain): Chain | null {
  if (a.relation !== b.relation || a.relation === '\\perp') return null;
  const sides = [...new Set([...a.sides, ...b.sides])];
  const isValueSide = (side: string): boolean => a.relation === '=' && isValue(side);
  const isLinked = a.sides.some((side) => !isValueSide(side) && b.sides.includes(side));
  if (!isLinked || sides.filter(isValueSide).length > 1) return null;
  return { relation: a.relation, sides: a.relation === '=' ? valueLast(sides) : sides };
}

export function printChain({ relation, sides, foot }: Chain): string {
  return sides.join(` ${relation} `) + (foot ? ` on ${foot}` : '');
}

function isComplete(sides: (string | null)[]): sides is string[] {
  return !sides.includes(null);
}

function valueLast(sides: string[]): string[] {
  return sides.toSorted((a, b) => Number(isValue(a)) - Number(isValue(b)));
}

function pointsOn(line: Term, lines: StraightLine[]): string[] {
  if (!isCall(line, 'Line')) return [];
  const ends = pointArgs(line);
  const isIt = ({ points, name }: StraightLine): boolean =>
    ends ? ends.every((end) => points.includes(end)) : name === line.args[0]?.name;
  return lines.find(isIt)?.points ?? ends ?? [];
}

/** A line is written by its name where the whole of a named line is meant. */
function printLine(term: Term, lines: StraightLine[]): string | null {
  if (!isCall(term, 'Line')) return null;
  const [first, second] = term.args;
  const isWhole = ({ points }: StraightLine): boolean => points[0] === first?.name && points.at(-1) === second?.name;
  const name =
    first?.kind === 'label'
      ? first.name
      : lines.find((each) => isWhole(each) || isWhole({ points: each.points.toReversed() }))?.name;
  return name ? `line ${name}` : joined(term, 2);
}

/** One word, as typed if that is plain LaTeX. */
function printValue(term: Term, literal: string): string | null {
  const isPlain = (part: Term): boolean =>
    part.kind === 'call' ? INFIX.includes(part.name) : ['number', 'pi', 'variable'].includes(part.kind);
  const printed = printLiteral(term);
  if (![...walk(term)].every(isPlain) || /[A-Z,]/.test(printed)) return null;
  const typed = literal.slice(term.span.from, term.span.to).replace(/\s/g, '');
  const reread = /^(?:\\(?:frac|sqrt|pi)|[a-z](?![a-z])|[\d.+\-*/^(){}])+$/.test(typed) ? parseQuantity(typed) : null;
  return reread && printLiteral(reread) === printed ? typed : printed;
}

function printMeasure(term: Call): string | null {
  const [measured] = term.args;
  if (measured?.kind !== 'call') return null;
  if (term.name === 'DiameterOf')
    return measured.name === 'Circle' && measured.args[0]?.kind === 'point' ? `\\Phi ${measured.args[0].name}` : null;
  if (measured.name === 'Line') return joined(measured, 2);
  const [inner] = measured.args;
  if (measured.name === 'Angle') {
    const angle = inner?.kind === 'label' && /^\d+$/.test(inner.name) ? inner.name : joined(measured, 1, 3);
    return angle && `m \\angle ${angle}`;
  }
  const arc = measured.name === 'Major' || measured.name === 'Minor' ? inner : measured;
  const ends = isCall(arc, 'Arc') ? joined(arc, 2, 3) : null;
  const kind = `${term.name === 'LengthOf' ? 'l' : 'm'}${measured.name === 'Major' ? ' major' : ''}`;
  return ends && `${kind} \\widehat ${ends}`;
}

function joined(call: Call, ...counts: number[]): string | null {
  const points = pointArgs(call);
  return points && counts.includes(points.length) ? points.join('') : null;
}
