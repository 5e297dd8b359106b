import type { Gap } from '../audit/account/entries.ts';
import { STANDING_NAMES, type Standing } from '../audit/account/standing.ts';
import { count } from '../common/numbers.ts';
import { isIncidence, saysNothing } from '../compare/facts.ts';
import { type Box, boundsOf } from '../geometry/boxes.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { joinParts, noParts } from '../language/figure-parts.ts';
import { printMath } from '../language/math.ts';
import { parseLiteral } from '../language/parse.ts';
import { partsOfLiteral } from '../language/parts.ts';
import { type Formalization, hasDiagram, type Literal, literalTexts } from '../problem/formalization.ts';
import type { Review } from '../problem/review.ts';
import { fitted, type Size, toImage } from '../tools/viewport.ts';
import { withNames } from './names.ts';
import { Pen, type Shape } from './pen.ts';
import { drawFigure, drawGaps, drawHighlight, drawPicture, extentOf } from './scene.ts';

/** What a gallery shows of one problem's labels. */
export interface Tile {
  problem: { image: Size | null };
  formalization: Formalization;
  /** What the labels were changed from: the source, or their state before a batch. Null if they are unchanged. */
  before: Formalization | null;
  /** The boxes of the picture's lettering, if it has been read. */
  printed: Box[] | null;
  /** Both are null until the problem is checked. */
  standing: Standing | null;
  gaps: Gap[] | null;
  review: Review;
}

const MARGIN = { width: 20, height: 14 };
const WEIGHT = 0.75;

/** The picture with the labels over it, what was taken out in red and what came in green, and the gaps framed. */
export function tileShapes(
  { problem, formalization, before, printed, gaps }: Tile,
  size: Size,
  isBare = false,
): Shape[] {
  const pen = new Pen(fitted(extentOf(problem.image, formalization), size, MARGIN), WEIGHT);
  if (problem.image) drawPicture(pen, problem.image);
  if (isBare) return pen.shapes;
  const corners = [
    { x: 0, y: 0 },
    { x: size.width, y: size.height },
  ];
  const frame = boundsOf(corners.map((corner) => toImage(pen.viewport, corner)));
  const drawing = withNames(drawingOf(formalization), { zoom: pen.viewport.zoom, printed, weight: WEIGHT, frame });
  // Where a bare image got its first labels, lighting up all of them would say nothing.
  if (before && hasDiagram(before)) {
    drawHighlight(pen, drawingOf(before), partsOnlyIn(before, formalization), 'removed');
    drawHighlight(pen, drawing, partsOnlyIn(formalization, before), 'added');
  }
  drawFigure(pen, drawing);
  drawGaps(pen, drawing, gaps ?? [], literalTexts(formalization));
  return pen.shapes;
}

function literalsOnlyIn(one: Formalization, other: Formalization): Literal[] {
  const shared = new Set(literalTexts(other));
  return one.literals.filter(({ text }) => !shared.has(text));
}

function partsOnlyIn(one: Formalization, other: Formalization): ReturnType<typeof noParts> {
  const ofLiterals = joinParts(literalsOnlyIn(one, other).map(({ text }) => partsOfLiteral(text, literalTexts(one))));
  const points = one.points.filter(
    ({ name, x, y }) => !other.points.some((at) => at.name === name && at.x === x && at.y === y),
  );
  const segments = one.lines.filter((ends) => !other.lines.some((line) => ends.every((end) => line.includes(end))));
  return joinParts([
    { ...ofLiterals, points: [] },
    { ...noParts(), points: points.map(({ name }) => name), segments },
  ]);
}

export interface TileLiteral {
  text: string;
  /** As mathematics, or as it was typed if it does not parse. */
  math: string;
  state: 'unsupported' | 'removed' | 'added' | 'kept' | 'drawn';
}

const BY_INTEREST: TileLiteral['state'][] = ['unsupported', 'removed', 'added', 'kept', 'drawn'];

/** The literals that most need a look come first. Those that the overlay shows by itself, such as incidences, are `drawn`. */
export function tileLiterals({ formalization, before, gaps }: Tile): TileLiteral[] {
  const shown = (text: string, state?: TileLiteral['state']): TileLiteral => {
    const { term } = parseLiteral(text);
    const isDrawn = term && (isIncidence(term) || saysNothing(term));
    return { text, math: term ? printMath(term).text : text, state: state ?? (isDrawn ? 'drawn' : 'kept') };
  };
  const added = before?.literals.length ? literalsOnlyIn(formalization, before) : [];
  const stateOf = (literal: Literal, index: number): TileLiteral['state'] | undefined =>
    gaps?.some((gap) => gap.literal === index) ? 'unsupported' : added.includes(literal) ? 'added' : undefined;
  return [
    ...formalization.literals.map((literal, index) => shown(literal.text, stateOf(literal, index))),
    ...(before ? literalsOnlyIn(before, formalization) : []).map(({ text }) => shown(text, 'removed')),
  ].sort((a, b) => BY_INTEREST.indexOf(a.state) - BY_INTEREST.indexOf(b.state));
}

export function describeTileStanding({ standing, gaps }: Pick<Tile, 'standing' | 'gaps'>): string {
  if (standing === null) return 'Not checked';
  if (!gaps?.length || standing === 'approved') return STANDING_NAMES[standing];
  return `${standing === 'open' ? 'Open' : 'Proved'}, ${count(gaps.length, 'gap')}`;
}
