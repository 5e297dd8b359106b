import { uniqueBy } from '../common/lists.ts';
import { seededRandom } from '../common/random.ts';
import { printLiteral } from '../language/print.ts';
import { isCall, type Term } from '../language/term.ts';
import { type Formula, unknown } from '../relations/formula.ts';
import { scannedRoots } from '../solver/algebra/roots.ts';
import { formulaOf, isArithmetic, OPERATORS } from './operators.ts';

/** An operator over parts of an equation. */
export interface Match {
  operator: string;
  operands: Term[];
}

const MOST_PERMUTED = 4;

/** The quantities of an equation, each once. With `numbers`, its plain numbers too. */
function leavesOf(sides: readonly Term[], numbers: boolean): Term[] {
  const within = (term: Term): Term[] => {
    if (term.kind === 'pi' || (term.kind === 'number' && !numbers)) return [];
    if (!isArithmetic(term)) return [term];
    return term.args.slice(0, term.name === 'Pow' ? 1 : undefined).flatMap(within);
  };
  // A radius and an angle may be factors alike. The operators have the length first.
  return uniqueBy(sides.flatMap(within), printLiteral).sort(
    (a, b) => Number(isCall(a, 'MeasureOf')) - Number(isCall(b, 'MeasureOf')),
  );
}

function orders<Item>(items: readonly Item[]): Item[][] {
  if (items.length > MOST_PERMUTED) return items.map((last, index) => [...items.toSpliced(index, 1), last]);
  return items.length < 2
    ? [[...items]]
    : items.flatMap((first, index) => orders(items.toSpliced(index, 1)).map((rest) => [first, ...rest]));
}

/**
 * The one step that says what the equation says. It is found by trying the operators on numbers that meet the
 * equation, so the way in which a theorem happens to write it does not matter.
 */
export function matchOperator(left: Term, right: Term): Match | undefined {
  const quantities = leavesOf([left, right], false);
  const names = quantities.map(printLiteral);
  const formula = (term: Term): Formula => formulaOf(term, (leaf) => unknown(names.indexOf(printLiteral(leaf))));
  const samples = samplesOf(formula(left).minus(formula(right)), names.length);
  if (samples.length < 3) return undefined;
  for (const leaves of [quantities, leavesOf([left, right], true)]) {
    for (const [operator, { counts, equation }] of Object.entries(OPERATORS)) {
      const operands = (counts(leaves.length) ? orders(leaves) : []).find((order) => {
        const [one, other] = equation(...order.map(formula));
        return samples.every((x) => Math.abs(one.at(x) - other.at(x)) < 1e-7 * Math.abs(other.at(x)));
      });
      if (operands) return { operator, operands };
    }
  }
  return undefined;
}

function samplesOf(residual: Formula, size: number): Float64Array[] {
  const random = seededRandom(1);
  const samples: Float64Array[] = [];
  for (let tries = 0; tries < 12 && samples.length < 3; tries++) {
    const x = Float64Array.from({ length: size }, () => 8 + 40 * random());
    const at = (value: number): number => {
      x[tries % size] = value;
      return residual.at(x);
    };
    const [root] = scannedRoots(at, 0.01, Infinity);
    if (root !== undefined && Number.isFinite(at(root))) samples.push(x);
  }
  return samples;
}
