import { leastBy } from '../../common/lists.ts';
import { type Edit, placing } from '../../editing/edits.ts';
import { distance, nearest } from '../../geometry/plane.ts';
import { freshPointName } from '../../language/names.ts';
import { pointNames } from '../../problem/formalization.ts';
import { assign } from '../../vision/meaning/assign.ts';
import { costOfPlace } from '../../vision/meaning/names.ts';
import { pointedPlaces } from '../../vision/meaning/pointers.ts';
import { DOUBTFUL_BELOW, type ReadPoint, type ReadText } from '../../vision/reading.ts';
import type { LaidFigure } from './figure.ts';
import type { Ledger } from './ledger.ts';

/** Costs are negative log-odds. A name may be this much less likely, in its letter or its place, than the best. */
const MOST_COST_OF_LETTER = 3;
const MOST_EXTRA_COST_OF_PLACE = 2.5;
const MOST_COST_OF_PLACE = 12;
/** In heights of a line of text: how far short of its point an arrow may stop. */
const TIP_REACH = 0.5;

/** Ties each text that may be a name to the keypoint of that name beside it. `asked` are the question's names. */
export function tieNames(ledger: Ledger, figure: LaidFigure, asked: ReadonlySet<string>): Map<ReadText, ReadPoint> {
  const { traced, reading, page } = figure;
  const labels = (reading.labels ?? []).flatMap(({ text, names }) => {
    const own = reading.texts[text ?? -1];
    return own ? [{ text: own, names }] : [];
  });
  const pointed = pointedAt(figure);
  const options = labels.map(({ text, names }) => {
    const target = pointed.get(text);
    const costs = traced.points.map((point) =>
      target ? (point === target ? 0 : Infinity) : costOfPlace(traced, text, point, page.em),
    );
    const most = Math.min(Math.min(...costs) + MOST_EXTRA_COST_OF_PLACE, MOST_COST_OF_PLACE);
    return traced.points.flatMap((point, index) => {
      const [ofLetter = Infinity, ofPlace] = [names[point.name], costs[index] as number];
      const isOwnChoice =
        text.text === point.name && point.printed?.name === point.name && ofPlace < MOST_COST_OF_PLACE;
      // A poor reading of a letter counts only if the question has that letter too.
      const isLegible = asked.has(point.name)
        ? ofLetter <= MOST_COST_OF_LETTER
        : text.text === point.name && text.confidence >= DOUBTFUL_BELOW;
      const fits = isLegible && (isOwnChoice || ofPlace <= most);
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

/** The keypoints that names reach by an arrow. */
function pointedAt({ traced, reading, page }: LaidFigure): Map<ReadText, ReadPoint> {
  const tips = page.marks.some(({ family }) => family === 'arrow')
    ? pointedPlaces(reading.texts, page.marks, page.em)
    : [];
  return new Map(
    [...tips].flatMap(([text, tip]) => {
      const point = nearest(traced.points, (each) => distance(each, tip), TIP_REACH * page.em);
      return point && text.kind === 'point' ? [[text, point] as const] : [];
    }),
  );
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
  const ours = pointedAt(figure).get(text) ?? figure.point([...partners].find(([, partner]) => partner === seen)?.[0]);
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
