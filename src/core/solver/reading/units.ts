import { leastBy } from '../../common/lists.ts';
import { parseLiteral } from '../../language/parse.ts';
import type { Span } from '../../language/term.ts';
import type { SolverNote } from '../verdict.ts';

/** In millimetres. */
const UNITS: [RegExp, string, number][] = [
  [/^(?:mm|millimet)/, 'mm', 1],
  [/^(?:cm|centimet)/, 'cm', 10],
  [/^(?:km|kilomet)/, 'km', 1e6],
  [/^mi/, 'mi', 1_609_344],
  [/^m/, 'm', 1000],
  [/^in/, 'in', 25.4],
  [/^(?:ft|f[eo]+t)/, 'ft', 304.8],
  [/^(?:yd|yard)/, 'yd', 914.4],
];

function unitsIn(text: string): { name: string; size: number; power: number; span: Span }[] {
  return parseLiteral(text).diagnostics.flatMap(({ unit = '', span }) => {
    const word = unit.replace(/\\(?:text|mathrm)|\bsq(?:uare)?\b|[{}\s]/g, '');
    const [, name, size] = UNITS.find(([pattern]) => pattern.test(word)) ?? [];
    return name && size ? { name, size, span, power: /²|\^|\bsq/.test(unit) ? 2 : 1 } : [];
  });
}

/** Where literals use several units, all are converted to the smallest, in which the answer then is. */
export function inOneUnit(literals: readonly string[], notes: SolverNote[]): readonly string[] {
  const units = literals.map(unitsIn);
  const smallest = leastBy(units.flat(), ({ size }) => size);
  if (!smallest || units.flat().every(({ name }) => name === smallest.name)) return literals;
  notes.push({ kind: 'units', message: `The literals use several units. Lengths are converted to ${smallest.name}.` });
  return literals.map((text, index) => {
    const own = (units[index] ?? []).filter(({ name }) => name !== smallest.name);
    return own.reduceRight((converted, { size, power, span }) => {
      const factor = Number(((size / smallest.size) ** power).toPrecision(12));
      const before = converted.slice(0, span.from);
      // A lone unit is that of its whole argument, as in `x + 2 ft`.
      const start = units[index]?.length === 1 ? startOfArgument(before) : before.length;
      const [head, amount] = [before.slice(0, start), before.slice(start)];
      return `${head}${amount && `(${amount})`}*${factor}${converted.slice(span.to)}`;
    }, text);
  });
}

function startOfArgument(text: string): number {
  for (let [at, depth] = [text.length - 1, 0]; at >= 0; at--) {
    depth += text[at] === ')' ? 1 : text[at] === '(' ? -1 : 0;
    if (depth < 0 || (depth === 0 && /[,=]/.test(text[at] as string))) return at + 1;
  }
  return 0;
}
