import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { COMMAND_NAMES, RUN_COMMANDS } from '../../core/runs/options.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { Run } from '../../engine/runs/results.ts';
import { api, useRoute } from '../state/api.ts';
import { showRun, useNavigation } from '../state/navigation.ts';
import { LinkButton } from '../widgets/Buttons.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { Empty, Failure } from '../widgets/Messages.tsx';
import { EvolutionView } from './evolution/EvolutionView.tsx';
import { ExperimentList } from './experiments/ExperimentList.tsx';
import { ExperimentPage } from './experiments/ExperimentPage.tsx';
import { ExperimentTools } from './experiments/ExperimentTools.tsx';
import { ReportTable } from './experiments/ReportTable.tsx';
import { RunHeader } from './RunHeader.tsx';
import { RunView } from './RunView.tsx';

export function RunsScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const { data, error } = useQuery({ queryKey: ['runs'], queryFn: () => api.experiments.list.query() });
  const chosen = useNavigation((state) => state.run);
  const wantsWhole = useNavigation((state) => state.showsExperiment);
  if (!data) return <Failure error={error} />;
  const experiments = data.filter(({ datasets }) => datasets.includes(dataset.name));
  const experiment = experiments.find(({ runs }) => runs.some(({ id }) => id === chosen)) ?? experiments[0];
  const asked = experiment?.runs.find(({ id }) => id === chosen);
  const run = asked ?? experiment?.runs[0];
  const isWhole =
    (asked ? wantsWhole : null) ?? Boolean(experiment && (experiment.runs.length > 1 || experiment.paper));
  const others = experiments
    .flatMap(({ runs }) => runs)
    .filter((each) => each !== run && each.hasRows && each.config.dataset === run?.config.dataset);
  return (
    <div className="runs">
      <aside aria-label="Runs">
        <div className="starters">
          {COMMAND_NAMES.map((name) => (
            <CommandButton key={name} name={name}>
              {`${RUN_COMMANDS[name].label}…`}
            </CommandButton>
          ))}
        </div>
        <CommandButton name="import-replies" className="link">
          Import replies made elsewhere…
        </CommandButton>
        <ExperimentList experiments={experiments} current={experiment} run={isWhole ? undefined : run} />
      </aside>
      {!experiment || !run ? (
        <Empty title={`${dataset.name} has no runs yet`}>
          <p>Begin by solving a split. Where a proved answer differs from the key, a label is likely wrong.</p>
          <CommandButton name="solve" className="primary">
            Solve a split
          </CommandButton>
        </Empty>
      ) : isWhole ? (
        <ExperimentPage key={experiment.id} experiment={experiment} />
      ) : (
        <section key={run.id} className="run" aria-label={`Run ${run.id}`}>
          <RunHeader run={run} />
          <div className="row">
            {experiment.runs.length === 1 && <ExperimentTools experiment={experiment} />}
            <LinkButton onClick={() => showRun(run.id, true)}>
              {experiment.runs.length > 1 ? `Back to experiment ${experiment.id}` : 'Tables and charts'}
            </LinkButton>
          </div>
          {run.kind === 'evolve' ? <EvolutionView run={run} /> : <RunView run={run} others={others} />}
          <RunProvenance run={run} />
        </section>
      )}
    </div>
  );
}

function RunProvenance({ run: { id, status, served } }: { run: Run }): ReactNode {
  const { data } = useRoute(['run', 'provenance', status, served], api.runs.provenance, id, {
    placeholderData: keepPreviousData,
  });
  return data && <ReportTable table={data} />;
}
