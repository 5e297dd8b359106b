import type { Edit } from '../../editing/edits.ts';
import type { Box } from '../../geometry/boxes.ts';
import type { Span } from '../../language/term.ts';
import type { Part } from '../../vision/meaning/parts.ts';

/** Where something is on the page: words of the question, boxes in the image's pixels, or both. */
export interface PagePlace {
  span?: Span;
  boxes: Box[];
}

/**
 * - `stated`: by words of the question. If the diagram prints it too, it has boxes as well.
 * - `printed`: as a text or a mark in the diagram.
 * - `drawn`: an incidence or a shape that the ink bears out.
 * - `idle`: a blank, a comment or a hint, which says nothing of the figure.
 * - `unchecked`: there is no reading of a picture to look in, which is no evidence against it.
 */
export type SupportKind = 'stated' | 'printed' | 'drawn' | 'idle' | 'unchecked' | 'unsupported';

export interface LiteralSupport extends PagePlace {
  kind: SupportKind;
  /** A machine drafted it, and the parser is unsure of the text or mark that it comes from. */
  isDoubtful?: true;
  /** What a printed measure stands at. A literal may give an arc the measure of its central angle, or the reverse. */
  printedAt?: Part['kind'];
}

/** Whether nothing speaks for a literal, be it only because there is no picture to look in. */
export function lacksSupport(support: LiteralSupport | undefined): boolean {
  return support?.kind === 'unsupported' || support?.kind === 'unchecked';
}

export type ItemKind = 'clause' | 'text' | 'name' | 'mark' | 'keypoint' | 'stroke' | 'tint';

/** One thing on the page. An `idle` one says nothing that a label could, as with an exercise's number. */
export interface PageItem extends PagePlace {
  kind: ItemKind;
  /** The words, the text as it was read (LaTeX), a point's name, or the kind of mark. */
  content: string;
  status: 'used' | 'idle' | 'unaccounted';
  /** The indices of the literals that use it. */
  literals: number[];
}

export const GAP_KINDS = {
  unsupported: 'Literal without support',
  doubtful: 'Doubtful draft',
  clause: 'Clause left out',
  'unread-clause': 'Clause not understood',
  text: 'Printed text left out',
  mark: 'Mark left out',
  incidence: 'Incidence left out',
  name: 'Printed name left out',
  keypoint: 'Misplaced keypoint',
  undrawn: 'Stroke that is not drawn',
  stroke: 'Unexplained stroke',
  tint: 'Unexplained tint',
  assumption: 'Proof rests on the drawing',
  unchecked: 'Not checked',
} as const;
export type GapKind = keyof typeof GAP_KINDS;

/** A difference between the labels and the page. */
export interface Gap extends PagePlace {
  kind: GapKind;
  message: string;
  /** The index of the literal at fault, if one is. */
  literal?: number;
  /** The keypoints that it is about. */
  points: string[];
  /** Together they would close it. Empty where only a person can tell what would. */
  edits: Edit[];
  /** From 0 to 1: how sure the parser is of what it read there. It ranks gaps, and is not a calibrated probability. */
  confidence: number;
}

/** How the labels of one problem answer to its question and its picture. */
export interface Account {
  /** One for each literal, in their order. */
  supports: LiteralSupport[];
  items: PageItem[];
  gaps: Gap[];
}

export function gap(kind: GapKind, message: string, more: Partial<Gap> = {}): Gap {
  return { kind, message, boxes: [], points: [], edits: [], confidence: 1, ...more };
}

/** The same for as long as the same thing is amiss, whatever else is edited. */
export function identityOf({ kind, message, span, boxes, points }: Gap): string {
  if (kind === 'text' || kind === 'mark' || kind === 'name') return JSON.stringify([kind, boxes]);
  if (kind === 'keypoint' || kind === 'undrawn') return JSON.stringify([kind, points]);
  return JSON.stringify([kind, kind === 'stroke' ? boxes : message, span]);
}
