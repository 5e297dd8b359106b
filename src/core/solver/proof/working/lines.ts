import { isQuantity } from '../../algebra/expression.ts';
import { expressionsOf, type Fact, premisesOf } from '../../facts/claim.ts';
import type { Statement } from '../../verdict.ts';
import type { Typesetter } from '../statement.ts';
import type { Chain } from './one-equation.ts';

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
  return shown.map(({ chain }) => typesetter.chain(chain));
}
