import { chunks, firstResult, only, pairsOf } from '../common/lists.ts';
import { printMath } from '../language/math.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { named } from './clauses.ts';
import { asOneOfTwo, placeAmong, sideOfAngle, wayFrom } from './directions.ts';
import { listed, type Prose, say } from './prose.ts';
import type { Scene } from './scene.ts';

export interface Introductions {
  sentences: Prose[];
  /** The points that no words pick out. The sentences take their names as known. */
  undescribed: string[];
}

/** Words that fit this point of the picture and no other, or undefined. They name only points that are `known`. */
type Description = (point: Keypoint, scene: Scene, known: ReadonlySet<string>) => Prose | undefined;

const IN_A_SENTENCE = 3;
const ORDINALS = ['first', 'second', 'third'];

/** Names the `wanted` points in words, each by the plainest description that it has. */
export function introduce(wanted: readonly string[], scene: Scene, printed: ReadonlySet<string>): Introductions {
  const known = new Set(printed);
  const landmarks = new Set(printed);
  const told: [string, Prose][] = [];
  const undescribed = wanted.filter((name) => !known.has(name) && !scene.points.some((point) => point.name === name));
  const tell = (points: readonly Keypoint[]): boolean => {
    const found = firstResult(DESCRIPTIONS, (describe) =>
      firstResult(points, (point): [string, Prose] | undefined => {
        const words = known.has(point.name) ? undefined : describe(point, scene, landmarks);
        return words && [point.name, words];
      }),
    );
    if (!found) return false;
    told.push(found);
    known.add(found[0]);
    if (scene.isVisible(found[0])) landmarks.add(found[0]);
    return true;
  };
  const needed = scene.points.filter(({ name }) => wanted.includes(name));
  for (let next = needed[0]; next; next = needed.find(({ name }) => !known.has(name))) {
    if (known.has(next.name) || tell(needed) || tell(scene.points)) continue;
    undescribed.push(next.name);
    known.add(next.name);
    landmarks.add(next.name);
  }
  const sentences = [...chunks(withoutUnused(told, wanted), IN_A_SENTENCE)].map((some) => {
    const parts = some.map(([name, words], index) => say`${named(name)}${index === 0 ? ' be ' : ' '}${words}`);
    return say`Let ${listed(parts, ', and ')}.`;
  });
  return { sentences, undescribed };
}

/** A point that the proof does not name is introduced only if another's description names it. */
function withoutUnused(told: readonly [string, Prose][], wanted: readonly string[]): [string, Prose][] {
  const needed = new Set(wanted);
  for (const [name, words] of told.toReversed())
    for (const part of needed.has(name) ? words : [])
      for (const point of typeof part === 'string' ? [] : (part.points ?? [])) needed.add(point);
  return told.filter(([name]) => needed.has(name));
}

const centre: Description = (point, { circles, points, size }) => {
  if (!circles.some(({ center }) => center === point.name)) return undefined;
  if (circles.length === 1) return say`the centre of the circle`;
  const centres = points.filter(({ name }) => circles.some(({ center }) => center === name));
  const place = placeAmong(point, centres, size);
  return place ? say`the centre of the ${centres.length === 2 ? asOneOfTwo(place) : place} circle` : undefined;
};

const vertexOfAngle: Description = ({ name }, { angles, rightAngles }) => {
  const angle = angles.find(({ points }) => points[1] === name);
  if (angle) return say`the vertex of ${angle.words}`;
  return only(rightAngles)?.vertex?.name === name ? say`the vertex of the marked right angle` : undefined;
};

const isEndOf = (stroke: readonly Keypoint[], point: Keypoint): boolean =>
  stroke[0] === point || stroke.at(-1) === point;

function isCorner(point: Keypoint, { strokes }: Scene): boolean {
  const own = strokes.filter((stroke) => stroke.includes(point));
  return own.length > 1 && own.every((stroke) => isEndOf(stroke, point));
}

/** A circle reaches further than its keypoints, so with one no keypoint is the figure's top. */
const outerCorner: Description = (point, scene) => {
  const place = scene.circles.length === 0 && isCorner(point, scene) && placeAmong(point, scene.points, scene.size);
  return place ? say`the ${place} vertex of the figure` : undefined;
};

/** By its printed letter, or by two of its points. */
function nameOfStroke(stroke: Keypoint[], { letters }: Scene, known: ReadonlySet<string>): Prose | undefined {
  const names = stroke.map(({ name }) => name).filter((name) => known.has(name));
  const letter = letters.get(stroke);
  if (names.length < 2) return letter && [printMath(letter)];
  return [named(names[0] as string, names.at(-1) as string)];
}

const crossing: Description = (point, scene, known) => {
  const own = scene.strokes.filter((stroke) => stroke.includes(point));
  const [one, other] = own.map((stroke) => nameOfStroke(stroke, scene, known)).filter((name) => name !== undefined);
  return one && other && say`the point where lines ${one} and ${other} meet`;
};

const foot: Description = (point, scene, known) =>
  firstResult(scene.rightAngles, ({ vertex, strokes }) =>
    firstResult(vertex === point ? [strokes, strokes.toReversed()] : [], ([upright = [], base = []]) => {
      const apex = isEndOf(upright, point) && upright.find(({ name }) => known.has(name));
      const line = nameOfStroke(base, scene, known);
      return apex && line ? say`the foot of the perpendicular from ${named(apex.name)} to ${line}` : undefined;
    }),
  );

const contact: Description = (point, { circles }, known) => {
  const [one, other] = circles.filter(({ points }) => points.includes(point));
  if (!one || !other || !known.has(one.center) || !known.has(other.center)) return undefined;
  const isAlone = one.points.filter((each) => other.points.includes(each)).length === 1;
  return isAlone
    ? say`the point where the circles about ${named(one.center)} and ${named(other.center)} meet`
    : undefined;
};

const endOfSegments: Description = ({ name }, { segments }, known) => {
  const own = segments.filter(({ points }) => points.includes(name));
  const [pair] = pairsOf(own);
  if (pair) return say`the point where ${pair[0].words} meets ${pair[1].words}`;
  const [segment] = own;
  const start = segment?.points.find((end) => known.has(end));
  return segment && start ? say`the other end of ${segment.words} from ${named(start)}` : undefined;
};

const endOfSegment: Description = (point, { segments, points, size }) =>
  firstResult(segments, (segment) => {
    const ends = points.filter(({ name }) => segment.points.includes(name));
    const place = ends.includes(point) && placeAmong(point, ends, size);
    return place ? say`the ${asOneOfTwo(place)} end of ${segment.words}` : undefined;
  });

const betweenTwo: Description = (point, scene, known) => {
  const own = scene.strokes.filter((stroke) => stroke.includes(point));
  return firstResult(own.length > 1 ? own : [], (stroke) => {
    const ends = [-1, 1].map((step) => stroke[stroke.indexOf(point) + step]?.name ?? '');
    return ends.every((end) => known.has(end))
      ? say`the point between ${listed(ends.map((end) => named(end)))} where another line meets ${named(...ends)}`
      : undefined;
  });
};

/** What the point is on a ray, which `line` picks out. */
function placeOnRay(point: Keypoint, ray: readonly Keypoint[], line: Prose, scene: Scene): Prose | undefined {
  const onCircle = ray.filter((each) => only(scene.circles)?.points.includes(each));
  if (only(onCircle) === point) return say`the point where ${line} meets the circle`;
  if (onCircle.length === 2 && onCircle.includes(point))
    return say`the ${onCircle[0] === point ? 'nearer' : 'farther'} point where ${line} meets the circle`;
  if (ray.at(-1) === point) return say`the end of ${line}`;
  const junctions = ray.filter((each) => scene.strokes.filter((stroke) => stroke.includes(each)).length > 1);
  const ordinal = ORDINALS[junctions.indexOf(point)];
  return ordinal ? say`the ${ordinal} point where ${line} meets another line` : undefined;
}

const alongKnownLine: Description = (point, scene, known) =>
  firstResult(scene.raysFrom(point.name), (back) => {
    const [start, behind] = back.filter(({ name }) => known.has(name));
    const ray = start && scene.raysFrom(start.name).find((each) => each.includes(point));
    if (!start || !behind || !ray) return undefined;
    return placeOnRay(
      point,
      ray,
      say`the extension of ${named(behind.name, start.name)} beyond ${named(start.name)}`,
      scene,
    );
  });

const alongDirection: Description = (point, scene, known) =>
  firstResult(scene.raysFrom(point.name), (back) => {
    const start = back.find(({ name }) => known.has(name));
    if (!start) return undefined;
    const rays = scene.raysFrom(start.name);
    const ray = rays.find((each) => each.includes(point)) as Keypoint[];
    const ends = rays.filter((each) => each !== ray).map((each) => each.at(-1) as Keypoint);
    const way = wayFrom(start, ray.at(-1) as Keypoint, ends);
    return way ? placeOnRay(point, ray, say`the line that runs ${way} from ${named(start.name)}`, scene) : undefined;
  });

interface AngleSides {
  vertex: Keypoint;
  own: Keypoint[];
  other: Keypoint[];
  words: Prose;
}

/** The labelled angles that have the point on one side, which is their `own`. */
function sidesWith(point: Keypoint, scene: Scene): AngleSides[] {
  return scene.angles.flatMap(({ points: [a = '', at = '', b = ''], words }) => {
    const vertex = scene.points.find(({ name }) => name === at);
    const arms = [a, b].flatMap((end) => scene.raysFrom(at).filter((ray) => ray.some(({ name }) => name === end)));
    const [own, other] = [arms.find((ray) => ray.includes(point)), arms.find((ray) => !ray.includes(point))];
    return vertex && own && other ? [{ vertex, own, other, words }] : [];
  });
}

const alongAngle: Description = (point, scene, known) =>
  firstResult(sidesWith(point, scene), ({ own, other, words }) => {
    const landmark = other.find(({ name }) => known.has(name));
    return (
      landmark &&
      placeOnRay(point, own, say`the side of ${words} that does not pass through ${named(landmark.name)}`, scene)
    );
  });

/** A point of the circle, on a secant or a tangent that is the side of a labelled angle. */
const onSecant: Description = (point, scene) =>
  firstResult(
    only(scene.circles)?.points.includes(point) ? sidesWith(point, scene) : [],
    ({ vertex, own, other, words }) => {
      const side = sideOfAngle(vertex, own.at(-1) as Keypoint, other.at(-1) as Keypoint);
      return side ? placeOnRay(point, own, say`the ${side} side of ${words}`, scene) : undefined;
    },
  );

const nextCorner: Description = (point, scene, known) =>
  firstResult(
    isCorner(point, scene) && scene.raysFrom(point.name).length === 2 ? scene.raysFrom(point.name) : [],
    (side) => {
      const corner = only(side);
      const neighbours = corner && known.has(corner.name) ? scene.raysFrom(corner.name).map(only) : [];
      const before = neighbours.length === 2 && neighbours.find((each) => each !== point);
      return corner && before && known.has(before.name) && !scene.strokeThrough([before.name, point.name])
        ? say`the vertex next to ${named(corner.name)} other than ${named(before.name)}`
        : undefined;
    },
  );

const onCircle: Description = (point, { circles, strokes, size }) => {
  const met = only(circles)?.points.filter((each) => strokes.some((stroke) => stroke.includes(each))) ?? [];
  if (only(met) === point) return say`the one point where a line meets the circle`;
  const place = met.includes(point) && placeAmong(point, met, size);
  return place ? say`the ${place} one of the points where a line meets the circle` : undefined;
};

const amongJunctions: Description = (point, { points, strokes, size }) => {
  const junctions = points.filter((each) => strokes.filter((stroke) => stroke.includes(each)).length > 1);
  if (only(junctions) === point) return say`the point where the lines meet`;
  const place = junctions.includes(point) && placeAmong(point, junctions, size);
  return place ? say`the ${place} one of the points where lines meet` : undefined;
};

/** The plainest first. */
const DESCRIPTIONS = [
  centre,
  contact,
  foot,
  vertexOfAngle,
  outerCorner,
  crossing,
  endOfSegments,
  endOfSegment,
  onSecant,
  betweenTwo,
  alongKnownLine,
  nextCorner,
  alongDirection,
  alongAngle,
  onCircle,
  amongJunctions,
];
