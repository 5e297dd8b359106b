import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { OUTCOMES, type Outcome, outcomeName } from '../../core/grading/outcome.ts';
import { GRADING_RULES, type GradingRule } from '../../core/grading/reply.ts';
import { count } from '../../core/text/numbers.ts';
import type { Run, RunRow } from '../../engine/runs/results.ts';
import { api, refresh } from '../state/api.ts';
import { notify, notifyError, openDialog } from '../state/overlays.ts';
import { Choose } from '../widgets/Choose.tsx';
import { Failure } from '../widgets/Failure.tsx';
import { Statistic } from '../widgets/Statistic.tsx';
import { VirtualList } from '../widgets/VirtualList.tsx';
import { Breakdown } from './Breakdown.tsx';
import { RULE_NAMES } from './EvaluateDialog.tsx';
import { ExportButtons } from './ExportButtons.tsx';
import { GridView } from './GridView.tsx';
import { openInEditor } from './open-in-editor.ts';
import { RunComparison } from './RunComparison.tsx';

const ALL = 'All problems';
/** What most deserves a look comes first. */
const ORDER: Outcome[] = [
  'failed',
  'wrong',
  'inconsistent',
  'invalid',
  'unanswered',
  'truncated',
  'timeout',
  'unsolved',
  'ungraded',
  'right',
];
const ROW_HEIGHT = 30;

export function RunView({ run, others }: { run: Run; others: Run[] }): ReactNode {
  const { data: report, error } = useQuery({
    queryKey: ['run', run.id, run.status],
    queryFn: () => api.runs.report.query(run.id),
    refetchInterval: run.status === 'running' && 1500,
    placeholderData: keepPreviousData,
  });
  const rows = ORDER.flatMap((outcome) => report?.rows.filter((row) => row.outcome === outcome) ?? []);
  const outcomes = OUTCOMES.filter((outcome, index) => index < 2 || run.counts[outcome] > 0);
  const gridOf = (each: Run): string | undefined => (each.kind === 'evaluate' ? each.config.grid : undefined);
  const siblings = [run, ...others]
    .filter((each) => gridOf(run) && gridOf(each) === gridOf(run))
    .map(({ id }) => id)
    .sort((a, b) => a - b);

  const inspect = (listed: RunRow[], first: number): void =>
    openDialog({ name: 'inspect', run, keys: listed.map(({ key }) => key), first });
  const openCategory = (field: 'goals' | 'shapes') => (name: string, outcome?: Outcome) => {
    const listed = rows.filter(
      (row) => (name === ALL || row[field].includes(name)) && (!outcome || row.outcome === outcome),
    );
    // A solver's miss is mended in the editor; a model's is understood from its reply.
    if (run.kind === 'solve')
      openInEditor(
        run,
        [name, outcome].filter(Boolean).join(', '),
        listed.map(({ key }) => key),
      );
    else inspect(listed, 0);
  };

  return (
    <>
      <Failure error={error} />
      {siblings.length > 0 && <GridView runs={siblings} current={run.id} />}
      <div className="statistics">
        {report?.figures.map((figure) => (
          <Statistic key={figure.name} {...figure} />
        ))}
      </div>
      <div className="row wrapping">
        {others.length > 0 && <RunComparison run={run} others={others} />}
        <span className="spacer" />
        {run.kind === 'evaluate' && run.status !== 'running' && <Regrade run={run.id} rule={run.config.method.rule} />}
        <ExportButtons label="Export" runs={[run.id]} />
      </div>
      {report && rows.length > 0 && (
        <>
          <div className="breakdowns">
            <Breakdown
              title="By goal"
              categories={[{ ...report, name: ALL, total: report.done }, ...report.byGoal]}
              outcomes={outcomes}
              onOpen={openCategory('goals')}
            />
            <Breakdown
              title="By shape"
              categories={report.byShape}
              outcomes={outcomes}
              onOpen={openCategory('shapes')}
            />
          </div>
          <div className="suspects" style={{ height: (Math.min(rows.length, 16) + 1) * ROW_HEIGHT + 4 }}>
            <div className="table-head suspect">
              <span>Problem</span>
              <span>Outcome</span>
              <span>Answer</span>
              <span>Key</span>
              <span>Message</span>
            </div>
            <VirtualList label="Results" count={rows.length} rowHeight={ROW_HEIGHT}>
              {(index) => <ResultRow row={rows[index] as RunRow} onOpen={() => inspect(rows, index)} />}
            </VirtualList>
          </div>
        </>
      )}
    </>
  );
}

function Regrade({ run, rule: used }: { run: number; rule: GradingRule }): ReactNode {
  const [rule, setRule] = useState(used);
  const regrade = async (): Promise<void> => {
    notify(
      `Graded again without new calls: ${count(await api.evaluation.regrade.mutate({ run, rule }), 'outcome')} changed.`,
    );
    refresh('runs', 'run', 'compare', 'inspect');
  };
  return (
    <>
      <Choose
        label="Grading rule"
        value={rule}
        options={GRADING_RULES}
        nameOf={(name) => RULE_NAMES[name]}
        onChange={setRule}
      />
      <button type="button" onClick={() => regrade().catch(notifyError)}>
        Grade again
      </button>
    </>
  );
}

function ResultRow({ row, onOpen }: { row: RunRow; onOpen(): void }): ReactNode {
  return (
    <button type="button" className="item table-row suspect" onClick={onOpen}>
      <strong className="clipped">{row.id}</strong>
      <span className={`outcome ${row.outcome}`}>{outcomeName(row.outcome)}</span>
      <span className="figure clipped">{row.answer ?? '–'}</span>
      <span className="figure clipped">{row.expected ?? '–'}</span>
      <span className="muted clipped" title={row.message}>
        {row.message}
      </span>
    </button>
  );
}
