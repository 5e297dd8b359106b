import type { Account } from '../audit/account/entries.ts';
import { only } from '../common/lists.ts';
import { diagonal, distance, distanceTo, sineBetween, sortedAlong } from '../geometry/plane.ts';
import { constantValue } from '../language/evaluate.ts';
import { DEGREES, printMath } from '../language/math.ts';
import { parseLiteral } from '../language/parse.ts';
import { type Call, isCall, pointNamesIn, type Term } from '../language/term.ts';
import type { Formalization, Keypoint } from '../problem/formalization.ts';
import { call } from '../solver/figure/terms.ts';
import { type Prose, say } from './prose.ts';

/** As a share of the figure's diagonal: how far a keypoint may be from a stroke that it lies on. */
const ON_STROKE = 0.015;
/** The sine of the angle below which two segments through one point are one straight stroke. */
const STRAIGHT = 0.06;

/** A segment's ends or an angle's three points, and the words by which its label picks it out. */
export interface Labelled {
  points: string[];
  words: Prose;
}

/** What someone sees who has only the picture. */
export class Scene {
  readonly points: Keypoint[];
  readonly size: number;
  /** Each straight stroke's points, from end to end. */
  readonly strokes: Keypoint[][] = [];
  readonly circles: { center: string; points: Keypoint[] }[];
  /** Those whose label no other of their kind has. */
  readonly segments: Labelled[];
  readonly angles: Labelled[];
  /** Those that are marked. */
  readonly rightAngles: { vertex: Keypoint | undefined; strokes: Keypoint[][] }[];
  /** The letters that are printed at strokes. */
  readonly letters = new Map<Keypoint[], Term>();

  constructor({ points, lines, circles, arcs, literals }: Formalization, { items }: Account) {
    this.points = points;
    this.size = diagonal(points);
    for (const ends of lines) this.#addLine(points.filter(({ name }) => ends.includes(name)));
    const terms = literals.map(({ text }) => parseLiteral(text).term);
    const calls = (predicate: Call['name']): Call[] => terms.filter((term): term is Call => term?.name === predicate);
    const onCircles = calls('PointLiesOnCircle').map(pointNamesIn);
    this.circles = [...new Set([...circles, ...arcs].map(({ center }) => center))].map((center) => ({
      center,
      points: points.filter(({ name }) => onCircles.some(([point, of]) => point === name && of === center)),
    }));
    const usersOf = (kind: string): { content: string; terms: Call[] }[] =>
      items
        .filter((item) => item.kind === kind && item.status !== 'idle')
        .map(({ content, literals: users }) => ({ content, terms: users.flatMap((index) => terms[index] ?? []) }));
    const texts = usersOf('text');
    const labels = texts.flatMap((text) => text.terms.slice(0, 1).flatMap((term) => labelled(term) ?? []));
    const unique = labels.filter((label) => labels.filter(({ key }) => key === label.key).length === 1);
    this.segments = unique.filter((label) => label.points.length === 2);
    this.angles = unique.filter((label) => label.points.length === 3);
    this.rightAngles = usersOf('mark')
      .flatMap((mark) => mark.terms.find((term) => isCall(term, 'Perpendicular', 'RightAngle') || isRight(term)) ?? [])
      .map((term) => {
        const lines = isCall(term, 'Perpendicular') ? term.args : [];
        const [one = [], other = []] = lines.map((line) => this.strokeThrough(pointNamesIn(line)));
        return { vertex: only(one.filter((point) => other.includes(point))), strokes: [one, other] };
      });
    for (const text of texts) {
      const placed = text.terms.filter(({ name }) => name === 'PointLiesOnLine');
      const stroke = placed.length > 1 && this.strokeThrough(placed.flatMap(pointNamesIn));
      if (stroke) this.letters.set(stroke, placed[0]?.args[1] as Term);
    }
  }

  strokeThrough(names: readonly string[]): Keypoint[] | undefined {
    return this.strokes.find((stroke) => names.every((name) => stroke.some((point) => point.name === name)));
  }

  /** The points that follow this one along each stroke through it, in both directions. */
  raysFrom(name: string): Keypoint[][] {
    return this.strokes.flatMap((stroke) => {
      const at = stroke.findIndex((point) => point.name === name);
      return at < 0 ? [] : [stroke.slice(at + 1), stroke.slice(0, at).reverse()].filter(({ length }) => length > 0);
    });
  }

  /** A centre that a stroke only passes through may have no dot, and is no place to start a description from. */
  isVisible(name: string): boolean {
    const own = this.strokes.filter((stroke) => stroke.some((point) => point.name === name));
    const isEnd = own.some((stroke) => stroke[0]?.name === name || stroke.at(-1)?.name === name);
    return isEnd || own.length !== 1 || !this.circles.some(({ center }) => center === name);
  }

  #addLine([from, to]: Keypoint[]): void {
    if (!from || !to) return;
    const line = { from, to };
    const own = this.points.filter((point) => distanceTo(line, point) <= ON_STROKE * this.size);
    const continued = this.strokes.filter((stroke) => {
      const common = stroke.filter((point) => own.includes(point)).length;
      const whole = { from: stroke[0] as Keypoint, to: stroke.at(-1) as Keypoint };
      return common > 0 && Math.abs(sineBetween(line, whole)) < STRAIGHT * common;
    });
    for (const stroke of continued) this.strokes.splice(this.strokes.indexOf(stroke), 1);
    if (distance(from, to) > 0) this.strokes.push(sortedAlong(line, [...new Set([...own, ...continued.flat()])]));
  }
}

const isRight = ({ args }: Call): boolean => args.some((arg) => constantValue(arg) === 90);

/** `key` is the same for labels that a reader could confuse. */
function labelled({ name, args }: Call): (Labelled & { key: string }) | undefined {
  const part = args.find((arg) => isCall(arg, 'LengthOf', 'MeasureOf') && pointNamesIn(arg).length > 1) as
    | Call
    | undefined;
  const label = args.find((arg) => arg !== part);
  if (name !== 'Equals' || !part || !label || !isCall(part.args[0], 'Line', 'Angle')) return undefined;
  const points = pointNamesIn(part);
  const key = `${points.length} ${printMath(label).text}`;
  if (points.length === 2) return { points, key, words: say`the segment marked ${printMath(label)}` };
  if (isCall(label, 'MeasureOf')) return { points, key, words: [printMath(label.args[0] as Term)] };
  const shown = constantValue(label) === null ? label : call('Pow', label, DEGREES);
  return { points, key, words: say`the angle marked ${printMath(shown)}` };
}
