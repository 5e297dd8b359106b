import type { PredicateName } from '../../language/predicates.ts';
import type { Cursor, Rule } from './cursor.ts';
import { compose, isMeasured, type Phrase, plainNumber } from './phrase.ts';
import { isMeasureSign } from './tokens.ts';

export const NUMBER_WORDS = Object.fromEntries(
  'one two three four five six seven eight nine ten eleven twelve'
    .split(' ')
    .map((word, index) => [word, String(index + 1)]),
);
const FRACTION_WORDS: Record<string, string> = {
  half: '2',
  third: '3',
  thirds: '3',
  fourth: '4',
  fourths: '4',
  quarter: '4',
  quarters: '4',
  fifth: '5',
  fifths: '5',
};
const MULTIPLIERS: Record<string, string> = { twice: '2', double: '2', triple: '3' };
const SUMS: Record<string, PredicateName> = { '+': 'Add', '-': 'Sub', 'and +': 'Add' };
const PRODUCTS: Record<string, PredicateName> = { '*': 'Mul', times: 'Mul', '/': 'Div' };
const FUNCTIONS: Record<string, PredicateName> = { 'add (': 'Add', 'sub (': 'Sub', 'mul (': 'Mul', 'div (': 'Div' };
const COMPARISONS: Record<string, PredicateName> = {
  'more than': 'Add',
  'greater than': 'Add',
  'longer than': 'Add',
  'larger than': 'Add',
  'bigger than': 'Add',
  'less than': 'Sub',
  'shorter than': 'Sub',
  'smaller than': 'Sub',
};
const AS_MUCH_AS = ['as long as', 'as large as', 'as big as'];
/** After any other word, `a` is the article. */
const AFTER_UNKNOWN_A =
  /^(?:\W+|if|and|is|in|to|so|such|when|given|for|find|equal|parallel|perpendicular|sqrt|then|at|intersect|by|respectively|with|of)$/;

/** The grammar of sums, products and powers over numbers, unknowns and whatever `measure` reads. */
export function arithmeticOver(measure: Rule<Phrase>): Rule<Phrase> {
  const expression: Rule<Phrase> = (cursor) => {
    const amount = cursor.read(sum);
    return amount && (cursor.attempt(() => compared(cursor, amount)) ?? amount);
  };

  /** "3 more than AB", "20% longer than AB". A fraction without a unit is a share of what it is compared with. */
  const compared = (cursor: Cursor, amount: Phrase): Phrase | undefined => {
    // "How much is AC longer than AB?" is no sum.
    const operation = isMeasured(amount) ? undefined : cursor.takeFrom(COMPARISONS);
    const other = operation && cursor.read(expression);
    return other && compose(operation, other, isShare(amount) ? compose('Mul', amount, other) : amount);
  };

  /** "Less than AB by 3", "one third longer than AB". */
  const comparative: Rule<Phrase> = (cursor) => {
    const share = cursor.read(spelledFraction);
    if (share) return compared(cursor, share);
    const operation = cursor.takeFrom(COMPARISONS);
    const other = operation && cursor.read(sum);
    const amount = other && cursor.readAfter(['by'], sum);
    return amount && compose(operation, other, isShare(amount) ? compose('Mul', amount, other) : amount);
  };

  const sum: Rule<Phrase> = (cursor) => cursor.read(comparative) ?? chain(cursor, SUMS, product);

  const product: Rule<Phrase> = (cursor) => chain(cursor, PRODUCTS, withUnit);

  /** The unit of `1/2 m` is that of the whole fraction. `3 feet 4 inches` is a sum. */
  const withUnit: Rule<Phrase> = (cursor) => {
    const amount = chain(cursor, PRODUCTS, signed);
    const unit = amount && cursor.takeKind('unit')?.unit;
    if (!unit) return amount;
    const next = cursor.peek()?.kind === 'number' ? cursor.peek(1)?.unit : undefined;
    const rest = next?.of === unit.of && (next.size ?? 0) < (unit.size ?? 0) ? cursor.read(withUnit) : undefined;
    const whole = cursor.units.given(amount, unit);
    return rest ? compose('Add', whole, rest) : whole;
  };

  const signed: Rule<Phrase> = (cursor) => {
    const isNegative = cursor.take('-');
    const value = cursor.read(multiple, juxtaposed);
    return value && isNegative ? compose('Neg', value) : value;
  };

  /** "Twice AB", "half of AB", "two thirds of AB". */
  const multiple: Rule<Phrase> = (cursor) => {
    const times = cursor.takeFrom(MULTIPLIERS);
    const factor = times ? plainNumber(times) : cursor.read(percentage, spelledFraction, writtenFraction);
    cursor.skip('of', ...AS_MUCH_AS);
    const whole = factor && cursor.read(juxtaposed);
    if (!whole) return factor?.text.endsWith(', 100)') ? factor : undefined;
    return factor.text === 'Div(1, 2)' ? compose('HalfOf', whole) : compose('Mul', factor, whole);
  };

  /** `\frac{1}{3} of AB`. */
  const writtenFraction: Rule<Phrase> = (cursor) => {
    const share = cursor.read(fraction);
    return cursor.sees('of', 'the') ? share : undefined;
  };

  /** `3x`, `2 AB`, `3√2`, and the mixed number `6½`. */
  const juxtaposed: Rule<Phrase> = (cursor) => {
    const first = cursor.read(power);
    if (!first) return undefined;
    const factors = isMeasured(first)
      ? []
      : cursor.repeat(() => (startsFactor(cursor) ? cursor.read(power) : undefined));
    return factors.reduce((left, right) => {
      const isMixed = /^\d+$/.test(left.text) && /^Div\(\d+, \d+\)$/.test(right.text);
      return compose(isMixed ? 'Add' : 'Mul', left, right);
    }, first);
  };

  const power: Rule<Phrase> = (cursor) => {
    const base = cursor.read(primary);
    const exponent = cursor.take('squared') ? plainNumber('2') : cursor.readAfter(['^'], primary);
    return base && exponent ? compose('Pow', base, exponent) : base;
  };

  const primary: Rule<Phrase> = (cursor) =>
    cursor.read(functionCall, measure, coefficient, atom, bracketed, root, fraction);

  /** `Mul(2, AB)`, as FormalGeo7K's texts have it. */
  const functionCall: Rule<Phrase> = (cursor) => {
    const operation = cursor.takeFrom(FUNCTIONS);
    const args = operation ? cursor.separated(expression, ',') : [];
    return operation && args.length > 1 && cursor.take(')') ? compose(operation, ...args) : undefined;
  };

  const bracketed: Rule<Phrase> = (cursor) => {
    const inner = cursor.readAfter(['('], expression);
    return cursor.take(')') ? inner : undefined;
  };

  const root: Rule<Phrase> = (cursor) => {
    // `\sqrt[3]{8}` is no square root.
    if (cursor.peek(1)?.written === '[') return undefined;
    const radicand = cursor.readAfter(['the sqrt of', 'sqrt of', 'sqrt'], primary);
    return radicand && compose('SqrtOf', radicand);
  };

  const fraction: Rule<Phrase> = (cursor) => {
    const top = cursor.readAfter(['frac'], primary);
    const bottom = top && cursor.read(primary);
    return bottom && operate('Div', top, bottom);
  };

  return expression;
}

/** Numbers and unknowns only. */
export const plainArithmetic: Rule<Phrase> = arithmeticOver(() => undefined);

/** `3 cm × 4 cm`, `3 by 4`, `3-4-5`. The angles of `30-60-90` are not sides. */
export function dimensions(cursor: Cursor): Phrase[] | undefined {
  const size = (): Phrase | undefined => {
    const number = cursor.takeKind('number');
    const unit = cursor.takeKind('unit')?.unit;
    const value = number && plainNumber(number.text);
    return value && unit ? cursor.units.given(value, unit) : value;
  };
  const pair = cursor.attempt(() => {
    const sizes = cursor.separated(size, '*', 'by', 'x');
    return sizes.length === 2 ? sizes : undefined;
  });
  const sides = pair ?? cursor.separated(size, '-');
  const total = sides.reduce((sum, { text }) => sum + Number(text), 0);
  return (
    pair ?? (sides.length === 3 && total !== 180 && sides.every(({ unit }) => unit !== 'angle') ? sides : undefined)
  );
}

function chain(cursor: Cursor, operators: Record<string, PredicateName>, operand: Rule<Phrase>): Phrase | undefined {
  const first = cursor.read(operand);
  if (!first) return undefined;
  const steps = cursor.repeat(() => {
    const operation = cursor.takeFrom(operators);
    cursor.take(...AS_MUCH_AS);
    const right = operation && cursor.read(operand);
    return right && { operation, right };
  });
  return steps.reduce((left, { operation, right }) => operate(operation, left, right), first);
}

function operate(operation: PredicateName, left: Phrase, right: Phrase): Phrase {
  return compose(operation === 'Div' && isMeasured(left) && isMeasured(right) ? 'RatioOf' : operation, left, right);
}

function startsFactor(cursor: Cursor): boolean {
  const kind = cursor.peek()?.kind;
  return (
    kind === 'letter' ||
    kind === 'name' ||
    cursor.sees('(', 'pi', 'sqrt', 'frac', 'angle', 'arc', 'line', 'sin', 'cos', 'tan')
  );
}

/** `3/4 AB` is three quarters of AB. */
function coefficient(cursor: Cursor): Phrase | undefined {
  const top = cursor.peek(-1)?.text === '/' ? undefined : cursor.takeKind('number');
  const bottom = top && cursor.take('/') ? cursor.takeKind('number') : undefined;
  const isCoefficient = top && bottom && (startsFactor(cursor) || cursor.take('of')) && !cursor.sees('sqrt');
  return isCoefficient ? compose('Div', plainNumber(top.text), plainNumber(bottom.text)) : undefined;
}

function atom(cursor: Cursor): Phrase | undefined {
  const spelled = cursor.peek(1)?.text === 'times' ? cursor.takeFrom(NUMBER_WORDS) : undefined;
  const text = cursor.takeKind('number')?.text ?? spelled ?? cursor.take('pi');
  return text ? plainNumber(text) : unknown(cursor);
}

export function isArticle(cursor: Cursor): boolean {
  const next = cursor.peek(1);
  return cursor.sees('a') && next?.kind === 'word' && !AFTER_UNKNOWN_A.test(next.text);
}

export function unknown(cursor: Cursor): Phrase | undefined {
  const letter = isArticle(cursor) || isMeasureSign(cursor.tokens, cursor.at) ? undefined : cursor.takeKind('letter');
  return letter && plainNumber(letter.text);
}

function percentage(cursor: Cursor): Phrase | undefined {
  const number = cursor.takeKind('number');
  return number && cursor.take('%') ? compose('Div', plainNumber(number.text), plainNumber('100')) : undefined;
}

function isShare({ text, unit }: Phrase): boolean {
  return unit === undefined && /^Div\([\d.]+, \d+\)$/.test(text);
}

function spelledFraction(cursor: Cursor): Phrase | undefined {
  const top = cursor.takeFrom(NUMBER_WORDS) ?? '1';
  cursor.take('-', 'a');
  const bottom = cursor.takeFrom(FRACTION_WORDS);
  return bottom ? compose('Div', plainNumber(top), plainNumber(bottom)) : undefined;
}
