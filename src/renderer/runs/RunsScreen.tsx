import { useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeRun } from '../../core/model/ablations.ts';
import { percent } from '../../core/text/numbers.ts';
import type { DatasetOverview } from '../../engine/catalog/datasets.ts';
import { CommandButton } from '../shell/CommandButton.tsx';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { Empty } from '../widgets/Empty.tsx';
import { Failure } from '../widgets/Failure.tsx';
import { OutcomeBar } from './OutcomeBar.tsx';
import { RunView } from './RunView.tsx';

export function RunsScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const { data, error } = useQuery({ queryKey: ['runs'], queryFn: () => api.runs.list.query() });
  const chosen = useNavigation((state) => state.run);
  if (!data) return <Failure error={error} />;
  const runs = data.filter((run) => run.config.dataset === dataset.name);
  const shown = runs.find(({ id }) => id === chosen) ?? runs[0];
  const start = (
    <CommandButton name="solve" icon={Play} className="primary">
      Solve a split
    </CommandButton>
  );
  if (!shown) {
    return (
      <Empty title={`${dataset.name} has no runs yet`}>
        <p>
          A run solves every problem of a split. Where a proved answer differs from the key, a label is likely wrong.
        </p>
        {start}
      </Empty>
    );
  }
  return (
    <div className="runs">
      <aside aria-label="Runs">
        {start}
        <ul>
          {runs.map((run) => (
            <li key={run.id}>
              <button
                type="button"
                className="run-row"
                aria-current={run === shown}
                onClick={() => useNavigation.setState({ run: run.id })}
              >
                <span className="row">
                  <strong className="grow">Run {run.id}</strong>
                  {run.status !== 'done' && <span className="badge note">{run.status}</span>}
                  <span className="figure">{percent(run.accuracy)}</span>
                </span>
                <span className="muted">{describeRun(run.config)}</span>
                <OutcomeBar counts={run.counts} total={run.total} />
              </button>
            </li>
          ))}
        </ul>
      </aside>
      <RunView key={shown.id} run={shown} others={runs.filter((run) => run !== shown)} />
    </div>
  );
}
