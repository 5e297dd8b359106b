import { decimal, median } from '../common/numbers.ts';
import { constantValue } from '../language/evaluate.ts';
import { printMath } from '../language/math.ts';
import { PREDICATES } from '../language/predicates.ts';
import { type Call, isCall, type Term } from '../language/term.ts';
import { atom, call } from './figure/terms.ts';
import type { ParsedInput } from './reading/entries.ts';
import type { PartialVerdict } from './verdict.ts';

// The solver's tolerances suit lengths of everyday size. A tiny or a huge figure is solved in another unit.

const USUAL_LENGTHS = { least: 0.1, most: 5000 };

export interface WorkingUnit {
  entries: ParsedInput[];
  /** Lengths were multiplied by ten to this power. */
  shift: number;
  /** What `Find` asks for, and the power of length that it has. */
  goal?: { term: Term; power: number };
}

/** Undefined if the lengths are of usual size, or if a literal mixes them with numbers that have no known unit. */
export function inWorkingUnit(entries: readonly ParsedInput[]): WorkingUnit | undefined {
  const measures = entries.flatMap(({ term }) => statedMeasure(term) ?? []);
  const sizes = measures.map(({ number, power }) => Math.abs(constantValue(number) as number) ** (1 / power));
  const size = median(sizes);
  if (!size || (size >= USUAL_LENGTHS.least && size <= USUAL_LENGTHS.most)) return undefined;
  // A decimal keeps a decimal place, since that says how it was rounded.
  const room = measures.map(({ number, power }) => Math.floor(((placesOf(number) || Infinity) - 1) / power));
  // The shortest length of a huge figure must not become tiny.
  const wanted = Math.max(1 - Math.floor(Math.log10(size)), Math.min(0, -Math.floor(Math.log10(Math.min(...sizes)))));
  const shift = Math.min(wanted, ...room);
  const isKept = ({ term }: ParsedInput): boolean => statedMeasure(term) !== undefined || powerOf(term) !== undefined;
  if (shift === 0 || !entries.every(isKept)) return undefined;
  const [asked] = entries.find(({ term }) => term.name === 'Find')?.term.args ?? [];
  return {
    shift,
    goal: asked && { term: asked, power: powerOf(asked) as number },
    entries: entries.map(({ index, term }) => {
      const { number, power = 0 } = statedMeasure(term) ?? {};
      return {
        index,
        term: { ...term, args: term.args.map((arg) => (arg === number ? shifted(arg, shift * power) : arg)) },
      };
    }),
  };
}

/** The verdict with its values in the unit of the literals. The proof stays in the working unit, and ends with the way back. */
export function inGivenUnit(verdict: PartialVerdict, { shift, goal }: WorkingUnit): PartialVerdict {
  const message = `Lengths in the proof and in these remarks are multiplied by ${Number(`1e${shift}`)}.`;
  const converted: PartialVerdict = { ...verdict, notes: [...(verdict.notes ?? []), { kind: 'units', message }] };
  if (!goal || goal.power === 0) return converted;
  const back = (value: number): number => Number((value / 10 ** (shift * goal.power)).toPrecision(12));
  for (const field of ['value', 'computed', 'intended'] as const) {
    const value = verdict[field];
    if (typeof value === 'number') converted[field] = back(value);
  }
  if (verdict.range) converted.range = [back(verdict.range[0]), back(verdict.range[1])];
  if (verdict.figures)
    converted.figures = verdict.figures.map((each) => ({ ...each, value: each.value && back(each.value) }));
  const { proof = [], answer, value } = verdict;
  const last = proof.at(-1);
  if (!answer || !last || typeof value !== 'number') return { ...converted, message: `${verdict.message} ${message}` };
  const digits = (converted.value as number).toLocaleString('en-US', {
    useGrouping: false,
    maximumSignificantDigits: 10,
  });
  const conclusion = printMath(call('Equals', goal.term, atom('number', digits)));
  const step = { number: last.number + 1, kind: 'algebra', theorem: 'Change of unit', conclusion } as const;
  return {
    ...converted,
    exact: verdict.exact && Number(verdict.exact) === value ? digits : null,
    answer: conclusion,
    proof: [...proof, { ...step, premises: [{ ...last.conclusion, step: last.number }], parts: last.parts }],
    message: `${conclusion.text}, in ${decimal(step.number)} steps.`,
  };
}

/** For a literal that gives a length or an area as a number. */
function statedMeasure({ name, args }: Call): { number: Term; power: number } | undefined {
  const number = ['Equals', 'LessThan', 'GreaterThan'].includes(name)
    ? args.find((arg) => constantValue(arg) !== null)
    : undefined;
  const power = number && powerOf(args.find((arg) => arg !== number) as Term);
  return number && power ? { number, power } : undefined;
}

/** The power of length that a term has: 2 for an area, 0 for an angle or a statement. Undefined if it has none, or a variable. */
function powerOf(term: Term): number | undefined {
  if (!isCall(term)) return term.kind === 'variable' && !term.name.startsWith('radius_') ? undefined : 0;
  const powers = term.args.map(powerOf);
  if (
    !powers.every((each) => each !== undefined) ||
    (term.name === 'Circle' && term.args[1] && constantValue(term.args[1]))
  )
    return undefined;
  const [first = 0, second = 0] = powers;
  switch (term.name) {
    case 'AreaOf':
      return 2;
    case 'Mul':
      return powers.reduce((total, each) => total + each);
    case 'Div':
    case 'RatioOf':
      return first - second;
    case 'Pow':
      return first * (constantValue(term.args[1] as Term) ?? 0);
    case 'SqrtOf':
      return first / 2;
    case 'MeasureOf':
    case 'ScaleFactorOf':
      return 0;
    default: {
      const { yields, forms } = PREDICATES[term.name];
      const measuresShape = yields[0] === 'number' && forms[0]?.[0]?.[0] !== 'number';
      return measuresShape ? 1 : powers.every((each) => each === first) ? first : undefined;
    }
  }
}

const placesOf = ({ kind, name }: Term): number => (kind === 'number' ? (name.split('.')[1]?.length ?? 0) : 0);

function shifted(number: Term, shift: number): Term {
  const places = placesOf(number);
  if (places > 0) return atom('number', Number(`${number.name}e${shift}`).toFixed(places - shift));
  return call(shift > 0 ? 'Mul' : 'Div', number, atom('number', `1${'0'.repeat(Math.abs(shift))}`));
}
