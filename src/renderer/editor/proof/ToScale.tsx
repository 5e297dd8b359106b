import type { ReactNode } from 'react';
import { decimal } from '../../../core/common/numbers.ts';
import { boundsOf, boxAround, cornersOfBox } from '../../../core/geometry/boxes.ts';
import type { FigureParts } from '../../../core/language/figure-parts.ts';
import { noParts } from '../../../core/language/figure-parts.ts';
import { partsOfLiteral } from '../../../core/language/parts.ts';
import type { Formalization, Keypoint } from '../../../core/problem/formalization.ts';
import { literalTexts } from '../../../core/problem/formalization.ts';
import type { FigureToScale } from '../../../core/solver/verdict.ts';
import { useEditor } from '../../state/editor.ts';
import { useVerdict } from '../../state/verdict.ts';

const MARGIN = 0.1;

/** The figure that the literals describe, beside the drawing. A mistyped number shows as another shape. */
export function ToScale(): ReactNode {
  const result = useVerdict((state) => state.result);
  const isStale = useVerdict((state) => state.isStale);
  const pointedAt = useEditor((state) => state.pointedAt);
  const literal = useEditor((state) => state.literal);
  if (!result) return null;
  const { verdict, solved } = result;
  const lit = pointedAt ?? (literal === null ? noParts() : partsOfLiteral(literal, literalTexts(solved)));
  return (
    <aside className="to-scale" aria-label="To scale" aria-busy={isStale}>
      {verdict.figures.map((figure, index) => (
        <figure key={figure.value ?? 0}>
          <FigureView figure={figure} frame={frameOf(verdict.figures)} formalization={solved} lit={lit} />
          <figcaption>
            {index === 0 ? 'To scale' : 'Also meets the literals'}
            {verdict.figures.length > 1 && <strong>{` ${decimal(figure.value)}`}</strong>}
          </figcaption>
        </figure>
      ))}
      {verdict.figures.length === 0 && <p>No figure meets these literals.</p>}
    </aside>
  );
}

type Ring = Keypoint & { radius: number };

function ringsOf({ points, circles }: FigureToScale): Ring[] {
  return circles.flatMap(({ center, radius }) =>
    points.filter(({ name }) => name === center).map((point) => ({ ...point, radius })),
  );
}

/** One frame holds both figures, so that equal lengths are drawn equal. */
function frameOf(figures: FigureToScale[]): { viewBox: string; size: number } {
  const rings = figures.flatMap(ringsOf).flatMap((ring) => cornersOfBox(boxAround(ring, ring.radius)));
  const { left, top, right, bottom } = boundsOf([...figures.flatMap(({ points }) => points), ...rings]);
  const [width, height] = [right - left, bottom - top];
  const size = Math.max(width, height, 1);
  const margin = MARGIN * size;
  return { viewBox: [left - margin, top - margin, width + 2 * margin, height + 2 * margin].join(' '), size };
}

function FigureView({
  figure,
  frame: { viewBox, size },
  formalization,
  lit,
}: {
  figure: FigureToScale;
  frame: ReturnType<typeof frameOf>;
  formalization: Formalization;
  lit: FigureParts;
}): ReactNode {
  const { points } = figure;
  const places = new Map(points.map((point) => [point.name, point]));
  const path = (groups: readonly (readonly string[])[], close = ''): string =>
    groups
      .filter((names) => names.every((name) => places.has(name)))
      .map((names) => `M${names.map((name) => `${places.get(name)?.x} ${places.get(name)?.y}`).join('L')}${close}`)
      .join('');
  // Without drawn lines, the segments that the literals name give the figure its shape.
  const named =
    formalization.lines.length > 0 ? [] : literalTexts(formalization).map((text) => partsOfLiteral(text, []));
  const strokes =
    path([...formalization.lines, ...named.flatMap(({ segments, angles }) => [...segments, ...angles])]) +
    path(
      named.flatMap(({ polygons }) => polygons),
      'Z',
    );
  const arcs = lit.arcs.flat();
  if (points.length === 0) return null;
  return (
    <svg viewBox={viewBox} role="img" aria-label="The figure to scale">
      <path className="lit" d={path([...lit.segments, ...lit.angles]) + path(lit.polygons, 'Z')} />
      {ringsOf(figure).map(({ name, x, y, radius }) => (
        <circle
          key={`${name} ${radius}`}
          className={lit.circles.includes(name) ? 'lit' : undefined}
          cx={x}
          cy={y}
          r={radius}
        />
      ))}
      <path d={strokes} />
      {points.map(({ name, x, y }) => (
        <g key={name}>
          <circle
            className="point"
            cx={x}
            cy={y}
            r={size / (lit.points.includes(name) || arcs.includes(name) ? 40 : 90)}
          />
          <text x={x + size / 50} y={y - size / 50} fontSize={size / 15}>
            {name}
          </text>
        </g>
      ))}
    </svg>
  );
}
