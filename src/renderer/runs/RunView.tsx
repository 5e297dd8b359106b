import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { count } from '../../core/common/numbers.ts';
import { OUTCOMES, type Outcome } from '../../core/grading/outcome.ts';
import { ALL_PROBLEMS } from '../../core/runs/experiments.ts';
import { callsModels } from '../../core/runs/options.ts';
import type { CategoryField, RowGroup } from '../../engine/runs/report.ts';
import type { Run } from '../../engine/runs/results.ts';
import { api } from '../state/api.ts';
import { openDialog } from '../state/overlays.ts';
import { Statistic } from '../widgets/Display.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Breakdown, Causes } from './Breakdown.tsx';
import { ByProofs } from './ByProofs.tsx';
import { ExportButtons } from './ExportButtons.tsx';
import { openInEditor } from './open-in-editor.ts';
import { Regrade, useIsRegrading } from './Regrade.tsx';
import { Results } from './Results.tsx';
import { RunComparison } from './RunComparison.tsx';

/** What most deserves a look comes first. */
const ORDER: Outcome[] = [
  'failed',
  'wrong',
  'inconsistent',
  'invalid',
  'unanswered',
  'truncated',
  'blank',
  'timeout',
  'unsolved',
  'ungraded',
  'right',
];
const REFRESH_MS = 1500;
/** A report reads every row, so a large run's is asked for less often: the delay grows with each such number of rows. */
const ROWS_A_DELAY = 10_000;

function keysOf(groups: RowGroup[]): number[] {
  return ORDER.flatMap((outcome) =>
    groups.flatMap((group) => (group.outcome === outcome ? group.keys : [])).sort((a, b) => a - b),
  );
}

export function RunView({ run, others }: { run: Run; others: Run[] }): ReactNode {
  const { data: report, error } = useQuery({
    queryKey: ['run', run.id, run.status],
    queryFn: ({ signal }) => api.runs.report.query(run.id, { signal }),
    refetchInterval: run.status === 'running' && REFRESH_MS * (1 + Math.floor(run.done / ROWS_A_DELAY)),
    placeholderData: keepPreviousData,
  });
  const isRegrading = useIsRegrading(run.experiment);
  const groups = report?.groups;
  const isAlone = others.every(({ experiment }) => experiment !== run.experiment);
  const keys = useMemo(() => keysOf(groups ?? []), [groups]);
  const outcomes = OUTCOMES.filter((outcome, index) => index < 2 || run.counts[outcome] > 0);

  const inspect = (listed: number[], first: number): void => openDialog({ name: 'inspect', run, keys: listed, first });
  const openCategory = (field: CategoryField) => (name: string, outcome?: Outcome) => {
    const listed = keysOf(
      (groups ?? []).filter(
        (group) => (name === ALL_PROBLEMS || group[field].includes(name)) && (!outcome || group.outcome === outcome),
      ),
    );
    // A solver's miss is mended in the editor; a model's is understood from its reply.
    if (callsModels(run.kind)) inspect(listed, 0);
    else openInEditor(run, [name, outcome].filter(Boolean).join(', '), listed);
  };

  return (
    <>
      <Failure error={error} />

      {!report && !error && <p className="muted">Reading {count(run.done, 'result')}…</p>}
      <div className="statistics" aria-busy={isRegrading}>
        {report?.figures.map((figure) => (
          <Statistic key={figure.name} {...figure} />
        ))}
      </div>
      <div className="row wrapping">
        {others.length > 0 && <RunComparison run={run} others={others} />}
        <span className="spacer" />
        {report?.lacksProofs && run.status !== 'running' && <ByProofs run={run.id} />}
        {isAlone && <Regrade experiment={run.experiment} runs={[run]} />}
        <ExportButtons label="Export" runs={[run.id]} />
      </div>
      {report && keys.length > 0 && (
        <div className="column" aria-busy={isRegrading}>
          {report.note && <p className="hint">{report.note}</p>}
          <div className="breakdowns">
            {report.breakdowns.map(({ by, field, categories }) => (
              <Breakdown
                key={by}
                title={`By ${by}`}
                categories={categories}
                outcomes={outcomes}
                onOpen={openCategory(field)}
              />
            ))}
            {report.causes.length > 0 && <Causes causes={report.causes} onOpen={(listed) => inspect(listed, 0)} />}
          </div>
          <Results run={run.id} keys={keys} onOpen={(index) => inspect(keys, index)} />
        </div>
      )}
    </>
  );
}
