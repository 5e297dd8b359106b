import type { ReactNode } from 'react';
import { percent } from '../../core/common/numbers.ts';
import { type Outcome, outcomeName } from '../../core/grading/outcome.ts';
import type { Category, RunReport } from '../../engine/runs/report.ts';
import { IntervalBar } from '../widgets/IntervalBar.tsx';
import { CountCell, TableHead } from '../widgets/Table.tsx';

interface Props {
  title: string;
  categories: Category[];
  outcomes: Outcome[];
  onOpen(category: string, outcome?: Outcome): void;
}

/** Every count opens its problems. */
export function Breakdown({ title, categories, outcomes, onOpen }: Props): ReactNode {
  const cell = (name: string, amount: number, outcome?: Outcome): ReactNode => (
    <CountCell
      key={outcome ?? 'all'}
      amount={amount}
      none="·"
      label={`${name}: ${amount} ${outcome ?? 'in all'}`}
      onOpen={() => onOpen(name, outcome)}
    />
  );
  return (
    <table className="breakdown">
      <TableHead heads={[title, 'accuracy, 95% interval', 'all']}>
        {outcomes.map((outcome) => (
          <th key={outcome}>
            <span className={`outcome ${outcome}`}>{outcomeName(outcome)}</span>
          </th>
        ))}
      </TableHead>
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
      <TableHead heads={['Why answers are wrong', 'share', 'answers']} />
      <tbody>
        {causes.map(({ name, keys, share }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{percent(share)}</td>
            <CountCell amount={keys.length} label={`${name}: ${keys.length}`} onOpen={() => onOpen(keys)} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
