import type { ReactNode } from 'react';
import type { Outcome } from '../../core/grading/outcome.ts';
import type { Category } from '../../engine/runs/results.ts';
import { OutcomeBar } from './OutcomeBar.tsx';

interface Props {
  title: string;
  categories: Category[];
  outcomes: Outcome[];
  onOpen(category: string, outcome?: Outcome): void;
}

/** Every count opens its problems. */
export function Breakdown({ title, categories, outcomes, onOpen }: Props): ReactNode {
  const cell = (name: string, amount: number, outcome?: Outcome): ReactNode => (
    <td key={outcome ?? 'all'}>
      <button
        type="button"
        className="link"
        disabled={amount === 0}
        aria-label={`${name}: ${amount} ${outcome ?? 'in all'}`}
        onClick={() => onOpen(name, outcome)}
      >
        {amount || '·'}
      </button>
    </td>
  );
  return (
    <table className="breakdown">
      <thead>
        <tr>
          <th colSpan={2}>{title}</th>
          <th>all</th>
          {outcomes.map((outcome) => (
            <th key={outcome}>
              <span className={`outcome ${outcome}`}>{outcome}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {categories.map(({ name, total, counts }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td className="bar-cell">
              <OutcomeBar counts={counts} total={total} />
            </td>
            {cell(name, total)}
            {outcomes.map((outcome) => cell(name, counts[outcome], outcome))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
