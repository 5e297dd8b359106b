import { type MouseEvent, memo, type ReactNode, useDeferredValue, useEffect, useMemo } from 'react';
import { plainText } from '../../core/language/typeset.ts';
import { tileLiterals, tileShapes } from '../../core/overlay/tile.ts';
import type { Size } from '../../core/tools/viewport.ts';
import type { ProblemTile } from '../../engine/review/gallery.ts';
import { StandingBadge } from '../editor/StandingBadge.tsx';
import { StateIcon } from '../review/ReviewBar.tsx';
import { Shapes } from '../widgets/Shapes.tsx';
import { moveTo, openInEditor, shownRevisions, toggleSelected, useGallery } from './selection.ts';
import { useTile } from './tiles.ts';

/** The height of a tile's lines of text, and the width of its frame. They agree with the style sheet. */
export const CAPTION_HEIGHT = 84;
const FRAME = 5;

interface Props extends Size {
  keys: number[];
  index: number;
  left: number;
  top: number;
}

export const tileId = (index: number): string => `tile-${index}`;

export const TileView = memo(({ keys, index, ...place }: Props): ReactNode => {
  // A new row is drawn between frames, so that it does not hold the scrolling up.
  const tile = useDeferredValue(useTile(keys, index) ?? null, null);
  const isCurrent = useGallery(({ cursor }) => cursor === index);
  const isSelected = useGallery(({ selected }) => selected.has(keys[index] as number));
  useEffect(() => void (tile && shownRevisions.set(tile.key, tile.revision)), [tile]);
  const choose = ({ shiftKey, ctrlKey, metaKey, target }: MouseEvent): void => {
    moveTo(index, shiftKey);
    if (!shiftKey && (ctrlKey || metaKey || (target as Element).matches('.tick'))) toggleSelected();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the grid has the focus, and its keys are commands
    // biome-ignore lint/a11y/useFocusableInteractive: the grid points to the current tile with aria-activedescendant
    <div
      id={tileId(index)}
      role="option"
      className={isCurrent ? 'tile current' : 'tile'}
      style={place}
      aria-selected={isSelected}
      aria-busy={!tile}
      aria-label={tile ? undefined : 'Loading'}
      aria-posinset={index + 1}
      aria-setsize={keys.length}
      onClick={choose}
      onDoubleClick={openInEditor}
    >
      {tile && (
        <Contents tile={tile} width={place.width - 2 * FRAME} height={place.height - CAPTION_HEIGHT - 2 * FRAME} />
      )}
    </div>
  );
});

const Contents = memo(({ tile, ...size }: { tile: ProblemTile } & Size): ReactNode => {
  const { problem, review } = tile;
  const literals = useMemo(() => tileLiterals(tile).filter(({ state }) => state !== 'drawn'), [tile]);
  return (
    <>
      <div className="row tile-head">
        <span className="tick" />
        <strong className="grow clipped">{problem.id}</strong>
        {review.state !== 'unchecked' && <StateIcon state={review.state} isNamed />}
        <StandingBadge standing={tile.standing} gaps={tile.gaps} />
      </div>
      <TileDiagram tile={tile} {...size} />
      <p className="muted clipped">{plainText(problem.text)}</p>
      <p className="tile-literals">
        {literals.map(({ math, state }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a problem may have a literal twice
          <span key={index} className={state}>
            {math}
          </span>
        ))}
      </p>
    </>
  );
});

export function TileDiagram({ tile, ...size }: { tile: ProblemTile } & Size): ReactNode {
  const isBare = useGallery((state) => state.isBare);
  const { image } = tile.problem;
  return (
    <svg className="tile-diagram" {...size} aria-hidden="true">
      <Shapes shapes={tileShapes(tile, size, isBare)} href={image ? `/api/images/${image.hash}` : undefined} />
    </svg>
  );
}
