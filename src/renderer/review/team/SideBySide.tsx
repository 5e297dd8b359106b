import { type ReactNode, useId, useState } from 'react';
import { merge, type Picks, pickConflicts, SIDES, type Side, type Versions } from '../../../core/problem/merge.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { TableHead } from '../../widgets/Table.tsx';

interface Props {
  versions: Versions;
  theirAuthor: string;
  onSettle(picks: Picks): void;
}

/** What two people did to one part. What only one of them changed is picked already; a conflict must be picked. */
export function SideBySide({ versions, theirAuthor, onSettle }: Props): ReactNode {
  const [picks, setPicks] = useState<Picks>({});
  const group = useId();
  const { differences, open } = merge(versions, picks);
  const heads: Record<Side, string> = { ours: 'Mine', theirs: `Theirs (${theirAuthor})` };
  return (
    <div className="versions">
      <div className="scroller">
        <table aria-label="Differences">
          <TableHead heads={['Before', heads.ours, heads.theirs]} />
          <tbody>
            {differences.map((difference) => {
              const { item, base, changedBy } = difference;
              return (
                <tr key={item}>
                  <td>
                    {changedBy === null && <span className="badge error">conflict</span>} <ItemText text={base} />
                  </td>
                  {SIDES.map((side) => (
                    <td key={side}>
                      <label className="row">
                        <input
                          type="radio"
                          name={group + item}
                          aria-label={`${heads[side]}: ${difference[side] ?? 'none'}`}
                          checked={side === (picks[item] ?? changedBy)}
                          onChange={() => setPicks({ ...picks, [item]: side })}
                        />
                        <ItemText text={difference[side]} />
                      </label>
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <footer className="row">
        <span className="hint grow">
          What only one of you changed stays as picked. Both versions stay in the history.
        </span>
        {differences.some(({ changedBy }) => changedBy === null) &&
          SIDES.map((side) => (
            <Button
              key={side}
              title="In the rows that conflict"
              onClick={() => onSettle({ ...picks, ...pickConflicts(differences, side) })}
            >
              {side === 'ours' ? 'Keep mine' : 'Take theirs'}
            </Button>
          ))}
        <Button className="primary" disabled={open > 0} onClick={() => onSettle(picks)}>
          Merge as picked
        </Button>
      </footer>
    </div>
  );
}

function ItemText({ text }: { text: string | null }): ReactNode {
  return text === null ? <span className="muted">none</span> : <code>{text}</code>;
}
