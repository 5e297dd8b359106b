import type { ReactNode } from 'react';
import { count, decimal } from '../../core/common/numbers.ts';
import type { StrokeId } from '../../core/geometry/drawing.ts';
import { pointsIn } from '../../core/language/rename.ts';
import { unplacedNames } from '../../core/problem/formalization.ts';
import { addPointInView } from '../editor/figure-actions.ts';
import { pointingAt } from '../editor/literals/shown-literal.ts';
import { select, useEditor, workingOf } from '../state/editor.ts';
import { Button, ItemButton } from '../widgets/Buttons.tsx';

export function KeypointsPanel(): ReactNode {
  const figure = useEditor(workingOf);
  const selection = useEditor((state) => state.selection);
  const mentions = figure.literals.map(({ text }) => pointsIn(text));
  const usesOf = (name: string): string => count(mentions.filter((names) => names.includes(name)).length, 'literal');
  const strokes: (StrokeId & { name: string })[] = [
    ...figure.lines.map((ends, index) => ({ kind: 'lines', index, name: ends.join('') }) as const),
    ...figure.circles.map(({ center }, index) => ({ kind: 'circles', index, name: `⊙${center}` }) as const),
    ...figure.arcs.map(({ from, to }, index) => ({ kind: 'arcs', index, name: `arc ${from}${to}` }) as const),
  ];
  return (
    <>
      <ul className="keypoints" aria-label="Keypoints">
        {unplacedNames(figure).map((name) => (
          <li key={name}>
            <ItemButton onClick={() => addPointInView(name)}>
              <strong>{name}</strong>
              <span className="warning grow">has no position: place it</span>
              <span className="muted">{usesOf(name)}</span>
            </ItemButton>
          </li>
        ))}
        {figure.points
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map(({ name, x, y }) => (
            <li key={name}>
              <ItemButton
                aria-pressed={selection.points.includes(name)}
                onClick={({ shiftKey }) => select([...new Set([...(shiftKey ? selection.points : []), name])])}
                {...pointingAt([], [name])}
              >
                <strong>{name}</strong>
                <span className="figure grow">{`${x.toFixed(1)}, ${y.toFixed(1)}`}</span>
                <span className="muted">{usesOf(name)}</span>
              </ItemButton>
            </li>
          ))}
      </ul>
      <fieldset className="chips strokes" aria-label="Lines, circles and arcs">
        {strokes.map(({ kind, index, name }) => (
          <Button
            key={`${kind} ${index}`}
            aria-pressed={selection.stroke?.kind === kind && selection.stroke.index === index}
            onClick={() => useEditor.setState({ selection: { points: [], stroke: { kind, index } } })}
          >
            {name}
          </Button>
        ))}
      </fieldset>
      {figure.points.length === 0 && <p className="panel-note">No keypoints yet. Press P and click on the diagram.</p>}
      {figure.offset.some(Boolean) && (
        <p className="panel-note">
          Offset from the source's coordinates:{' '}
          {figure.offset.map((pixels) => decimal(Math.round(pixels * 10) / 10)).join(', ')} px.
        </p>
      )}
    </>
  );
}
