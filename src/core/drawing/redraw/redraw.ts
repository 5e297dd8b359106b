import { leastBy } from '../../common/lists.ts';
import { randomStream } from '../../common/random.ts';
import { padded } from '../../geometry/boxes.ts';
import type { Renaming } from '../../language/rename.ts';
import type { Formalization, Literal } from '../../problem/formalization.ts';
import { solverInput } from '../../solver/input.ts';
import type { Text } from '../diagram.ts';
import { draw } from '../draw.ts';
import { type Layout, layOut } from '../layout.ts';
import type { Picture } from '../picture.ts';
import { printedFor } from '../printed.ts';
import { STYLES, type Style } from '../styles.ts';
import { constructOutline } from './construct.ts';
import { figureOf, movedOutline, type Outline, renamedOutline, touchesIn } from './outline.ts';
import { groupsOf } from './pieces.ts';
import { inNewPose } from './pose.ts';
import { type Rejection, rejection } from './rejection.ts';
import { zoomsFor } from './size.ts';
import type { Template } from './template.ts';
import { tintsIn } from './tints.ts';

export interface Revision {
  /** All the new literals, in the new names. */
  literals: Literal[];
  /** Those of them that the picture prints. */
  printed: readonly string[];
  /** From the original's points to the new ones. */
  renaming?: Renaming;
  /** Whether to mirror and turn the figure, and to move its free parts. */
  changesLayout: boolean;
  /** From 0, which takes any picture that can be read, to 1, which rejects narrow gaps, pointers and a tangent that was lost. */
  roominess?: number;
  /** Decides the style and the layout. */
  seed: number;
}

export interface Redrawn {
  /** Its keypoints are exact, and in the picture's pixels. */
  formalization: Formalization;
  picture: Picture;
  /** The goal, measured on the figure. */
  value: number | null;
  /** Whether the figure was mirrored or turned. The question may forbid both. */
  isMoved: boolean;
}

/** In pixels. */
const MARGIN = 20;
/** Coordinates keep so many decimals, which leaves out the last bits of floating point. */
const DECIMALS = 6;
/** Beside the costs of the labels' places: that of a strained one, and of each step by which the figure grows. */
const COSTS = { strain: 6, growth: 1.2 };
/** Up to this roominess, a label may have a strained place. */
const ROOMINESS_WITH_STRAIN = 0.7;
const STREAMS = { style: 0, shake: 1, pose: 2 };

/** Draws other literals to scale, in the arrangement of the original and with all that it prints. */
export function redraw(template: Template, revision: Revision): Redrawn | Rejection {
  const { literals, renaming = new Map(), changesLayout, seed } = revision;
  const original = renamedOutline(template.outline, renaming);
  const named = (name: string): string => renaming.get(name) ?? name;
  const labels: Formalization = {
    points: original.points,
    lines: template.formalization.lines.map(([a, b]) => [named(a), named(b)]),
    circles: template.formalization.circles.map(({ center }) => ({ center: named(center) })),
    arcs: template.formalization.arcs.map(({ center, from, to }) => ({
      center: named(center),
      from: named(from),
      to: named(to),
    })),
    literals,
    offset: [0, 0],
  };
  const { mayMirror, mayTurn } = template.freedom;
  const shakes = changesLayout && mayMirror && mayTurn;
  const constructed = constructOutline(
    original,
    solverInput(labels),
    shakes ? randomStream(seed, STREAMS.shake) : undefined,
  );
  if (!constructed) return rejection('no-figure');
  const losesTangent = touchesIn(constructed.outline).length < touchesIn(original).length;
  if (losesTangent && revision.roominess) return rejection('no-figure');
  const isOnePiece = groupsOf(original).filter(({ size }) => size > 2).length < 2;
  const freedom = { mayMirror: changesLayout && mayMirror, mayTurn: changesLayout && mayTurn && isOnePiece };
  const { outline, isMirrored, isTurned } = inNewPose(constructed.outline, freedom, randomStream(seed, STREAMS.pose));

  const styles = Object.values(STYLES);
  const style = styles[Math.floor(randomStream(seed, STREAMS.style)() * styles.length)] as Style;
  const fitted = fitLabels(outline, template, revision, style);
  if ('rejected' in fitted) return fitted;
  const { diagram, bounds } = fitted.layout;
  const tints = tintsIn(diagram, template.tints, { renaming, isMirrored });
  if (!tints && template.needsTints) return rejection('regions');
  const picture = draw({ ...fitted.layout, diagram: { ...diagram, tints: tints ?? [] } }, padded(bounds, MARGIN));
  const formalization = labelsOn(picture, fitted.outline, labels, isMirrored);
  return { formalization, picture, value: constructed.value, isMoved: isMirrored || isTurned };
}

/** At the smallest size at which all labels stand by their parts, or else at that where they stand best. */
function fitLabels(
  outline: Outline,
  template: Template,
  { printed, roominess = 0 }: Revision,
  style: Style,
): { outline: Outline; layout: Layout } | Rejection {
  const zooms = zoomsFor(outline, roominess);
  const clear: { outline: Outline; layout: Layout; cost: number }[] = [];
  for (const [step, zoom] of zooms.entries()) {
    const zoomed = movedOutline(outline, ({ x, y }) => ({ x: zoom * x, y: zoom * y }), zoom);
    const figure = figureOf(zoomed, style.em);
    const { texts, marks, unprintable } = printedFor(printed, figure);
    if (unprintable.length > 0) return rejection('unprintable');
    const layout = layOut(
      { ...figure, texts: texts.map((text) => asInOriginal(text, template)), marks, tints: [] },
      style,
    );
    const strained = layout.labels.filter(({ isStrained }) => isStrained).length;
    if (!layout.isClear || (strained > 0 && roominess > ROOMINESS_WITH_STRAIN)) continue;
    // Several pointers crowd a small figure more than a large one.
    const own = COSTS.growth * step + (COSTS.strain * strained * (zooms[0] as number)) / zoom;
    clear.push({ outline: zoomed, layout, cost: layout.labels.reduce((sum, { cost }) => sum + cost, own) });
    if (strained === 0) break;
  }
  return leastBy(clear, ({ cost }) => cost) ?? rejection(zooms.length === 0 ? 'crowded' : 'no-room');
}

function asInOriginal(text: Text, { hasArcs, hasBareLetters }: Template): Text {
  if (text.part.kind !== 'angle') return text;
  return { ...text, hasArc: hasArcs, role: hasBareLetters && text.value.kind === 'variable' ? 'name' : text.role };
}

function labelsOn(
  { left, top }: Picture,
  { points, circles }: Outline,
  labels: Formalization,
  isMirrored: boolean,
): Formalization {
  const rounded = (pixels: number): number => Number(pixels.toFixed(DECIMALS));
  return {
    ...labels,
    points: points.map(({ name, x, y }) => ({ name, x: rounded(x - left), y: rounded(y - top) })),
    circles: circles.map(({ center, radius }) => ({ center, radius: rounded(radius) })),
    arcs: labels.arcs.map((arc) => (isMirrored ? { ...arc, from: arc.to, to: arc.from } : arc)),
  };
}
