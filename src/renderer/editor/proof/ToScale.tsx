import { type ReactNode, useMemo } from 'react';
import { decimal } from '../../../core/common/numbers.ts';
import { highlighted, picturesToScale } from '../../../core/drawing/to-scale.ts';
import { noParts } from '../../../core/language/figure-parts.ts';
import { partsOfLiteral } from '../../../core/language/parts.ts';
import { literalTexts } from '../../../core/problem/formalization.ts';
import { useEditor } from '../../state/editor.ts';
import { useVerdict } from '../../state/verdict.ts';
import { PictureView } from '../../widgets/Shapes.tsx';

/** The figure that the literals describe, beside the drawing. A mistyped number shows as another shape. */
export function ToScale(): ReactNode {
  const result = useVerdict((state) => state.result);
  const isStale = useVerdict((state) => state.isStale);
  const pointedAt = useEditor((state) => state.pointedAt);
  const literal = useEditor((state) => state.literal);
  const pictures = useMemo(() => (result ? picturesToScale(result.verdict.figures, result.solved) : []), [result]);
  if (!result) return null;
  const { verdict, solved } = result;
  const lit = pointedAt ?? (literal === null ? noParts() : partsOfLiteral(literal, literalTexts(solved)));
  return (
    <aside className="to-scale" aria-label="To scale" aria-busy={isStale}>
      {verdict.figures.map((figure, index) => (
        <figure key={figure.value ?? 0}>
          {pictures[index] && <PictureView picture={highlighted(pictures[index], lit)} label="The figure to scale" />}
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
