import { pairsOf } from '../../common/lists.ts';
import { isIncidence } from '../../compare/facts.ts';
import { type Edit, literalEdit, placing } from '../../editing/edits.ts';
import { boxAround } from '../../geometry/boxes.ts';
import { crossings, diagonal, distance, nearest, type Ring, type Segment, sineBetween } from '../../geometry/plane.ts';
import { pointNamedTwice } from '../../language/collapse.ts';
import { renameInLiteral } from '../../language/rename.ts';
import { pointNamesIn } from '../../language/term.ts';
import type { Keypoint } from '../../problem/formalization.ts';
import { spanOf } from '../../vision/figure/traced.ts';
import type { ReadPoint } from '../../vision/reading.ts';
import type { Gap } from './entries.ts';
import type { LaidFigure } from './figure.ts';
import type { Ledger } from './ledger.ts';

/** How far a keypoint may be from its point: a share of the figure's size, within these pixels. Large scans get more. */
const TOLERANCE = { share: 0.02, least: 4, most: 7, ofLargeScan: 0.008 };
/** In heights of a line of text: how far off a keypoint may be and still be meant for a point that has none. */
const STRAY_REACH = 1.5;
/** A dot on one stroke counts as a point from this confidence on, if a given or the goal needs it. */
export const SURE_DOT = 0.9;

/** Lines at a smaller angle than this are one stroke that was labelled twice. */
const LEAST_SINE = 0.1;

type Fault = Pick<Gap, 'message' | 'edits' | 'confidence'>;

/**
 * Each keypoint must be where the parser sees a point, or where its own strokes cross. And there must be a point there:
 * `named` are those whose names the page has, and any other must end a line, join two strokes or be a centre.
 */
export function accountForKeypoints(ledger: Ledger, figure: LaidFigure, named: ReadonlySet<string>): void {
  const { labels } = figure;
  const size = diagonal(labels.points);
  const tolerance = Math.max(
    Math.min(Math.max(TOLERANCE.share * size, TOLERANCE.least), TOLERANCE.most),
    TOLERANCE.ofLargeScan * size,
  );
  const needed = new Set(ledger.ours.all.flatMap(({ term }) => (isIncidence(term) ? [] : pointNamesIn(term))));
  for (const own of labels.points) {
    const boxes = [boxAround(own, tolerance)];
    const fault = faultOf(ledger, figure, own, {
      tolerance,
      isNamed: named.has(own.name),
      isNeeded: needed.has(own.name),
    });
    ledger.item('keypoint', own.name, fault ? 'unaccounted' : 'used', { boxes });
    if (fault) ledger.gap('keypoint', fault.message, { ...fault, boxes, points: [own.name] });
  }

  // The question may speak of a point that is not drawn, unless a keypoint without a name could be that point.
  const hasUnnamed = labels.points.some(({ name }) => !named.has(name));
  const drawn = new Set([
    ...labels.lines.flat(),
    ...labels.circles.map(({ center }) => center),
    ...(hasUnnamed ? ledger.ours.all : ledger.unsupported).flatMap(({ term }) => pointNamesIn(term)),
  ]);
  for (const name of [...drawn].filter((each) => !figure.point(each))) {
    const seen = figure.inOurNames.points.find((point) => point.name === name);
    const more = seen && { boxes: [boxAround(seen, tolerance)], edits: [placing(seen)], confidence: seen.confidence };
    // A name that only a line has, and that the diagram lacks, is left over from a deleted point.
    const isLeftOver = !ledger.ours.all.some(({ term }) => pointNamesIn(term).includes(name));
    const edits: Edit[] = isLeftOver ? [{ kind: 'unplace', unplace: name }] : [];
    ledger.gap('keypoint', `No keypoint says where ${name} is.`, { points: [name], edits, ...more });
  }
}

function faultOf(
  ledger: Ledger,
  figure: LaidFigure,
  own: Keypoint,
  { tolerance, isNamed, isNeeded }: { tolerance: number; isNamed: boolean; isNeeded: boolean },
): Fault | undefined {
  const { name } = own;
  const { traced, partners, reading } = figure;
  const point = figure.point(name) as ReadPoint;
  const partner = partners.get(name);
  const moved = (to: ReadPoint, confidence = to.confidence): Fault => ({
    message: `${name} is ${Math.round(distance(own, to))} px from its point.`,
    edits: [placing({ ...to, name })],
    confidence,
  });
  if (partner && distance(own, partner) > tolerance) return moved(partner);

  const lines = traced.lines.filter(({ points }) => points.includes(point)).map(spanOf);
  const strokes: (Segment | Ring)[] = [...lines, ...traced.circles.filter(({ points }) => points.includes(point))];
  const isCentre = traced.circles.some(({ center }) => center === point);
  const isEnd = lines.some(({ from, to }) => from === point || to === point);
  // The parser seldom misses where a line ends, and a short false line looks drawn among other ink.
  const isCrossing =
    !isEnd &&
    pairsOf(strokes).some(
      ([a, b]) =>
        !('from' in a && 'from' in b && sineBetween(a, b) < LEAST_SINE) &&
        crossings(a, b).some((at) => distance(at, own) <= tolerance),
    );
  if (partner ? isNamed || isCentre || isEnd || strokes.length > 1 : isCrossing) return undefined;
  const removal = isNamed || isCentre ? undefined : removalOf(ledger, figure, point);
  if (partner && partner.confidence >= SURE_DOT && !removal) return undefined;

  const taken = new Set(partners.values());
  const free = partner ? [] : reading.points.filter((each) => !taken.has(each));
  const meant = nearest(free, (each) => distance(each, own), figure.reach(STRAY_REACH));
  if (meant && (isEnd || isCentre || isNeeded || strokes.length > 1)) return moved(meant, meant.confidence / 2);
  return {
    message: `The diagram has no point at ${name}.`,
    edits: removal ?? [],
    confidence: strokes.length > 1 ? 0.5 : 0.9,
  };
}

/**
 * Deletes a keypoint with its incidences, and keeps whole the lines that ran through it. A literal that names a ray or a
 * line by it gets another point of that. Undefined if some literal needs this very point.
 */
function removalOf(ledger: Ledger, { traced, partners }: LaidFigure, point: ReadPoint): Edit[] | undefined {
  const lines = traced.lines.filter(({ points }) => points.includes(point));
  const others = lines.flatMap(({ points }) => points).filter(({ name }) => name !== point.name && partners.has(name));
  const edits: Edit[] = [];
  for (const fact of ledger.ours.all.filter(({ term }) => pointNamesIn(term).includes(point.name))) {
    const texts = isIncidence(fact.term)
      ? []
      : others.map(({ name }) => renameInLiteral(fact.text, new Map([[point.name, name]])));
    const same = ledger
      .factsOf(texts, fact.origin)
      .all.find(({ key, term }) => key === fact.key && !pointNamedTwice(term));
    if (!same && !isIncidence(fact.term)) return undefined;
    edits.push(literalEdit(fact, same));
  }
  const bridges = lines.flatMap(({ points }): Edit[] => {
    const at = points.indexOf(point);
    const [before, after] = [points[at - 1], points[at + 1]];
    return before && after ? [{ kind: 'line', line: [before.name, after.name] }] : [];
  });
  return [...edits, ...bridges, { kind: 'unplace', unplace: point.name }];
}
