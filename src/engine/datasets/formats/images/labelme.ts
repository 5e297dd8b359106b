import { z } from 'zod';
import { leastBy } from '../../../../core/common/lists.ts';
import { distance, type Position } from '../../../../core/geometry/plane.ts';
import { freshPointName, isPointName, splitPointNames } from '../../../../core/language/names.ts';
import { emptyFormalization, type Formalization, type Keypoint } from '../../../../core/problem/formalization.ts';
import * as field from '../fields.ts';
import { LIMITS } from '../limits.ts';

const position = z.tuple([z.number(), z.number()], 'expected [x, y]').transform(([x, y]) => ({ x, y }));
const shapeSchema = z.object({ label: field.name, points: z.array(position), shape_type: field.name });
const fileSchema = z.object({
  shapes: z
    .array(shapeSchema, 'expected a list')
    .refine(
      (shapes) => shapes.flatMap(({ points }) => points).length <= LIMITS.points,
      `the limit is ${LIMITS.points} points`,
    ),
  imagePath: field.name,
  imageData: field.text,
  imageWidth: field.number,
  imageHeight: field.number,
});

type Shape = z.infer<typeof shapeSchema>;

/** How far apart two clicks on one point may be: in pixels, and as a share of the image's longer side. */
const LEAST_REACH = 5;
const REACH_SHARE = 0.015;
/** A polygon with more corners is the outline of a region. */
const MOST_CORNERS = 12;

export interface LabelMeFile {
  formalization: Formalization;
  /** The shapes that are no point, line or circle, in words. */
  unread: string[];
  imagePath: string;
  /** Base64, or empty. */
  imageData: string;
}

/** Points become keypoints. A stroke ends in the keypoint that it was drawn to, or else in a new one. */
export function readLabelMe(json: unknown): LabelMeFile {
  const { shapes, imagePath, imageData, imageWidth, imageHeight } = field.readFields(fileSchema, json);
  const reach = Math.max(LEAST_REACH, REACH_SHARE * Math.max(imageWidth ?? 0, imageHeight ?? 0));
  const formalization = emptyFormalization();
  const { points, lines, circles } = formalization;
  const marked = shapes.filter(({ shape_type }) => shape_type === 'point');
  const reserved = new Set(shapes.flatMap((shape) => namesIn(shape, marked)));
  const named = (name: string | undefined): Keypoint | undefined => points.find((point) => point.name === name);
  const add = (at: Position, wish: string | undefined): string => {
    const name = wish !== undefined && !named(wish) ? wish : freshPointName(reserved);
    reserved.add(name);
    points.push({ name, ...at });
    return name;
  };
  const pointAt = (at: Position, wish: string | undefined): string => {
    const near = points.filter((point) => distance(point, at) <= reach);
    return leastBy(near, (point) => distance(point, at))?.name ?? add(at, wish);
  };
  for (const shape of marked) for (const at of shape.points) add(at, namesIn(shape, marked)[0]);

  const unread: string[] = [];
  for (const shape of shapes.filter((each) => !marked.includes(each))) {
    const { label, points: corners, shape_type } = shape;
    const kind = shape_type || 'polygon';
    const [first, second] = corners;
    const wishes = namesIn(shape, marked);
    if (kind === 'circle' && first && second) {
      circles.push({ center: pointAt(first, wishes[0]), radius: distance(first, second) });
    } else if (['line', 'linestrip', 'polygon'].includes(kind) && second && corners.length <= MOST_CORNERS) {
      // The label AB also fits a line that was drawn from B.
      const misfit = (names: string[]): number =>
        corners.reduce((sum, at, index) => sum + distance(named(names[index]) ?? at, at), 0);
      const inOrder = leastBy([wishes, wishes.toReversed()], misfit) ?? wishes;
      const ends = corners.map((at, index) => pointAt(at, inOrder[index]));
      for (const [index, to] of ends.entries()) {
        const from = index > 0 || kind === 'polygon' ? ends.at(index - 1) : undefined;
        if (from !== undefined && from !== to && !lines.some((line) => line.includes(from) && line.includes(to)))
          lines.push([from, to]);
      }
    } else unread.push(`the ${kind} "${label}"`);
  }
  return { formalization, unread, imagePath, imageData };
}

/** The points that a label names, as in `A`, `line AB` or `circle O`. A class such as `point` names none. */
function namesIn(shape: Shape, marked: readonly Shape[]): string[] {
  const label = shape.label.replace(/^(?:point|line|segment|circle|triangle|polygon)(?:[\s_:-]+|$)|^[⊙△]/i, '');
  const isOne = shape.shape_type === 'point' || shape.shape_type === 'circle';
  const isClass = /\p{Ll}{3}/u.test(label) && marked.filter((each) => each.label === shape.label).length !== 1;
  if (isOne) return isPointName(label) && !isClass ? [label] : [];
  const known = marked.map((each) => each.label);
  return splitPointNames(label.replace(/[\s,-]/g, ''), known, shape.points.length) ?? [];
}
