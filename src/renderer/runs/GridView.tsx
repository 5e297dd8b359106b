import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { IntervalBar } from '../widgets/IntervalBar.tsx';
import { ExportButtons } from './ExportButtons.tsx';

/** The runs that were started together, as one table. */
export function GridView({ runs, current }: { runs: number[]; current: number }): ReactNode {
  const { data: grid } = useQuery({
    queryKey: ['runs', 'grid', runs],
    queryFn: () => api.runs.grid.query(runs),
    placeholderData: keepPreviousData,
  });
  if (!grid) return null;
  return (
    <div className="grid-view">
      <table className="breakdown" aria-label="Grid">
        <thead>
          <tr>
            <th>The whole grid</th>
            {grid.columns.map((given) => (
              <th key={given}>given {given}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {grid.rows.map(({ answerer, mode, runs: cells }) => (
            <tr key={answerer + mode}>
              <th scope="row">{`${answerer}, ${mode}`}</th>
              {cells.map((run, column) => (
                <td key={grid.columns[column]}>
                  {run && (
                    <button
                      type="button"
                      className="item"
                      aria-pressed={run.id === current}
                      onClick={() => useNavigation.setState({ run: run.id })}
                    >
                      <IntervalBar value={run.accuracy} interval={run.interval} />
                      {!run.complete && <small>incomplete</small>}
                    </button>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <ExportButtons label="Export the grid" runs={runs} />
    </div>
  );
}
