import { type Expression, isQuantity, type QuantityKind } from '../algebra/expression.ts';
import type { Equation } from '../facts/claim.ts';
import type { Answer } from '../verdict.ts';
import type { Typesetter } from './statement.ts';
import { isConstant, isOperation } from './working/rewrite.ts';

const MEASURES: Record<QuantityKind, Answer['measures']> = {
  angle: 'angle',
  arc: 'angle',
  length: 'length',
  arcLength: 'length',
  distance: 'length',
  radius: 'length',
  diameter: 'length',
  circumference: 'length',
  perimeter: 'length',
  height: 'length',
  base: 'length',
  area: 'area',
  circleArea: 'area',
  sectorArea: 'area',
  variable: undefined,
  scale: undefined,
};

/** What a closing sentence needs of the goal's equation. */
export function valueAlone({ left, right }: Equation, typesetter: Typesetter): Pick<Answer, 'value' | 'measures'> {
  return {
    value: typesetter.exact(right as number) === null ? undefined : typesetter.expression(right),
    measures: measuredBy(left),
  };
}

export function measuredBy(expression: Expression): Answer['measures'] {
  if (isQuantity(expression)) return MEASURES[expression.kind];
  if (isOperation(expression, 'Add', 'Sub')) return expression.args.map(measuredBy).find(Boolean);
  const [varying, other] = isOperation(expression, 'Mul', 'Div')
    ? expression.args.filter((arg) => !isConstant(arg))
    : [];
  const isDivisor = isOperation(expression, 'Div') && expression.args[1] === varying;
  return varying === undefined || other !== undefined || isDivisor ? undefined : measuredBy(varying);
}
