import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { gapInBrief, inWorkingOrder } from '../../core/overlay/gaps.ts';
import { tileLiterals } from '../../core/overlay/tile.ts';
import { describeReview } from '../../core/problem/review.ts';
import type { ProblemTile } from '../../engine/review/gallery.ts';
import { StandingBadge } from '../editor/StandingBadge.tsx';
import { OriginalLink } from '../variants/OriginalLink.tsx';
import { Choices } from '../widgets/Choices.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { Prose } from '../widgets/Formula.tsx';
import { useGallery } from './selection.ts';
import { TileDiagram } from './TileView.tsx';
import { useTile } from './tiles.ts';

const DIAGRAM = { width: 336, height: 270 };
const SIGNS = { unsupported: '?', removed: '−', added: '+', kept: '', drawn: '' };

/** All of the problem under the cursor, of which its tile has room for a part. */
export function Details({ keys }: { keys: number[] }): ReactNode {
  const tile = useTile(
    keys,
    useGallery((state) => state.cursor),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="tile-details" aria-label="The current problem" tabIndex={0}>
      {tile && <Contents tile={tile} />}
    </section>
  );
}

function Contents({ tile }: { tile: ProblemTile }): ReactNode {
  const { problem, review, gaps } = tile;
  return (
    <>
      <div className="row">
        <h2 className="clipped">{problem.id}</h2>
        <span className="muted grow clipped">{`${problem.split} · ${describeReview(review)}`}</span>
        <StandingBadge standing={tile.standing} gaps={gaps} />
        <CommandButton name="open-tile" icon={Pencil} />
      </div>
      <TileDiagram tile={tile} {...DIAGRAM} />
      {problem.variant && <OriginalLink problem={problem} variant={problem.variant} />}
      <p>
        <Prose text={problem.text} />
      </p>
      <Choices problem={problem} />
      {gaps !== null && gaps.length > 0 && (
        <ul className="tile-gaps" aria-label="Gaps">
          {[...new Set(inWorkingOrder(gaps).map(gapInBrief))].map((message) => (
            <li key={message}>{message}</li>
          ))}
        </ul>
      )}
      <ul className="tile-literals" aria-label="Literals">
        {tileLiterals(tile).map(({ text, math, state }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a problem may have a literal twice
          <li key={index} title={text} data-sign={SIGNS[state]}>
            <span className={state}>{math}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
