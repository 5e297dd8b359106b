import { type Expression, isQuantity } from '../../algebra/expression.ts';
import { expressionsOf, type Fact, premisesOf } from '../../facts/claim.ts';
import type { Statement } from '../../verdict.ts';
import type { Typesetter } from '../statement.ts';
import type { Chain } from './one-equation.ts';
import { isConstant, isOperation, valueOfConstant } from './rewrite.ts';

/** A step's working without the lines that say nothing new. There is none where the claim follows at a glance. */
export function linesToShow(chains: readonly Chain[], fact: Fact, typesetter: Typesetter): Statement[] {
  const written = (chain: Chain): Set<string> => new Set(typesetter.members(chain).map(({ text }) => text));
  const isWithin = (line: ReadonlySet<string>, other: ReadonlySet<string>): boolean =>
    [...line].every((each) => other.has(each));
  const lines = chains.map((chain) => ({ chain, members: written(chain) })).filter(({ members }) => members.size > 1);
  const stated = premisesOf(fact).map(({ claim }) => written(expressionsOf(claim)));
  const shown = lines.filter(({ members }, index) => {
    const later = lines.slice(index + 1).map((line) => line.members);
    return later.length === 0 || ![...stated, ...later].some((other) => isWithin(members, other));
  });
  const [first, second] = shown;
  const isCopy =
    first && written(first.chain.filter((member) => !isQuantity(member))).size < 2 && isQuantity(first.chain[0]);
  if (!first || (!second && (isCopy || isWithin(first.members, written(expressionsOf(fact.claim)))))) return [];
  return shown.map(({ chain }, index) => withInverseRatio(chain, shown[index - 1]?.chain, typesetter));
}

/** After sin x = 12/17, the line for x says how it is found: x = sin⁻¹(12/17) ≈ 44.9009. */
function withInverseRatio(chain: Chain, before: Chain | undefined, typesetter: Typesetter): Statement {
  const line = typesetter.chain(chain);
  const [ratio, value] = [before?.[0], before?.at(-1)];
  if (!isOperation(ratio, 'SinOf', 'CosOf', 'TanOf') || ratio.args[0] !== chain[0] || value === undefined) return line;
  const angle = valueOfConstant(chain.at(-1) as Expression);
  // The inverse sine and tangent give only acute angles.
  if (!isConstant(value) || !(ratio.op === 'CosOf' || angle < 90)) return line;
  const name = ratio.op.slice(0, 3).toLowerCase();
  const [sought, known] = [chain[0] as Expression, value].map((each) => typesetter.expression(each)) as [
    Statement,
    Statement,
  ];
  const isExact = typesetter.exact(valueOfConstant(value)) !== null;
  return {
    ...line,
    text: `${sought.text} ${isExact ? '=' : '≈'} ${name}⁻¹(${known.text})${line.text.slice(sought.text.length)}`,
    latex: `${sought.latex} ${isExact ? '=' : '\\approx'} \\${name}^{-1}\\left(${known.latex}\\right)${line.latex.slice(sought.latex.length)}`,
  };
}
