import { PROOF_FORMATS, type ProofFormat } from '../../core/narration/export.ts';
import { SIMILARITY_MODES } from '../../core/similarity/similarity.ts';
import { NOTHING_SELECTED } from '../../core/tools/tool.ts';
import type { ToolName } from '../../core/tools/tools.ts';
import { activeView } from '../editor/diagram/view.ts';
import { focusField } from '../editor/fields.ts';
import {
  addPointInView,
  cycleSelection,
  deleteSelected,
  mergeSelected,
  nudge,
  takeTool,
} from '../editor/figure-actions.ts';
import { closeGap, stepGap } from '../editor/gaps.ts';
import {
  editLiterals,
  fixLiteral,
  moveLiteral,
  takeSuggestion,
  toggleFace,
  writePickedRegion,
} from '../editor/literals/actions.ts';
import { exportProof } from '../editor/proof/export.ts';
import { stepProblem } from '../state/catalog.ts';
import type { Command } from '../state/commands.ts';
import { type CommandEntry, commandGroup } from '../state/commands.ts';
import { currentComparison } from '../state/comparison.ts';
import { stepHistory, useEditor } from '../state/editor.ts';
import { notify, openDialog } from '../state/overlays.ts';
import { PANELS, panelsOf, shownPanel, usePreferences } from '../state/preferences.ts';

const ZOOM_STEP = Math.SQRT2;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const TOOLS: [ToolName, string, string][] = [
  ['select', 'Select and move', 'V'],
  ['point', 'Add keypoints', 'P'],
  ['line', 'Draw a line', 'L'],
  ['circle', 'Draw a circle', 'C'],
  ['arc', 'Draw an arc', 'A'],
  ['region', 'Pick the faces of a region', 'Shift+V'],
  ['shift', 'Move all keypoints at once', 'G'],
];

const onProblem = (name: Command['group'], entries: CommandEntry[]): Command[] =>
  commandGroup({ group: name, onProblem: true }, entries);

function following<Item>(items: readonly Item[], current: Item): Item {
  return items[(items.indexOf(current) + 1) % items.length] as Item;
}

function toggle(preference: 'overlay' | 'readings' | 'toScale'): void {
  usePreferences.setState((state) => ({ [preference]: !state[preference] }));
}

/** With nothing to move, up and down go through the problems. */
function pressArrow(key = ''): void {
  const [x = 0, y = 0] = ARROWS[key.replace('Shift+', '')] ?? [];
  const pixels = key.startsWith('Shift') ? 10 : 1;
  const { tool, selection } = useEditor.getState();
  if (tool === 'shift' || selection.points.length > 0) nudge({ x: x * pixels, y: y * pixels });
  else if (y !== 0) stepProblem(y);
}

/** Each press of Escape leaves one thing: first the field, then the gesture, then the tool and the selection. */
function backOut(): void {
  const focused = document.activeElement as HTMLElement;
  if (focused.isContentEditable || focused.matches('input, select')) focused.blur();
  else if (!activeView()?.cancelGesture()) useEditor.setState({ tool: 'select', selection: NOTHING_SELECTED });
}

function onOnePoint(field: 'name' | 'x'): void {
  if (!focusField(field)) notify('Select one keypoint first.');
}

export const ANNOTATE_COMMANDS: Command[] = [
  ...onProblem('Problems', [
    ['next', 'Next problem', ['J', 'Alt+ArrowDown'], () => stepProblem(1)],
    ['previous', 'Previous problem', ['K', 'Alt+ArrowUp'], () => stepProblem(-1)],
    ['search', 'Search the problems', ['/'], () => focusField('search')],
    ['undo', 'Undo', ['Mod+Z'], () => stepHistory('undo')],
    ['redo', 'Redo', ['Mod+Shift+Z', 'Mod+Y'], () => stepHistory('redo')],
    ['back-out', 'Leave a field, cancel, deselect', ['Escape'], backOut, { keysOnly: true }],
  ]),
  ...onProblem('Diagram', [
    ...TOOLS.map(([tool, title, key]): CommandEntry => [`tool-${tool}`, title, [key], () => takeTool(tool)]),
    ['fit', 'Fit to the window', ['F'], () => activeView()?.fit()],
    ['zoom-in', 'Zoom in', ['+', '='], () => activeView()?.zoomBy(ZOOM_STEP)],
    ['zoom-out', 'Zoom out', ['-'], () => activeView()?.zoomBy(1 / ZOOM_STEP)],
    ['panel-detect', 'Detect in this diagram', ['Shift+D'], () => usePreferences.setState({ panel: 'detect' })],
    ['overlay', 'Overlay the compared formalization', ['O'], () => toggle('overlay')],
    ['bare', 'Show the bare image', ['H'], () => useEditor.setState((state) => ({ bareImage: !state.bareImage }))],
  ]),
  ...onProblem('Keypoints', [
    ['select-by-name', 'Select keypoints by name', ['S'], () => focusField('selection')],
    ['next-point', 'Select the next keypoint', [']'], () => cycleSelection(1)],
    ['previous-point', 'Select the previous keypoint', ['['], () => cycleSelection(-1)],
    [
      'nudge',
      'Nudge by 1 px, with Shift by 10',
      Object.keys(ARROWS).flatMap((key) => [key, `Shift+${key}`]),
      pressArrow,
      { keysOnly: true, keysLabel: 'Arrows' },
    ],
    ['position', 'Type the position', ['X'], () => onOnePoint('x')],
    ['new-point', 'New keypoint in the middle of the view', ['N'], () => addPointInView()],
    ['rename', 'Rename the keypoint', ['R', 'F2'], () => onOnePoint('name')],
    ['merge', 'Merge into the first selected', ['M'], mergeSelected],
    ['delete', 'Delete the selection', ['Delete', 'Backspace'], deleteSelected],
  ]),
  ...onProblem('Literals', [
    ['edit-diagram', "Edit the diagram's literals", ['E'], () => editLiterals('diagram')],
    ['edit-text', "Edit the question's literals", ['Q'], () => editLiterals('text')],
    [
      'suggestion',
      'Add an offered literal, or pick a face',
      [...'123456789'],
      (key) => (useEditor.getState().tool === 'region' ? toggleFace : takeSuggestion)(Number(key) - 1),
      { keysOnly: true, keysLabel: '1 to 9' },
    ],
    ['region-area', 'Ask for the area of the picked faces', ['Shift+Enter'], () => writePickedRegion('area')],
    ['region-perimeter', 'Ask for the perimeter of the picked faces', [], () => writePickedRegion('perimeter')],
    ['region-given', 'Give the area of the picked faces', [], () => writePickedRegion('given')],
    ['fix', 'Apply the offered fix', ['Mod+.', 'F4'], fixLiteral],
    ['close-gap', 'Apply the edit that closes the gap', ['.', 'F8'], closeGap],
    ['next-gap', 'Next gap', [',', 'F9'], () => stepGap(1)],
    ['move-literal', 'Move between question and diagram', ['F6'], moveLiteral],
    ['propose', 'Formalize this problem…', ['Shift+F'], () => openDialog({ name: 'propose' })],
    ['readings', 'Show literals as mathematics too', [], () => toggle('readings')],
  ]),
  ...onProblem('Proof and similarity', [
    [
      'next-panel',
      'Next panel',
      ['T'],
      () => usePreferences.setState((state) => ({ panel: following(panelsOf(state), shownPanel(state)) })),
    ],
    ...PANELS.filter((panel) => panel !== 'detect').map(
      (panel): CommandEntry => [`panel-${panel}`, `Show the ${panel}`, [], () => usePreferences.setState({ panel })],
    ),
    [
      'enter-panel',
      'Move the focus into the panel',
      ['W'],
      () => document.querySelector<HTMLElement>('.panel li button:enabled')?.focus(),
    ],
    [
      'mode',
      'Next similarity mode',
      ['Shift+J'],
      () => usePreferences.setState({ mode: following(SIMILARITY_MODES, currentComparison()?.mode ?? null) }),
    ],
    ['to-scale', 'Draw the figure to scale', ['B'], () => toggle('toScale')],
    ['graph', 'Show the proof as a graph', ['Shift+G'], () => openDialog({ name: 'graph' })],
    ...(Object.keys(PROOF_FORMATS) as ProofFormat[]).map(
      (format): CommandEntry => [
        `proof-${format}`,
        `Export the proof as ${PROOF_FORMATS[format].label}`,
        [],
        () => exportProof(format),
      ],
    ),
  ]),
];
