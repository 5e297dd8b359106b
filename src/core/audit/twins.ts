import { decimal } from '../common/numbers.ts';
import { type Finding, finding, listed } from './finding.ts';
import type { FindingKind, TwinRelation } from './kinds.ts';

export interface Twin {
  key: number;
  dataset: string;
  split: string;
  id: string;
  /** The key's number. */
  gold: number | null;
  /** The families that it is in for these two relations. */
  problem: string;
  diagram: string | null;
}

/** Two keys that were rounded differently are still one key. */
const KEY_TOLERANCE = 0.02;
const NAMED = 3;

/**
 * `families` holds, for each relation, members of the problem's family; a large family may be sampled. `originals`
 * are a variant's original and the problems that are the same as that.
 */
export function twinFindings(
  own: Twin,
  families: Partial<Record<TwinRelation, readonly Twin[]>>,
  originals: readonly Twin[] = [],
): Finding[] {
  const others = (relation: TwinRelation): Twin[] => (families[relation] ?? []).filter(({ key }) => key !== own.key);
  const isLeak = ({ split }: Twin): boolean => split !== own.split;
  const isRedrawn = (twin: Twin): boolean =>
    twin.problem !== own.problem && (twin.diagram === null || twin.diagram !== own.diagram);
  const nameOf = ({ dataset, split, id }: Twin): string =>
    `${dataset === own.dataset ? '' : `${dataset}/`}${split}/${id}`;
  const about = (kind: FindingKind, lead: string, twins: Twin[], name = nameOf): Finding[] => {
    const names = [...twins.slice(0, NAMED).map(name), ...(twins.length > NAMED ? ['others'] : [])];
    return twins.length > 0 ? [finding(kind, `${lead} ${listed(names)}.`)] : [];
  };
  const copies = others('problem');
  const siblings = others('diagram').filter(({ problem }) => problem !== own.problem);
  const disagrees = ({ gold }: Twin): boolean =>
    gold !== null && own.gold !== null && Math.abs(gold - own.gold) > KEY_TOLERANCE * Math.abs(gold);
  return [
    ...about(
      'twin-key',
      `The key is ${decimal(own.gold)}, but the same diagram and question have another in`,
      copies.filter(disagrees),
      (twin) => `${nameOf(twin)} (${decimal(twin.gold)})`,
    ),
    ...about('leaked-problem', 'Another split has the same diagram and question:', copies.filter(isLeak)),
    ...about('leaked-problem', 'It is a variant of a problem in another split:', originals.filter(isLeak)),
    ...about(
      'same-problem',
      'The same diagram and question are in',
      copies.filter((twin) => !isLeak(twin)),
    ),
    ...about('leaked-diagram', 'Another split has this diagram with another question:', siblings.filter(isLeak)),
    ...about(
      'same-diagram',
      'This diagram has another question in',
      siblings.filter((twin) => !isLeak(twin)),
    ),
    ...about('same-text', 'The same text and choices go with another diagram in', others('text').filter(isRedrawn)),
    ...about('same-literals', 'The same literals go with another diagram in', others('literals').filter(isRedrawn)),
  ];
}
