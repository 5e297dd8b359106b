import { leastBy, pairsOf } from '../../common/lists.ts';
import { type Edit, placing } from '../../editing/edits.ts';
import { boxAround } from '../../geometry/boxes.ts';
import { crossings, diagonal, distance } from '../../geometry/plane.ts';
import { freshPointName } from '../../language/names.ts';
import { type Keypoint, pointNames } from '../../problem/formalization.ts';
import { spanOf } from '../../vision/figure/traced.ts';
import { assign } from '../../vision/meaning/assign.ts';
import { costOfPlace } from '../../vision/meaning/names.ts';
import type { ReadPoint, ReadText } from '../../vision/reading.ts';
import type { LaidFigure } from './figure.ts';
import type { Ledger } from './ledger.ts';

/** How far a keypoint may be from its point: a share of the figure's size, within these pixels. Large scans get more. */
const TOLERANCE = { share: 0.02, least: 4, most: 7, ofLargeScan: 0.008 };
/** Costs are negative log-odds. A name may be this much less likely, in its letter or its place, than the best. */
const MOST_COST_OF_LETTER = 3;
const MOST_EXTRA_COST_OF_PLACE = 2.5;
const MOST_COST_OF_PLACE = 12;

/** Each keypoint must be where the parser sees a point, or where its own strokes cross. */
export function accountForKeypoints(ledger: Ledger, figure: LaidFigure): void {
  const { labels, partners } = figure;
  const size = diagonal(labels.points);
  const tolerance = Math.max(
    Math.min(Math.max(TOLERANCE.share * size, TOLERANCE.least), TOLERANCE.most),
    TOLERANCE.ofLargeScan * size,
  );
  for (const own of labels.points) {
    const { name } = own;
    const partner = partners.get(name);
    const boxes = [boxAround(own, tolerance)];
    const isRight = partner ? distance(own, partner) <= tolerance : isAtMeeting(figure, own, tolerance);
    ledger.item('keypoint', name, isRight ? 'used' : 'unaccounted', { boxes });
    if (isRight) continue;
    const message = partner
      ? `${name} is ${Math.round(distance(own, partner))} px from its point.`
      : `The diagram has no point at ${name}.`;
    const edits = partner ? [placing({ ...partner, name })] : [];
    ledger.gap('keypoint', message, { boxes, points: [name], edits, confidence: partner?.confidence ?? 0.5 });
  }
  const onStrokes = new Set([...labels.lines.flat(), ...labels.circles.map(({ center }) => center)]);
  for (const name of [...onStrokes].filter((each) => !figure.point(each))) {
    const partner = partners.get(name);
    const more = partner && { boxes: [boxAround(partner, tolerance)], edits: [placing({ ...partner, name })] };
    ledger.gap('keypoint', `No keypoint says where ${name} is.`, { points: [name], ...more });
  }
}

function isAtMeeting(figure: LaidFigure, { name }: Keypoint, tolerance: number): boolean {
  const point = figure.point(name) as ReadPoint;
  const { lines, circles } = figure.traced;
  if (circles.some(({ center }) => center === point)) return true;
  const through = [
    ...lines.filter(({ points }) => points.includes(point)).map(spanOf),
    ...circles.filter(({ points }) => points.includes(point)),
  ];
  return pairsOf(through).some(([a, b]) => crossings(a, b).some((at) => distance(at, point) <= tolerance));
}

/** Ties each text that may be a name to the keypoint of that name beside it. Returns those that it tied. */
export function tieNames(ledger: Ledger, figure: LaidFigure): Map<ReadText, ReadPoint> {
  const { traced, reading, page } = figure;
  const labels = (reading.labels ?? []).flatMap(({ text, names }) => {
    const own = reading.texts[text ?? -1];
    return own ? [{ text: own, names }] : [];
  });
  const options = labels.map(({ text, names }) => {
    const costs = traced.points.map((point) => costOfPlace(traced, text, point, page.em));
    const most = Math.min(Math.min(...costs) + MOST_EXTRA_COST_OF_PLACE, MOST_COST_OF_PLACE);
    return traced.points.flatMap((point, index) => {
      const [ofLetter = Infinity, ofPlace] = [names[point.name], costs[index] as number];
      const isOwnChoice =
        text.text === point.name && point.printed?.name === point.name && ofPlace < MOST_COST_OF_PLACE;
      const fits = isOwnChoice || (ofLetter <= MOST_COST_OF_LETTER && ofPlace <= most);
      return fits ? [{ target: point, cost: ofLetter + ofPlace }] : [];
    });
  });
  const tied = new Map<ReadText, ReadPoint>();
  assign(options, 2 * MOST_COST_OF_PLACE).forEach((choice, index) => {
    const text = labels[index]?.text as ReadText;
    if (!choice) return;
    tied.set(text, choice.target);
    ledger.item('name', choice.target.name, 'used', { boxes: [text.box] });
  });
  return tied;
}

/** A printed name that no keypoint beside it has. */
export function leaveOutName(ledger: Ledger, figure: LaidFigure, text: ReadText, named: ReadonlySet<ReadPoint>): void {
  const { traced, reading, page, partners, labels } = figure;
  const name = text.text;
  const boxes = [text.box];
  const seen = leastBy(
    reading.points.filter(({ printed }) => printed?.name === name),
    (point) => costOfPlace(traced, text, point, page.em),
  );
  const ours = figure.point([...partners].find(([, partner]) => partner === seen)?.[0]);
  const inUse = pointNames(labels);
  const edits: Edit[] = [];
  if (ours && ours.name !== name && !named.has(ours)) {
    const givingWay: [string, string][] = inUse.has(name) && figure.point(name) ? [[name, freshPointName(inUse)]] : [];
    edits.push({ kind: 'rename', rename: { names: [[ours.name, name], ...givingWay], kept: [name] } });
  } else if (seen && !ours && !figure.point(name)) edits.push(placing({ ...seen, name }));
  const message =
    ours && ours.name !== name
      ? `The diagram prints the name ${name} at the keypoint ${ours.name}.`
      : `The diagram prints the name ${name}, and no keypoint beside it has that name.`;
  const confidence = seen?.printed?.confidence ?? Math.min(text.confidence, 0.5);
  ledger.item('name', name, 'unaccounted', { boxes });
  ledger.gap('name', message, { boxes, points: ours ? [ours.name] : [], edits, confidence });
}
