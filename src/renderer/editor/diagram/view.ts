import { type Drawing, drawingOf } from '../../../core/geometry/drawing.ts';
import type { Position } from '../../../core/geometry/plane.ts';
import { noParts } from '../../../core/language/figure-parts.ts';
import { partsOfLiteral } from '../../../core/language/parts.ts';
import { withNames } from '../../../core/overlay/names.ts';
import {
  drawDetected,
  drawGaps,
  drawHighlight,
  drawRegion,
  drawSelection,
  drawSource,
} from '../../../core/overlay/scene.ts';
import { literalTexts } from '../../../core/problem/formalization.ts';
import { facesOf, middleOf } from '../../../core/regions/faces.ts';
import { facesUnder } from '../../../core/regions/read.ts';
import type { Pointer, Preview, Tool, ToolHost } from '../../../core/tools/tool.ts';
import { createTool } from '../../../core/tools/tools.ts';
import { type Size, toImage, toScreen, type Viewport, zoomed } from '../../../core/tools/viewport.ts';
import { asFormalization } from '../../../core/vision/reading.ts';
import { printedOn, restedOn, supportOf, unseenOn, useAccount } from '../../state/account.ts';
import { currentComparison } from '../../state/comparison.ts';
import { type Editor, edit, useEditor, working } from '../../state/editor.ts';
import { usePreferences } from '../../state/preferences.ts';
import { detectedPoints, useShownReading } from '../../state/reading.ts';
import { figureScene, wholeView } from './figure-scene.ts';
import { Layer } from './layer.ts';

const REACH_PX = 11;
const ZOOM_PER_WHEEL_PX = 0.0018;

let active: DiagramView | undefined;

export function activeView(): DiagramView | undefined {
  return active;
}

/** Shows the open problem and hands the pointer to the current tool. It keeps nothing but the viewport. */
export class DiagramView {
  readonly #host: HTMLElement;
  readonly #onZoom: (zoom: number) => void;
  /** Typing changes only the marks, so the picture under them is not painted again. */
  readonly #figure: Layer;
  readonly #marks: Layer;
  readonly #cleanUps: (() => void)[];
  readonly #toolHost: ToolHost = {
    figure: working,
    detected() {
      const { open } = useEditor.getState();
      return open ? detectedPoints(open.problem) : [];
    },
    selection: () => useEditor.getState().selection,
    select: (selection) => useEditor.setState({ selection }),
    preview: (preview) => {
      this.#preview = preview;
      this.#repaint();
    },
    commit: (figure, label) => edit(label, () => figure),
  };
  #tool: Tool = createTool(useEditor.getState().tool, this.#toolHost);
  #preview: Preview = {};
  #size: Size = { width: 0, height: 0 };
  #viewport: Viewport = { x: 0, y: 0, zoom: 1 };
  #isFitted = true;
  #panningFrom: Position | undefined;
  #frame = 0;

  constructor(host: HTMLElement, onZoom: (zoom: number) => void) {
    this.#host = host;
    this.#onZoom = onZoom;
    this.#figure = new Layer(host);
    this.#marks = new Layer(host);
    const resizing = new ResizeObserver(() => this.#resize());
    resizing.observe(host);
    this.#cleanUps = [
      () => resizing.disconnect(),
      useEditor.subscribe((state, before) => this.#follow(state, before)),
      usePreferences.subscribe(() => this.#repaint()),
      useShownReading.subscribe(() => this.#repaint()),
      useAccount.subscribe(() => this.#repaint()),
      this.#listen(),
    ];
    active = this;
  }

  dispose(): void {
    for (const cleanUp of this.#cleanUps) cleanUp();
    cancelAnimationFrame(this.#frame);
    this.#figure.dispose();
    this.#marks.dispose();
    active = undefined;
  }

  fit(): void {
    const { open } = useEditor.getState();
    if (open) this.#look(wholeView(open, this.#size));
    this.#isFitted = true;
  }

  /** Zooms about the selected keypoint, or else about the middle of the view. */
  zoomBy(factor: number): void {
    const selected = working().points.find(({ name }) => name === useEditor.getState().selection.points[0]);
    this.#look(zoomed(this.#viewport, factor, toScreen(this.#viewport, selected ?? this.center())));
  }

  center(): Position {
    return toImage(this.#viewport, { x: this.#size.width / 2, y: this.#size.height / 2 });
  }

  /** Returns false if no gesture was under way. */
  cancelGesture(): boolean {
    const wasBusy = this.#preview.figure !== undefined;
    this.#tool = createTool(useEditor.getState().tool, this.#toolHost);
    this.#toolHost.preview({});
    return wasBusy;
  }

  #follow({ open, tool, upcoming }: Editor, before: Editor): void {
    if (upcoming && upcoming !== before.upcoming) {
      this.#figure.prepare(figureScene(upcoming, wholeView(upcoming, this.#size), drawingOf(upcoming.formalization)));
    }
    const isOtherProblem = open?.problem.key !== before.open?.problem.key;
    if (isOtherProblem || tool !== before.tool || open?.formalization !== before.open?.formalization)
      this.cancelGesture();
    if (isOtherProblem) {
      this.fit();
      // Painting at once uses the time that would be spent waiting for the next frame.
      this.#paint();
    } else this.#repaint();
  }

  #listen(): () => void {
    const listening = new AbortController();
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ): void => this.#host.addEventListener(type, handle, { signal: listening.signal, passive: false });
    on('pointerdown', (event) => {
      // A field that is being typed in must commit before the selection changes under it.
      (document.activeElement as HTMLElement | null)?.blur();
      // This starts the detection, so that the points to snap to are known when the drag ends.
      this.#toolHost.detected?.();
      this.#host.setPointerCapture(event.pointerId);
      if (event.button !== 0 || !this.#tool.down(this.#pointer(event))) this.#panningFrom = this.#onScreen(event);
    });
    on('pointermove', (event) => {
      const [from, to] = [this.#panningFrom, this.#onScreen(event)];
      if (!from) return this.#tool.move(this.#pointer(event));
      this.#panningFrom = to;
      this.#look({ ...this.#viewport, x: this.#viewport.x + to.x - from.x, y: this.#viewport.y + to.y - from.y });
    });
    on('pointerup', (event) => {
      if (!this.#panningFrom) this.#tool.up(this.#pointer(event));
      this.#panningFrom = undefined;
    });
    on('pointercancel', () => {
      this.#panningFrom = undefined;
      this.cancelGesture();
    });
    on('contextmenu', (event) => event.preventDefault());
    on('wheel', (event) => {
      event.preventDefault();
      this.#look(zoomed(this.#viewport, Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PX), this.#onScreen(event)));
    });
    return () => listening.abort();
  }

  #onScreen({ clientX, clientY }: MouseEvent): Position {
    const { left, top } = this.#host.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #pointer(event: PointerEvent): Pointer {
    const at = toImage(this.#viewport, this.#onScreen(event));
    return { ...at, reach: REACH_PX / this.#viewport.zoom, extend: event.shiftKey, free: event.altKey };
  }

  #look(viewport: Viewport): void {
    this.#viewport = viewport;
    this.#isFitted = false;
    this.#host.dataset.viewport = JSON.stringify(viewport);
    this.#onZoom(viewport.zoom);
    this.#repaint();
  }

  #resize(): void {
    this.#size = { width: this.#host.clientWidth, height: this.#host.clientHeight };
    this.#figure.resize(this.#size);
    this.#marks.resize(this.#size);
    if (this.#isFitted) this.fit();
    this.#paint();
  }

  #repaint(): void {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  #paint(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { open, selection, pointedAt, bareImage, tool } = useEditor.getState();
    if (!open) return;
    const literal = restedOn(useEditor.getState());
    const printed = printedOn(open);
    const figure = this.#preview.figure ?? open.formalization;
    const drawing = drawingOf(figure);
    const compared = usePreferences.getState().overlay ? currentComparison()?.placed : undefined;
    const viewport = this.#viewport;
    this.#figure.show(
      bareImage
        ? figureScene(open, viewport)
        : figureScene({ ...open, printed }, viewport, drawing, compared && drawingOf(compared)),
    );
    const lit = pointedAt ?? (literal === null ? noParts() : partsOfLiteral(literal, literalTexts(figure)));
    const { snappedTo } = this.#preview;
    const { reading } = useShownReading.getState();
    const faces = tool === 'region' ? facesOf(drawing) : [];
    const region =
      tool === 'region'
        ? faces.filter((_, index) => selection.faces?.includes(index))
        : facesUnder(pointedAt ? '' : (literal ?? ''), drawing);
    const account = useAccount.getState();
    const gaps = bareImage ? [] : account.gaps;
    const source = (pointedAt ? undefined : supportOf(literal))?.boxes ?? [];
    const unseen = bareImage ? [] : unseenOn(open).points.map(({ name }) => name);
    const hasMarks =
      gaps.length + source.length + unseen.length > 0 ||
      faces.length > 0 ||
      reading ||
      selection.points.length > 0 ||
      selection.stroke ||
      snappedTo ||
      Object.values(lit).some((list) => list.length > 0);
    this.#marks.show({
      viewport,
      content: hasMarks && [
        drawing,
        lit,
        selection,
        snappedTo,
        reading,
        faces.length,
        region.map(middleOf),
        gaps,
        account.current,
        source,
        unseen,
        printed,
      ],
      draw(pen) {
        drawRegion(pen, region, faces);
        drawHighlight(pen, drawing, { ...noParts(), points: unseen }, 'added');
        drawGaps(pen, drawing, gaps, literalTexts(account.result?.figure ?? figure), gaps[account.current]);
        drawSource(pen, source);
        if (reading) {
          const points = new Map(
            reading.points.flatMap((point) => (drawing.points.has(point.name) ? [] : [[point.name, point]])),
          );
          const around = { zoom: viewport.zoom, printed };
          drawDetected(
            pen,
            reading,
            withNames({ ...drawing, points }, { ...around, beside: withNames(drawing, around) }),
          );
        }
        // What is only proposed lights up too.
        drawHighlight(
          pen,
          reading ? together(drawing, drawingOf(asFormalization(reading))) : drawing,
          region.length > 0 ? { ...lit, polygons: [] } : lit,
        );
        drawSelection(pen, drawing, selection, snappedTo);
      },
    });
    this.#host.dataset.painted = String(open.problem.key);
    this.#host.dataset.sources = String(source.length);
    this.#host.dataset.faces = String(region.length);
    this.#host.dataset.lit = [...new Set(lit.points)].sort().join(' ');
  }
}

function together(ours: Drawing, detected: Drawing): Drawing {
  return {
    ...ours,
    points: new Map([...detected.points, ...ours.points]),
    circles: [...ours.circles, ...detected.circles],
  };
}
