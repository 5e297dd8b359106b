import type { ReactNode } from 'react';
import { REVIEW_STATES, stateName } from '../../core/problem/review.ts';
import type { Progress } from '../../engine/review/overview.ts';
import { showFiltered } from '../state/review.ts';
import { CountCell, TableHead } from '../widgets/Table.tsx';
import { StateIcon } from './ReviewBar.tsx';

export function ProgressTable({ by, rows }: { by: 'split' | 'assignee'; rows: Progress[] }): ReactNode {
  return (
    <table className="breakdown" aria-label={`Progress by ${by}`}>
      <TableHead heads={[by === 'split' ? 'Split' : 'Assigned to', 'Checked']}>
        {REVIEW_STATES.map((state) => (
          <th key={state}>
            <StateIcon state={state} /> {state}
          </th>
        ))}
      </TableHead>
      <tbody>
        {rows.map(({ name, problems, states }) => (
          <tr key={name}>
            <th>{name}</th>
            <td className="bar-cell">
              <span className="outcome-bar" aria-hidden="true">
                {REVIEW_STATES.slice(1).map((state) => (
                  <span key={state} className={state} style={{ width: `${(100 * states[state]) / problems}%` }} />
                ))}
              </span>
            </td>
            {REVIEW_STATES.map((state) => (
              <CountCell
                key={state}
                amount={states[state]}
                label={`${name}: ${states[state]} ${stateName(state)}`}
                onOpen={() => showFiltered({ [by]: name, review: [state], order: 'queue' })}
              />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
