import { leastBy } from '../../common/lists.ts';
import { type Edit, placing } from '../../editing/edits.ts';
import { distanceToBox } from '../../geometry/boxes.ts';
import { distance, nearest } from '../../geometry/plane.ts';
import { freshPointName } from '../../language/names.ts';
import { pointsIn } from '../../language/rename.ts';
import { isCall, walk } from '../../language/term.ts';
import { pointNames } from '../../problem/formalization.ts';
import { isLooseEnd } from '../../vision/figure/traced.ts';
import { assign, type Option } from '../../vision/meaning/assign.ts';
import { costOfPlace } from '../../vision/meaning/names.ts';
import { pointedPlaces } from '../../vision/meaning/pointers.ts';
import { LEGIBLE, type Reading, type ReadPoint, type ReadText } from '../../vision/reading.ts';
import type { LaidFigure } from './figure.ts';
import { SURE_DOT } from './keypoints.ts';
import type { Ledger } from './ledger.ts';

/** Costs are negative log-odds. A name may be this much less likely, in its letter or its place, than the best. */
const MOST_COST_OF_LETTER = 3;
const MOST_EXTRA_COST_OF_PLACE = 2.5;
const MOST_COST_OF_PLACE = 12;
/** In heights of a line of text: how far short of its point an arrow may stop. */
const TIP_REACH = 0.5;

/** Ties each text that may be a name to the keypoint of that name beside it. `asked` are the question's names. */
export function tieNames(ledger: Ledger, figure: LaidFigure, asked: ReadonlySet<string>): Map<ReadText, ReadPoint> {
  const { reading } = figure;
  const labels = (reading.labels ?? []).flatMap(({ text, names }) => {
    const own = reading.texts[text ?? -1];
    return own ? [{ text: own, names }] : [];
  });
  const unprinted = [...asked].filter((name) => !reading.texts.some(({ text }) => text === name));
  const pointed = pointedAt(figure);
  const options = labels.map(({ text, names }) => {
    // A poor reading counts only if the question has that letter, and a letter that it lacks may be a misreading.
    const isLegible = ({ name }: ReadPoint): boolean =>
      asked.has(name)
        ? (names[name] ?? Infinity) <= MOST_COST_OF_LETTER
        : text.text === name && text.confidence >= LEGIBLE && !unprinted.some((other) => other in names);
    const target = pointed.get(text);
    return (target ? [{ target, cost: 0 }] : plausiblePlaces(figure, text, asked))
      .filter((place) => isLegible(place.target))
      .map((place) => ({ ...place, cost: place.cost + (names[place.target.name] ?? 0) }));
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

function plausiblePlaces(
  { traced, reading, page, partners }: LaidFigure,
  text: ReadText,
  asked: ReadonlySet<string>,
): Option<ReadPoint>[] {
  const placeAt = (target: ReadPoint): Option<ReadPoint> => ({
    target,
    cost: costOfPlace(traced, text, target, page.em),
  });
  const places = traced.points.map(placeAt);
  const least = Math.min(...places.map(({ cost }) => cost));
  // The labels cannot give a name to another keypoint by leaving out the dot that it stands at.
  const taken = new Set(partners.values());
  const isOnStroke = ({ name }: ReadPoint): boolean =>
    reading.literals.some((literal) => literal.text.startsWith('PointLiesOn') && pointsIn(literal.text)[0] === name);
  const dots = reading.points.filter(
    (point) => point.printed && point.confidence >= SURE_DOT && !taken.has(point) && isOnStroke(point),
  );
  const most = Math.min(least + MOST_EXTRA_COST_OF_PLACE, MOST_COST_OF_PLACE, ...dots.map((dot) => placeAt(dot).cost));
  const near = places.filter(({ cost }) => cost <= most);
  return places.filter((place) => {
    const { target, cost } = place;
    // The tip of a ray and an undrawn centre are seldom named, so they give way to a likelier point.
    if (target.implied && !asked.has(target.name)) return near.length === 1 && near.includes(place);
    if (text.text === target.name && target.printed?.name === target.name) return cost < MOST_COST_OF_PLACE;
    return near.includes(place) && (cost === least || !isLooseEnd(traced, target));
  });
}

/** The keypoints that names reach by an arrow. A name that stands at a corner needs none. */
function pointedAt({ traced, reading, page }: LaidFigure): Map<ReadText, ReadPoint> {
  if (!page.marks.some(({ family }) => family === 'arrow')) return new Map();
  const reach = TIP_REACH * page.em;
  const corners = traced.points.filter(
    (point) => traced.lines.filter(({ points }) => points.includes(point)).length > 1,
  );
  const texts = reading.texts.filter(
    ({ kind, box }) => kind !== 'point' || corners.every((corner) => distanceToBox(box, corner) > reach),
  );
  return new Map(
    [...pointedPlaces(texts, page.marks, page.em)].flatMap(([text, tip]) => {
      const point = nearest(traced.points, (each) => distance(each, tip), reach);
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

/** A line that goes by a letter needs that letter in the picture, or a point that is said to lie on it. */
export function accountForLineNames(ledger: Ledger, printed: Reading['namedLines'] = []): void {
  const uses = ledger.ours.all.flatMap(({ term }) =>
    [...walk(term)].flatMap((part) =>
      isCall(part, 'Line') && part.args.length === 1 && part.args[0]?.kind !== 'unresolved'
        ? { name: part.args[0]?.name, isPlaced: isCall(term, 'PointLiesOnLine', 'IntersectAt') }
        : [],
    ),
  );
  for (const [name, own] of Map.groupBy(uses, (use) => use.name))
    if (!own.some(({ isPlaced }) => isPlaced) && !printed.some((line) => line.name === name))
      ledger.gap('name', `Nothing says which line of the diagram is ${name}.`, { confidence: 0.5 });
}
