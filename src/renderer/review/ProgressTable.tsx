import type { ReactNode } from 'react';
import { REVIEW_STATES, stateName } from '../../core/problem/review.ts';
import type { Progress } from '../../engine/review/overview.ts';
import type { Navigation } from '../state/navigation.ts';
import { showFiltered } from '../state/review.ts';
import { LinkButton } from '../widgets/Buttons.tsx';
import { StateIcon } from './ReviewBar.tsx';

export function ProgressTable({ by, rows }: { by: 'split' | 'assignee'; rows: Progress[] }): ReactNode {
  return (
    <table className="breakdown" aria-label={`Progress by ${by}`}>
      <thead>
        <tr>
          <th>{by === 'split' ? 'Split' : 'Assigned to'}</th>
          <th>Checked</th>
          {REVIEW_STATES.map((state) => (
            <th key={state}>
              <StateIcon state={state} /> {state}
            </th>
          ))}
        </tr>
      </thead>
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
                of={name}
                what={stateName(state)}
                filter={{ [by]: name, review: [state], order: 'queue' }}
              />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface CountProps {
  amount: number;
  of: string;
  what: string;
  filter: Navigation['filter'];
}

/** Opens the problems that it counts. */
export function CountCell({ amount, of, what, filter }: CountProps): ReactNode {
  return (
    <td>
      <LinkButton aria-label={`${of}: ${amount} ${what}`} disabled={amount === 0} onClick={() => showFiltered(filter)}>
        {amount.toLocaleString('en-US')}
      </LinkButton>
    </td>
  );
}
