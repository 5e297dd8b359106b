import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { OUTCOMES, type Outcome } from '../../core/grading/outcome.ts';
import { describeRun } from '../../core/model/ablations.ts';
import { SOURCE, WORKING } from '../../core/model/formalization.ts';
import { count, decimal, duration, percent } from '../../core/text/numbers.ts';
import type { Run, RunRow } from '../../engine/runs/results.ts';
import { api, refresh } from '../state/api.ts';
import { showProblems } from '../state/navigation.ts';
import { notifyError } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { JobProgress } from '../transfer/JobProgress.tsx';
import { Failure } from '../widgets/Failure.tsx';
import { Statistic } from '../widgets/Statistic.tsx';
import { VirtualList } from '../widgets/VirtualList.tsx';
import { Breakdown } from './Breakdown.tsx';
import { RunComparison } from './RunComparison.tsx';

const ALL = 'All problems';
/** The likeliest label errors first. */
const SUSPECTS: Outcome[] = ['wrong', 'inconsistent', 'invalid', 'failed', 'timeout', 'unsolved'];
const ROW_HEIGHT = 30;

export function RunView({ run, others }: { run: Run; others: Run[] }): ReactNode {
  const isRunning = run.status === 'running';
  const { data: report, error } = useQuery({
    queryKey: ['run', run.id, run.status],
    queryFn: () => api.runs.report.query(run.id),
    refetchInterval: isRunning && 1500,
    placeholderData: keepPreviousData,
  });
  const { dataset, forms } = run.config;
  const rows = report?.rows ?? [];
  const outcomes = OUTCOMES.filter((outcome, index) => index < 2 || run.counts[outcome] > 0);
  const suspects = SUSPECTS.flatMap((outcome) => rows.filter((row) => row.outcome === outcome));

  const open = (label: string, listed: RunRow[], key?: number): void => {
    const isPrediction = forms !== WORKING && forms !== SOURCE;
    usePreferences.setState(isPrediction ? { panel: 'similarity', reference: forms } : { panel: 'proof' });
    showProblems(
      dataset,
      `Run ${run.id}: ${label}`,
      listed.map((row) => row.key),
      key,
    );
  };
  const openCategory = (field: 'goals' | 'shapes') => (name: string, outcome?: Outcome) =>
    open(
      [name, outcome].filter(Boolean).join(', '),
      rows.filter((row) => (name === ALL || row[field].includes(name)) && (!outcome || row.outcome === outcome)),
    );

  return (
    <section className="run" aria-label={`Run ${run.id}`}>
      <header className="row">
        <h2>Run {run.id}</h2>
        <span className="muted grow">{`${describeRun(run.config)} · ${new Date(run.createdAt).toLocaleString()}`}</span>
        {isRunning && <JobProgress job={run} />}
        {!isRunning && (run.done < run.total || run.counts.failed > 0) && (
          <button
            type="button"
            className="primary"
            onClick={() => api.runs.resume.mutate(run.id).then(() => refresh('runs'), notifyError)}
          >
            Resume: {count(run.total - run.done + run.counts.failed, 'problem')} left
          </button>
        )}
      </header>
      <Failure error={error ?? (run.status === 'failed' && run.message)} />
      <div className="statistics">
        <Statistic
          name="Right"
          value={percent(run.accuracy)}
          detail={run.accuracy === null ? 'nothing graded' : `95% interval ${run.interval.map(percent).join(' to ')}`}
        />
        <Statistic
          name="Problems"
          value={run.done.toLocaleString('en-US')}
          detail={run.done < run.total ? `of ${run.total}: incomplete` : `${run.counts.right} right`}
        />
        <Statistic name="Median time" value={duration(report?.medianMs ?? null)} detail="a problem" />
        <Statistic name="Median proof" value={decimal(report?.medianSteps ?? null)} detail="steps" />
      </div>
      {others.length > 0 && <RunComparison run={run} others={others} />}
      {report && run.done > 0 && (
        <div className="breakdowns">
          <Breakdown
            title="By goal"
            categories={[{ name: ALL, total: report.done, counts: report.counts }, ...report.byGoal]}
            outcomes={outcomes}
            onOpen={openCategory('goals')}
          />
          <Breakdown title="By shape" categories={report.byShape} outcomes={outcomes} onOpen={openCategory('shapes')} />
        </div>
      )}
      {suspects.length > 0 && (
        <div className="suspects" style={{ height: (Math.min(suspects.length, 16) + 1) * ROW_HEIGHT + 4 }}>
          <div className="table-head suspect">
            <span>To look at</span>
            <span>Outcome</span>
            <span>Proved</span>
            <span>Key</span>
            <span>Message</span>
          </div>
          <VirtualList label="To look at" count={suspects.length} rowHeight={ROW_HEIGHT}>
            {(index) => (
              <SuspectRow row={suspects[index] as RunRow} onOpen={(key) => open('to look at', suspects, key)} />
            )}
          </VirtualList>
        </div>
      )}
    </section>
  );
}

function SuspectRow({ row, onOpen }: { row: RunRow; onOpen(key: number): void }): ReactNode {
  return (
    <button type="button" className="item table-row suspect" onClick={() => onOpen(row.key)}>
      <strong className="clipped">{row.id}</strong>
      <span className={`outcome ${row.outcome}`}>{row.outcome}</span>
      <span className="figure clipped">{decimal(row.value)}</span>
      <span className="figure clipped">{decimal(row.gold)}</span>
      <span className="muted clipped" title={row.message}>
        {row.message}
      </span>
    </button>
  );
}
