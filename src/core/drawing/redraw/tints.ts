import { leastBy } from '../../common/lists.ts';
import type { Renaming } from '../../language/rename.ts';
import type { Keypoint } from '../../problem/formalization.ts';
import { type Face, facesOf, holds } from '../../regions/faces.ts';
import type { Colour, Tint } from '../../regions/shapes.ts';
import { type Figure, FULL_TURN, type TintedFace } from '../diagram.ts';

/** An edge of a face: the names of its ends, where they have any, and the sense in which it bends. */
type Side = [from: string, to: string, bend: number];

/** A tinted face by its edges, so that it can be found again after the points have moved. */
export interface NamedTint {
  sides: Side[];
  colour: Colour;
}

/** A face is the same one if it shares more than this part of its edges. */
const LEAST_LIKENESS = 0.6;

export function namedTints(figure: Figure, tints: readonly Tint[]): NamedTint[] {
  return (tints.length > 0 ? facesIn(figure) : []).flatMap((face) => {
    const tint = tints.find((each) => holds(face, each));
    return tint ? { sides: sidesOfFace(face), colour: tint.colour } : [];
  });
}

/** Undefined if the figure lacks one of the faces. */
export function tintsIn(
  figure: Figure,
  tints: readonly NamedTint[],
  { renaming, isMirrored }: { renaming: Renaming; isMirrored: boolean },
): TintedFace[] | undefined {
  const faces = tints.length > 0 ? facesIn(figure) : [];
  const named = (name: string): string => renaming.get(name) ?? name;
  const found = tints.flatMap(({ sides, colour }) => {
    // Edges run clockwise round their face, so a mirror reverses them.
    const wanted = sides.map(([from, to, bend]) => `${(isMirrored ? [to, from] : [from, to]).map(named)},${bend}`);
    const likeness = (face: Face): number => {
      const own = sidesOfFace(face).map(String);
      return wanted.filter((side) => own.includes(side)).length / Math.max(own.length, wanted.length);
    };
    const face = leastBy(faces, (each) => -likeness(each));
    if (!face || likeness(face) <= LEAST_LIKENESS) return [];
    faces.splice(faces.indexOf(face), 1);
    return { borders: face.borders, colour };
  });
  return found.length === tints.length ? found : undefined;
}

function sidesOfFace({ edges }: Face): Side[] {
  return edges.map(({ from, to, arc }) => [from.name ?? '', to.name ?? '', Math.sign(arc?.turn ?? 0)]);
}

function facesIn({ points, lines, arcs }: Figure): Face[] {
  const asKeypoint = (place: { x: number; y: number }): Keypoint => ({ name: '', ...place });
  const rings = arcs.map((arc, index) => ({ ...arc, center: arc.center as Keypoint, index }));
  return facesOf({
    points: new Map(points.map((point) => [point.name, point])),
    lines: lines.map(({ from, to }, index) => ({ kind: 'lines', index, from: asKeypoint(from), to: asKeypoint(to) })),
    circles: rings.flatMap(({ sweep, start: _, ...ring }) =>
      sweep < FULL_TURN ? [] : { ...ring, kind: 'circles' as const },
    ),
    arcs: rings.flatMap((arc) => (arc.sweep < FULL_TURN ? { ...arc, kind: 'arcs' as const } : [])),
  });
}
