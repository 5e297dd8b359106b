import type { Term } from '../../language/term.ts';
import { type Expression, isQuantity, quantitiesIn } from '../algebra/expression.ts';
import { isConstant, isOperation, isTrigonometric } from './working/rewrite.ts';

// Says where a degree sign belongs. The solver's angles are plain numbers.

/** A fraction with one of these beneath it is a share of a turn, and no longer an angle. */
const TURNS: readonly Expression[] = [180, 360];

const isMeasure = (expression: Expression): boolean =>
  isQuantity(expression) && (expression.kind === 'angle' || expression.kind === 'arc');

/** Whether the expression is a sum of angles, multiples of angles and numbers. */
export function isAngular(expression: Expression): boolean {
  if (!isOperation(expression)) return isMeasure(expression);
  const { op, args } = expression;
  if (op === 'Add' || op === 'Sub' || op === 'Neg') return args.some(isAngular);
  if (op === 'Div')
    return (
      isAngular(args[0] as Expression) && isConstant(args[1] as Expression) && !TURNS.includes(args[1] as Expression)
    );
  return op === 'Mul' && args.some(isAngular) && args.filter((arg) => !isConstant(arg)).length === 1;
}

/** Whether the members of a chain of equals signs are angles. A Greek letter stands for an angle with its unit. */
export function areAngles(members: readonly Expression[]): boolean {
  const [first] = members;
  return (
    !(isQuantity(first) && first.kind === 'variable') &&
    members.some(isAngular) &&
    [...quantitiesIn(members)].every((each) => isMeasure(each) || (each.kind === 'variable' && isLatin(each.term())))
  );
}

const isLatin = ({ name }: Term): boolean => /^[a-z](?![a-z])/i.test(name);

/** Which arguments of an operation on angles are angles themselves. Undefined if the sign goes on the whole. */
export function angularArguments(expression: Expression): boolean[] | undefined {
  if (!isOperation(expression) || isTrigonometric(expression)) return undefined;
  const { op, args } = expression;
  const hasAngle = [...quantitiesIn([expression])].some(isMeasure);
  if (!hasAngle && !isConstant(expression)) return undefined;
  if (op === 'Add' || op === 'Sub' || op === 'Neg') return args.map(() => true);
  if (hasAngle) return args.map(isAngular);
  const isWhole = (arg: Expression): boolean => typeof arg === 'number' && Number.isInteger(arg);
  if (op === 'Div' && isWhole(args[1] as Expression)) return [true, false];
  const last = args.length - 1;
  return op === 'Mul' &&
    args[last] !== Math.PI &&
    (typeof args[last] === 'number' || isOperation(args[last], 'Add', 'Sub'))
    ? args.map((_, index) => index === last)
    : undefined;
}
