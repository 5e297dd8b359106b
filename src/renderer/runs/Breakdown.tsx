import type { ReactNode } from 'react';
import { percent } from '../../core/common/numbers.ts';
import { type Outcome, outcomeName } from '../../core/grading/outcome.ts';
import type { Category, RunReport } from '../../engine/runs/report.ts';
import { LinkButton } from '../widgets/Buttons.tsx';
import { IntervalBar } from '../widgets/IntervalBar.tsx';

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
      <LinkButton
        disabled={amount === 0}
        aria-label={`${name}: ${amount} ${outcome ?? 'in all'}`}
        onClick={() => onOpen(name, outcome)}
      >
        {amount || '·'}
      </LinkButton>
    </td>
  );
  return (
    <table className="breakdown">
      <thead>
        <tr>
          <th>{title}</th>
          <th>accuracy, 95% interval</th>
          <th>all</th>
          {outcomes.map((outcome) => (
            <th key={outcome}>
              <span className={`outcome ${outcome}`}>{outcomeName(outcome)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {categories.map(({ name, total, counts, accuracy, interval }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td className="bar-cell">
              <IntervalBar value={accuracy} interval={interval} />
            </td>
            {cell(name, total)}
            {outcomes.map((outcome) => cell(name, counts[outcome], outcome))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The shares of a run's wrong answers by cause. */
export function Causes({ causes, onOpen }: { causes: RunReport['causes']; onOpen(keys: number[]): void }): ReactNode {
  return (
    <table className="breakdown" aria-label="Why answers are wrong">
      <thead>
        <tr>
          <th>Why answers are wrong</th>
          <th>share</th>
          <th>answers</th>
        </tr>
      </thead>
      <tbody>
        {causes.map(({ name, keys, share }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{percent(share)}</td>
            <td>
              <LinkButton aria-label={`${name}: ${keys.length}`} onClick={() => onOpen(keys)}>
                {keys.length}
              </LinkButton>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
