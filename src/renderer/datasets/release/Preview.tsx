import type { ReactNode } from 'react';
import { count } from '../../../core/common/numbers.ts';
import { describeReleaseChange, type ReleaseChange } from '../../../core/release/changes.ts';
import { describeCounts, omissionsOf, remainingOf } from '../../../core/release/counts.ts';
import type { ReleasePreview } from '../../../engine/release/preview.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { TableHead } from '../../widgets/Table.tsx';

interface Props {
  preview: ReleasePreview;
  /** Absent while a job is running. */
  onAudit?(): void;
}

export function Preview({ preview: { counts, changes, moreChanged, unaudited }, onAudit }: Props): ReactNode {
  const [omissions, remaining] = [omissionsOf(counts), remainingOf(counts)];
  if (unaudited > 0) {
    return (
      <p className="row" role="status">
        <span className="grow">
          What goes into the release is known once {count(unaudited, 'problem')} have been checked.
        </span>
        {onAudit && <Button onClick={onAudit}>Check now</Button>}
      </p>
    );
  }
  return (
    <>
      <strong role="status">{describeCounts(counts)}</strong>
      <p>{`${counts.verified.toLocaleString('en-US')} of them ${counts.verified === 1 ? 'is' : 'are'} verified.`}</p>
      <div className="pairs">
        <div className="column">
          <Figures heads={['Split', 'Source', 'Release']} rows={counts.splits.map(Object.values)} />
          {omissions.length > 0 && <Figures heads={['Left out', 'Problems']} rows={omissions} />}
        </div>
        {remaining.length > 0 && <Figures heads={['Released all the same', 'Problems']} rows={remaining} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className="release-changes" aria-label="Changes against the source" tabIndex={0}>
        <ul>
          {changes.map((change) => (
            <ChangeRow key={JSON.stringify(change)} change={change} />
          ))}
        </ul>
        {changes.length === 0 && (
          <p className="hint">Nothing differs from the source. Edits and problems left out will be listed here.</p>
        )}
        {moreChanged > 0 && (
          <p className="hint">And {count(moreChanged, 'more problem')}, which changes.csv will list.</p>
        )}
      </section>
    </>
  );
}

function Figures({ heads, rows }: { heads: string[]; rows: (string | number)[][] }): ReactNode {
  return (
    <table className="release-figures" aria-label={heads[0]}>
      <TableHead heads={heads} />
      <tbody>
        {rows.map((cells) => (
          <tr key={cells[0]}>
            {heads.map((head, column) => (
              <td key={head}>{cells[column]?.toLocaleString('en-US')}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function ChangeRow({ change }: { change: ReleaseChange }): ReactNode {
  const text = describeReleaseChange(change);
  return (
    <li>
      <code>{`${change.split}/${change.id}`}</code>
      <span className="hint">{change.change}</span>
      <span>{text}</span>
    </li>
  );
}
