import { type Credit, isMachine, type Machine } from './credits.ts';
import type { Formalization, Keypoint, Literal } from './formalization.ts';
import { describeKeypoint, describeLiteral, linesOf } from './items.ts';
import { APPROVED_STATES, type Review } from './review.ts';

/** Who made a literal or a keypoint as it now is. A model is the `formalizer`. */
export type Maker = 'source' | 'generated' | 'person' | Machine;

export interface Origin {
  maker: Maker;
  /** False for a machine's change that no person has accepted on screen or approved. */
  isSeen: boolean;
  /** A machine made it and no reviewer has approved it, so it is no witness against a key. */
  isDraft: boolean;
  /** A machine's evidence for it. */
  reason: string;
}

/** By the item's line in a difference. It also has items that were undone, so it stays right while a person edits. */
export type Origins = Record<string, Origin>;

export const MAKER_NAMES: Record<Maker, string> = {
  source: 'the source',
  generated: 'the generator',
  person: 'a person',
  'diagram parser': 'the parser',
  formalizer: 'a model',
  cleaning: 'cleaning',
};

const FROM_SOURCE: Origin = { maker: 'source', isSeen: true, isDraft: false, reason: '' };
const TYPED: Origin = { ...FROM_SOURCE, maker: 'person' };

/** `credits` are those of the working formalization. What an approval covered stays seen after the approval lapses. */
export function originsFrom(
  source: Formalization,
  credits: ReadonlyMap<string, Credit>,
  review: Review,
  sourceMaker: Maker,
): Origins {
  const approved = review.seen && linesOf(review.seen.formalization);
  const isApproved = (line: string): boolean => APPROVED_STATES.includes(review.state) && (approved?.has(line) ?? true);
  const byMachines = [...credits].flatMap(([signed, { author, reason, isAccepted = false }]) => {
    if (!signed.startsWith('+') || !isMachine(author)) return [];
    const line = signed.slice('+ '.length);
    return [[line, { maker: author, isSeen: isAccepted || isApproved(line), isDraft: !isApproved(line), reason }]];
  });
  const ofSource = (line: string): Origin => {
    const isDraft = sourceMaker === 'diagram parser' && !isApproved(line);
    return { ...FROM_SOURCE, maker: sourceMaker, isSeen: !isDraft, isDraft };
  };
  return Object.fromEntries([...byMachines, ...[...linesOf(source)].map((line) => [line, ofSource(line)])]);
}

export function originOf(origins: Origins, item: Literal | Keypoint): Origin {
  const line = 'text' in item ? describeLiteral(item) : describeKeypoint(item);
  return Object.hasOwn(origins, line) ? (origins[line] as Origin) : TYPED;
}

/** The literals and keypoints that a machine changed and no person has seen. */
export function unseenIn(figure: Formalization, origins: Origins): Pick<Formalization, 'literals' | 'points'> {
  const isUnseen = (item: Literal | Keypoint): boolean => !originOf(origins, item).isSeen;
  return { literals: figure.literals.filter(isUnseen), points: figure.points.filter(isUnseen) };
}

export function describeOrigin({ maker, isSeen }: Origin): string {
  return `from ${MAKER_NAMES[maker]}${isSeen ? '' : ', not yet seen by a person'}`;
}
