import { Merge, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { decimal } from '../../core/common/numbers.ts';
import { REGION_LITERALS } from '../../core/editing/region-edits.ts';
import { suggestLiterals } from '../../core/editing/suggestions.ts';
import type { Keypoint } from '../../core/problem/formalization.ts';
import type { ToolName } from '../../core/tools/tools.ts';
import { FIELDS } from '../editor/fields.ts';
import { rename, selectByName, setCoordinate } from '../editor/figure-actions.ts';
import { takeSuggestion } from '../editor/literals/actions.ts';
import { mathOf, pointingAt } from '../editor/literals/shown-literal.ts';
import { useEditor, workingOf } from '../state/editor.ts';
import { Button } from '../widgets/Buttons.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { CommitField } from '../widgets/CommitField.tsx';

const HINTS: Record<ToolName, string> = {
  select: 'Click a keypoint, and with Shift more of them, to be offered the literals that fit.',
  point: 'Click to add a keypoint. It snaps to intersections and lines, unless you hold Alt.',
  line: 'Click the two ends, or drag from one to the other.',
  circle: 'Click the centre, then a place on the circle. A centre can have several circles.',
  arc: 'Click the centre, the start and the end. The arc runs clockwise.',
  region: 'Click the faces of the region, or press their numbers. Lines, circles and arcs bound the faces.',
  shift: 'Drag, or use the arrow keys, until the keypoints sit on the image.',
};

export function SelectionBar(): ReactNode {
  const { points, stroke, faces } = useEditor((state) => state.selection);
  const tool = useEditor((state) => state.tool);
  const only = useEditor((state) =>
    points.length === 1 ? workingOf(state).points.find((point) => point.name === points[0]) : undefined,
  );
  return (
    <footer className="selection-bar">
      <div className="row">
        <CommitField
          id={FIELDS.selection}
          label="Selected keypoints"
          placeholder="Select by name: ABC"
          value={points.join(' ')}
          onCommit={selectByName}
        />
        {only && <PointFields point={only} />}
        {tool === 'region' &&
          Object.entries(REGION_LITERALS).map(([kind, label]) => (
            <CommandButton key={kind} name={`region-${kind}`} disabled={!faces?.length}>
              {label}
            </CommandButton>
          ))}
        {points.length > 1 && (
          <CommandButton name="merge" icon={Merge}>
            Merge into {points[0]}
          </CommandButton>
        )}
        {(points.length > 0 || stroke) && (
          <CommandButton name="delete" icon={Trash2}>
            Delete
          </CommandButton>
        )}
      </div>
      {tool === 'select' && points.length > 0 ? <Suggestions points={points} /> : <p className="hint">{HINTS[tool]}</p>}
    </footer>
  );
}

function PointFields({ point }: { point: Keypoint }): ReactNode {
  return (
    <>
      <span className="muted">Name</span>
      <CommitField
        id={FIELDS.name}
        className="short"
        label="Keypoint name"
        value={point.name}
        onCommit={(name) => rename(point.name, name)}
      />
      <span className="muted">x</span>
      <CommitField
        id={FIELDS.x}
        className="short"
        label="x"
        value={decimal(point.x)}
        onCommit={(text) => setCoordinate(point, 'x', text)}
      />
      <span className="muted">y</span>
      <CommitField
        className="short"
        label="y"
        value={decimal(point.y)}
        onCommit={(text) => setCoordinate(point, 'y', text)}
      />
    </>
  );
}

function Suggestions({ points }: { points: string[] }): ReactNode {
  return (
    <fieldset className="chips suggestions" aria-label="Literals that fit">
      {suggestLiterals(useEditor(workingOf), points).map(({ text }, index) => (
        <Button key={text} title={text} onClick={() => takeSuggestion(index)} {...pointingAt([text])}>
          {index < 9 && <kbd>{index + 1}</kbd>}
          {mathOf(text)}
        </Button>
      ))}
    </fieldset>
  );
}
