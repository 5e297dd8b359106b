import { addArc, addCircle, addLine, nextPointName, placePoint } from '../editing/figure-edits.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { distance, type Position } from '../geometry/plane.ts';
import type { Formalization, Keypoint } from '../problem/formalization.ts';
import { pointAt, snap } from './snap.ts';
import type { Pointer, Tool, ToolHost } from './tool.ts';

/** Something that is drawn by picking a fixed number of places. */
export interface StrokeTool {
  picks: number;
  /** The last pick only gives a distance, so it needs no keypoint. */
  endsAnywhere?: true;
  build(figure: Formalization, picked: Keypoint[]): Formalization;
  label(names: string[]): string;
}

const nameAt = (picked: Keypoint[], index: number): string => (picked[index] as Keypoint).name;

export const CONSTRUCTIONS = {
  point: { picks: 1, build: (figure) => figure, label: ([name]) => `Add ${name}` },
  line: {
    picks: 2,
    build: (figure, picked) => addLine(figure, nameAt(picked, 0), nameAt(picked, 1)),
    label: (names) => `Draw line ${names.join('')}`,
  },
  circle: {
    picks: 2,
    endsAnywhere: true,
    build: (figure, picked) => addCircle(figure, nameAt(picked, 0), distance(...(picked as [Keypoint, Keypoint]))),
    label: ([center]) => `Draw circle ${center}`,
  },
  arc: {
    picks: 3,
    build: (figure, picked) =>
      addArc(figure, { center: nameAt(picked, 0), from: nameAt(picked, 1), to: nameAt(picked, 2) }),
    label: (names) => `Draw arc ${names.slice(1).join('')}`,
  },
} satisfies Record<string, StrokeTool>;

interface Draft {
  figure: Formalization;
  picked: Keypoint[];
  snappedTo?: Position;
}

/** Each click picks a keypoint or makes one; a drag is two clicks. Nothing is stored before the last. */
export class DrawTool implements Tool {
  readonly #host: ToolHost;
  readonly #construction: StrokeTool;
  /** Replayed on the current figure, so that an edit made in between is not overwritten. */
  #clicks: Pointer[] = [];

  constructor(host: ToolHost, construction: StrokeTool) {
    this.#host = host;
    this.#construction = construction;
  }

  down(pointer: Pointer): boolean {
    if (this.#isNewPlace(pointer)) this.#clicks.push(pointer);
    const { figure, picked } = this.#draft(this.#clicks);
    if (picked.length < this.#construction.picks) {
      this.#host.preview({ figure });
      return true;
    }
    const names = picked.map((point) => point.name);
    this.#clicks = [];
    this.#host.preview({});
    this.#host.commit(figure, this.#construction.label(names));
    this.#host.select({ points: this.#construction.picks === 1 ? names : [] });
    return true;
  }

  move(pointer: Pointer): void {
    const { figure, snappedTo } = this.#draft([...this.#clicks, pointer]);
    this.#host.preview(this.#clicks.length > 0 ? { figure, snappedTo } : { snappedTo });
  }

  up(pointer: Pointer): void {
    if (this.#clicks.length > 0 && this.#isNewPlace(pointer)) this.down(pointer);
  }

  #isNewPlace(pointer: Pointer): boolean {
    return this.#clicks.every((click) => distance(click, pointer) > pointer.reach);
  }

  #draft(clicks: Pointer[]): Draft {
    const { picks, endsAnywhere, build } = this.#construction;
    const draft: Draft = { figure: this.#host.figure(), picked: [] };
    for (const click of clicks) {
      const drawing = drawingOf(draft.figure);
      const existing = click.free && picks === 1 ? undefined : pointAt(drawing, click, click.reach);
      draft.snappedTo =
        existing ?? (click.free ? undefined : snap(drawing, click, click.reach, true, this.#host.detected?.()));
      const { x, y } = draft.snappedTo ?? click;
      const point = existing ?? { name: nextPointName(draft.figure), x, y };
      const isLast = draft.picked.push(point) === picks;
      if (!existing && !(isLast && endsAnywhere)) draft.figure = placePoint(draft.figure, point.name, point);
    }
    return draft.picked.length === picks ? { ...draft, figure: build(draft.figure, draft.picked) } : draft;
  }
}
