import { REVIEW_STATES, type ReviewState } from '../review/states.ts';
import { count } from '../text/numbers.ts';
import { type Candidate, kept, OMISSIONS, type Omission } from './selection.ts';

export interface ReleaseCounts {
  source: number;
  released: number;
  splits: { name: string; source: number; released: number }[];
  leftOut: Record<Omission, number>;
  /** The rest count only what is released. */
  states: Record<ReviewState, number>;
  edited: number;
  moved: number;
  /** In a release that was asked for them. */
  proofs?: number;
}

export interface Counted extends Candidate {
  sourceSplit: string;
  /** Its question or formalization differs from the source. */
  isEdited: boolean;
}

export function countRelease(candidates: Counted[]): ReleaseCounts {
  const members = kept(candidates);
  const before = Map.groupBy(candidates, ({ sourceSplit }) => sourceSplit);
  const after = Map.groupBy(members, ({ split }) => split);
  const tally = <Name extends string>(names: readonly Name[], found: (Name | undefined)[]): Record<Name, number> =>
    Object.fromEntries(names.map((name) => [name, found.filter((each) => each === name).length])) as Record<
      Name,
      number
    >;
  const [reasons, states] = [candidates.map(({ omitted }) => omitted?.why), members.map(({ state }) => state)];
  return {
    source: candidates.length,
    released: members.length,
    splits: [...new Set([...before.keys(), ...after.keys()])].map((name) => ({
      name,
      source: before.get(name)?.length ?? 0,
      released: after.get(name)?.length ?? 0,
    })),
    leftOut: tally(Object.keys(OMISSIONS) as Omission[], reasons),
    states: tally(REVIEW_STATES, states),
    edited: members.filter(({ isEdited }) => isEdited).length,
    moved: members.filter(({ split, sourceSplit }) => split !== sourceSplit).length,
  };
}

/** Only the reasons that occur, by their labels. */
export function omissionsOf({ leftOut }: ReleaseCounts): [string, number][] {
  return Object.entries(OMISSIONS).flatMap(([why, label]): [string, number][] =>
    leftOut[why as Omission] > 0 ? [[label, leftOut[why as Omission]]] : [],
  );
}

/** `18 of 20 problems: 2 edited, 0 moved to another split, 15 with a proof` */
export function describeCounts({ released, source, edited, moved, proofs }: ReleaseCounts): string {
  const figure = (amount: number): string => amount.toLocaleString('en-US');
  const proved = proofs === undefined ? '' : `, ${figure(proofs)} with a proof`;
  return `${figure(released)} of ${count(source, 'problem')}: ${figure(edited)} edited, ${figure(moved)} moved to another split${proved}`;
}
