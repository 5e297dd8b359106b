import {
  deletePoints,
  deleteStroke,
  mergePoints,
  movePoints,
  nextPointName,
  placePoint,
  renamePoint,
  shiftAll,
} from '../../core/editing/figure-edits.ts';
import type { Position } from '../../core/geometry/plane.ts';
import { describeCollapsed } from '../../core/language/collapse.ts';
import { splitPointNames } from '../../core/language/names.ts';
import type { Keypoint } from '../../core/problem/formalization.ts';
import { literalTexts } from '../../core/problem/formalization.ts';
import { CONSTRUCTIONS, type StrokeTool } from '../../core/tools/draw-tool.ts';
import { SHIFT_LABEL } from '../../core/tools/shift-tool.ts';
import type { ToolName } from '../../core/tools/tools.ts';
import { edit, select, useEditor, working } from '../state/editor.ts';
import { notify } from '../state/overlays.ts';
import { activeView } from './diagram/view.ts';

const STROKE_NOUNS = { lines: 'line', circles: 'circle', arcs: 'arc' };

function selectedPoints(): Keypoint[] {
  return useEditor
    .getState()
    .selection.points.flatMap((name) => working().points.find((point) => point.name === name) ?? []);
}

/** With just enough keypoints selected, draws through them at once. */
export function takeTool(tool: ToolName): void {
  const construction: StrokeTool | undefined =
    tool === 'line' || tool === 'circle' || tool === 'arc' ? CONSTRUCTIONS[tool] : undefined;
  const picked = selectedPoints();
  if (construction?.picks !== picked.length) useEditor.setState({ tool });
  else edit(construction.label(picked.map((point) => point.name)), (figure) => construction.build(figure, picked));
}

export function nudge(by: Position): void {
  const { tool, selection } = useEditor.getState();
  const label = tool === 'shift' ? SHIFT_LABEL : `Move ${selection.points.join(', ')}`;
  edit(label, (figure) => (tool === 'shift' ? shiftAll(figure, by) : movePoints(figure, selection.points, by)), label);
}

export function setCoordinate(point: Keypoint, axis: 'x' | 'y', text: string): void {
  const value = text === '' ? Number.NaN : Number(text.replace(',', '.'));
  edit(`Move ${point.name}`, (figure) => placePoint(figure, point.name, { ...point, [axis]: value }));
}

export function addPointInView(name = nextPointName(working())): void {
  const at = activeView()?.center() ?? { x: 0, y: 0 };
  if (edit(`Add ${name}`, (figure) => placePoint(figure, name, at))) select([name]);
}

export function rename(from: string, to: string): void {
  if (edit(`Rename ${from} to ${to}`, (figure) => renamePoint(figure, from, to))) select([to]);
}

export function mergeSelected(): void {
  const [kept, ...dropped] = useEditor.getState().selection.points;
  if (kept === undefined || dropped.length === 0)
    notify('Select the keypoint to keep, then with Shift those to merge into it.');
  else {
    const before = literalTexts(working());
    edit(`Merge ${dropped.join(', ')} into ${kept}`, (figure) =>
      dropped.reduce((merged, name) => mergePoints(merged, name, kept), figure),
    );
    const collapsed = describeCollapsed(before, literalTexts(working()));
    if (collapsed) notify(collapsed);
  }
}

export function deleteSelected(): void {
  const { points, stroke } = useEditor.getState().selection;
  if (stroke) edit(`Delete ${STROKE_NOUNS[stroke.kind]}`, (figure) => deleteStroke(figure, stroke));
  else edit(`Delete ${points.join(', ')}`, (figure) => deletePoints(figure, points));
}

export function cycleSelection(steps: number): void {
  const names = working()
    .points.map((point) => point.name)
    .sort();
  const index = names.indexOf(useEditor.getState().selection.points.at(-1) ?? '');
  const next = names.at((index < 0 && steps < 0 ? steps : index + steps) % names.length);
  if (next !== undefined) select([next]);
}

/** `ABC`, `abc` or `A B point_26`. */
export function selectByName(text: string): void {
  const names = working().points.map((point) => point.name);
  const read = (word: string): string[] | undefined =>
    [word, word.toUpperCase()]
      .map((spelling) => splitPointNames(spelling, names) ?? [])
      .find((split) => split.length > 0 && split.every((name) => names.includes(name)));
  const words = text.split(/[\s,]+/).filter(Boolean);
  const unknown = words.find((word) => !read(word));
  if (unknown) notify(`"${unknown}" does not name keypoints of this diagram.`);
  else select([...new Set(words.flatMap((word) => read(word) ?? []))]);
}
