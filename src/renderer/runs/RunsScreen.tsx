import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { percent } from '../../core/common/numbers.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { Run } from '../../engine/runs/results.ts';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { Empty, Failure } from '../widgets/Messages.tsx';
import { EvolutionView } from './evolution/EvolutionView.tsx';
import { OutcomeBar } from './OutcomeBar.tsx';
import { RunHeader } from './RunHeader.tsx';
import { RunView } from './RunView.tsx';

const STARTERS = { solve: 'Solve…', formalize: 'Formalize…', evaluate: 'Evaluate…', evolve: 'Evolve…' };

export function RunsScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const { data, error } = useQuery({ queryKey: ['runs'], queryFn: () => api.runs.list.query() });
  const chosen = useNavigation((state) => state.run);
  if (!data) return <Failure error={error} />;
  const runs = data.filter((run) => run.config.dataset === dataset.name);
  const shown = runs.find(({ id }) => id === chosen) ?? runs[0];
  return (
    <div className="runs">
      <aside aria-label="Runs">
        <div className="starters">
          {Object.entries(STARTERS).map(([name, text]) => (
            <CommandButton key={name} name={name}>
              {text}
            </CommandButton>
          ))}
          <CommandButton name="import-replies" className="link">
            Import replies made elsewhere…
          </CommandButton>
        </div>
        <ul>
          {runs.map((run) => (
            <Entry key={run.id} run={run} isShown={run === shown} />
          ))}
        </ul>
      </aside>
      {shown ? (
        <section key={shown.id} className="run" aria-label={`Run ${shown.id}`}>
          <RunHeader run={shown} />
          {shown.kind === 'evolve' ? (
            <EvolutionView run={shown} />
          ) : (
            <RunView run={shown} others={runs.filter((run) => run !== shown && run.kind !== 'evolve')} />
          )}
        </section>
      ) : (
        <Empty title={`${dataset.name} has no runs yet`}>
          <p>Begin by solving a split. Where a proved answer differs from the key, a label is likely wrong.</p>
          <CommandButton name="solve" className="primary">
            Solve a split
          </CommandButton>
        </Empty>
      )}
    </div>
  );
}

function Entry({ run, isShown }: { run: Run; isShown: boolean }): ReactNode {
  return (
    <li>
      <button
        type="button"
        className="run-row"
        aria-current={isShown}
        onClick={() => useNavigation.setState({ run: run.id })}
      >
        <span className="row">
          <strong className="grow">
            {run.id} · {run.kind}
          </strong>
          {run.isStale && (
            <span className="badge note" title="Another version of the solver or the grader made it">
              stale
            </span>
          )}
          {!run.complete && <span className="badge note">{run.status === 'done' ? 'incomplete' : run.status}</span>}
          {run.kind !== 'evolve' && <span className="figure">{percent(run.accuracy)}</span>}
        </span>
        <span className="muted">{run.title}</span>
        {run.kind !== 'evolve' && <OutcomeBar counts={run.counts} total={run.total} />}
      </button>
    </li>
  );
}
