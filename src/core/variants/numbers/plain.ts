import { pairsOf } from '../../common/lists.ts';
import { printLiteral } from '../../language/print.ts';
import { isCall, type Term } from '../../language/term.ts';
import { isSame } from '../exact.ts';
import type { Measure } from '../model.ts';
import type { Given } from './givens.ts';
import type { Numbers } from './labels.ts';

/** In degrees: a given angle keeps this far from 0°, 90° and 180°, unless the original's is nearer. */
const ANGLE_MARGIN = { straight: 14, right: 4 };

/** Values that happen to be equal would suggest a symmetry that is not meant, or give the key away. */
export function hasNewEquals(measures: readonly Measure[], x: Float64Array): boolean {
  return pairsOf(measures).some(
    ([one, other]) =>
      one.dimension === other.dimension &&
      !isSame(one.value, other.value) &&
      isSame(one.formula.at(x), other.formula.at(x)),
  );
}

/** Two labels such as `6x + 1` and `3x + 10` that become the same would no longer make an equation. */
export function hasNewTwins(chosen: ReadonlyMap<Given, Numbers>): boolean {
  const spelled = (term: Term, numbers: Numbers): string =>
    isCall(term)
      ? `${term.name}(${term.args.map((arg) => spelled(arg, numbers))})`
      : (numbers.get(term)?.toFixed(3) ?? term.name);
  const labels = [...chosen]
    .filter(([{ label }]) => label.hasVariable)
    .map(([{ label }, numbers]) => ({ old: printLiteral(label.term), now: spelled(label.term, numbers) }));
  return pairsOf(labels).some(([one, other]) => one.old !== other.old && one.now === other.now);
}

export function keepsAngles(givens: readonly Measure[], goal: Measure, x: Float64Array): boolean {
  return [...givens, goal].every((each) => each.dimension !== 'angle' || isLikeAngle(each, each === goal, x));
}

/** An acute given stays acute, and no angle becomes a sliver or seems right without being so. */
function isLikeAngle({ formula, value }: Measure, mayCross: boolean, x: Float64Array): boolean {
  const angle = formula.at(x);
  if (isSame(angle, value)) return true;
  const keepsOff = (mark: number, margin: number): boolean =>
    Math.abs(angle - mark) >= Math.min(margin, Math.max(1, Math.abs(value - mark)));
  const isOnItsSide = (mark: number): boolean => isSame(value, mark) || angle < mark === value < mark;
  return (
    [0, 180, 360].every((mark) => keepsOff(mark, ANGLE_MARGIN.straight) && isOnItsSide(mark)) &&
    keepsOff(90, ANGLE_MARGIN.right) &&
    (mayCross || isOnItsSide(90))
  );
}
