import { DEGREE, distance } from '../geometry/plane.ts';
import type { AnglePart, Diagram, Part, Text } from './diagram.ts';
import {
  innerRays,
  isWithin,
  middleBearing,
  ON_STROKE,
  pathOf,
  SAME_BEARING,
  shorterArm,
  turnBetween,
} from './figure.ts';
import { isSamePart } from './printed.ts';
import type { Stroke } from './strokes.ts';

export interface MarkedAngle {
  angle: AnglePart;
  /** That of its outermost arc. */
  radius: number;
}

/** In ems. A narrow angle's arc moves out until it is `length` long, and one beside another by `stagger`. */
const ARC = {
  radius: 0.85,
  divided: 1.15,
  length: 0.65,
  shortest: 0.42,
  most: 2,
  spacing: 0.18,
  innermost: 0.45,
  stagger: 0.28,
  nested: 1.5,
};
/** As shares of the shorter side: the radius of the first arc at a vertex, and of any. */
const MOST_OF_ARM = { first: 0.36, any: 0.48 };
/** Single arcs on two angles that differ by less than this would be read as saying that they are equal. */
const LOOKS_EQUAL = 15 * DEGREE;

/** The arcs that mark angles as equal, and those that show which angle a text is for. */
export function angleArcs(diagram: Diagram, em: number): { strokes: Stroke[]; angles: MarkedAngle[] } {
  const equal = diagram.marks
    .map((mark) => (mark.kind === 'equal' ? mark.parts.filter((part) => part.kind === 'angle') : []))
    .filter((angles) => angles.length > 0);
  const shown = shownAngles(diagram, equal.flat());
  // Where single arcs only show angles, it takes two to say that angles are equal.
  const fewest = shown.length > 0 ? 2 : 1;
  const all = [
    ...shown.map((angle) => ({ angle, count: 1 })),
    ...equal.flatMap((angles, index) => angles.map((angle) => ({ angle, count: fewest + index }))),
  ].sort((a, b) => a.angle.sweep - b.angle.sweep);

  const angles: MarkedAngle[] = [];
  const strokes = all.flatMap(({ angle, count }) => {
    // Several arcs lie on both sides of where a single one would.
    const inset = ((count - 1) / 2) * ARC.spacing * em;
    const least = Math.max(ARC.innermost * em, radiusFor(angle, angles, diagram, em, inset));
    const radii = Array.from({ length: count }, (_, index) => least + index * ARC.spacing * em);
    angles.push({ angle, radius: radii.at(-1) as number });
    return radii.map((radius): Stroke => ({ path: pathOf({ ...angle, center: angle.vertex, radius }), role: 'mark' }));
  });
  return { strokes, angles };
}

/** Whether each arc is long enough to see, and stays at its own end of its sides. */
export function arcsFit(angles: readonly MarkedAngle[], diagram: Diagram, em: number): boolean {
  return angles.every(
    ({ angle, radius }) =>
      radius * angle.sweep >= ARC.shortest * em && radius < MOST_OF_ARM.any * shorterArm(diagram, angle),
  );
}

/** The angles with a text that need an arc, and those that ask for one where it says nothing false. */
function shownAngles(diagram: Diagram, marked: readonly AnglePart[]): AnglePart[] {
  const texts = diagram.texts.filter(
    (text): text is Text & { part: AnglePart } =>
      text.part.kind === 'angle' && !marked.some((angle) => isSamePart(angle, text.part)),
  );
  const needed = texts.filter(({ part }) => part.sweep > Math.PI - SAME_BEARING || innerRays(diagram, part).length > 0);
  const wanted = texts.filter((text) => text.hasArc || needed.includes(text));
  const isNumber = ({ value }: Text): boolean => value.kind === 'number';
  const isMisleading = wanted.some((a) =>
    wanted.some(
      (b) => a !== b && a.role === 'degrees' && !isNumber(a) && Math.abs(a.part.sweep - b.part.sweep) < LOOKS_EQUAL,
    ),
  );
  return (isMisleading ? needed : wanted).map(({ part }) => part);
}

function radiusFor(
  angle: AnglePart,
  drawn: readonly MarkedAngle[],
  diagram: Diagram,
  em: number,
  inset: number,
): number {
  const { vertex, sweep } = angle;
  const isHere = (other: Part): other is AnglePart =>
    other.kind === 'angle' && distance(other.vertex, vertex) < ON_STROKE;

  const usual = innerRays(diagram, angle).length > 0 ? ARC.divided : ARC.radius;
  const own = Math.min(
    em * Math.min(ARC.most, Math.max(usual, ARC.length / sweep)),
    MOST_OF_ARM.first * shorterArm(diagram, angle),
  );
  // The arc of a whole angle passes outside the texts of its parts.
  const holdsText = diagram.texts.some(
    ({ part }) => isHere(part) && part.sweep < sweep - SAME_BEARING && isWithin(angle, middleBearing(part)),
  );
  const touching = drawn.filter(
    ({ angle: other }) =>
      isHere(other) &&
      turnBetween(middleBearing(other), middleBearing(angle)) < (other.sweep + sweep) / 2 + SAME_BEARING,
  );
  const beyond = Math.max(0, ...touching.map(({ radius }) => radius + ARC.stagger * em));
  return Math.max(own - inset, beyond) + (holdsText ? ARC.nested * em : 0);
}
