import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { count, percent } from '../../../core/common/numbers.ts';
import { mean } from '../../../core/grading/statistics.ts';
import { ARMS, describeRefused, type FinalReport } from '../../../core/runs/evolution/final-report.ts';
import { poolOf } from '../../../core/runs/evolution/step.ts';
import type { Run } from '../../../engine/runs/results.ts';
import { api } from '../../state/api.ts';
import { openDialog } from '../../state/overlays.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { Statistic } from '../../widgets/Display.tsx';
import { IntervalBar } from '../../widgets/IntervalBar.tsx';
import { Failure } from '../../widgets/Messages.tsx';
import { Lineage } from './Lineage.tsx';
import { ScoreChart } from './ScoreChart.tsx';
import { StepView } from './StepView.tsx';

export function EvolutionView({ run }: { run: Extract<Run, { kind: 'evolve' }> }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['run', run.id, run.status],
    refetchInterval: run.status === 'running' && 1000,
    queryFn: () => api.evolution.read.query(run.id),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const [chosen, setChosen] = useState<number>();
  if (!data) return <Failure error={error} />;
  const { steps, best, result, testUses } = data;
  const { config, usage } = run;
  const scoreOf = (iteration: number | null): string => {
    const scores = steps[iteration ?? -1]?.validation;
    return percent(scores ? mean(scores) : null);
  };
  const current = steps[chosen ?? best ?? 0];
  return (
    <>
      <div className="statistics">
        <Statistic
          name="Best on validation"
          value={scoreOf(best)}
          detail={
            best === null ? run.message : `policy ${best}, chosen on ${count(config.validation.length, 'problem')}`
          }
        />
        <Statistic name="Initial policy" value={scoreOf(0)} />
        <Statistic
          name="Iterations"
          value={`${run.done} of ${run.total}`}
          detail={
            result?.stoppedBy ? `ended by the budget in ${result.stoppedBy}` : `${poolOf(steps).length} in the pool`
          }
        />
        <Statistic
          name="Calls"
          value={String(usage.calls)}
          detail={`${count(usage.promptTokens + usage.completionTokens, 'token')}; ${usage.cached} more from the cache`}
        />
        <span className="spacer" />
        {result && (
          <Button
            className="primary"
            onClick={() => openDialog({ name: 'start', command: 'evaluate', winnerOf: run.id })}
          >
            Evaluate the winner…
          </Button>
        )}
      </div>
      {result?.report && <TestReport report={result.report} uses={testUses} />}
      {result?.refused?.length ? <p className="remark flush warning">{describeRefused(result.refused)}</p> : null}
      {result && !result.report && (
        <p className="hint">
          The best policy was picked for its validation score, which therefore flatters it. Evaluate it on other
          problems to tell a gain from noise.
        </p>
      )}
      {config.warnings.length > 0 && <p className="remark flush">{config.warnings.join(' ')}</p>}
      {current && (
        <>
          <ScoreChart steps={steps} iterations={config.iterations} current={current.iteration} />
          <div className="evolution">
            <div>
              <h3>Lineage, with validation scores</h3>
              <Lineage steps={steps} best={best} current={current.iteration} onChoose={setChosen} />
            </div>
            <StepView
              key={current.iteration}
              run={run.id}
              step={current}
              parent={steps[current.parent ?? -1]}
              initial={steps[0]}
            />
          </div>
        </>
      )}
    </>
  );
}

function TestReport({ report, uses }: { report: FinalReport; uses: number }): ReactNode {
  return (
    <section className="test-report" aria-label="Final report">
      <table className="breakdown">
        <thead>
          <tr>
            <th colSpan={2}>{`On ${count(report.problems, 'test problem')}, used ${count(uses, 'time')} so far`}</th>
          </tr>
        </thead>
        <tbody>
          {report.arms.map(({ arm, score, interval }) => (
            <tr key={arm}>
              <th scope="row">{ARMS[arm]}</th>
              <td>
                <IntervalBar value={score} interval={interval} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="column">
        {report.gains.toReversed().map(({ over, verdict, better, worse, p }) => (
          <p key={over}>
            <b>{verdict}</b>{' '}
            <span className="muted">{`Better on ${better}, worse on ${worse}; p = ${p.toPrecision(2)}.`}</span>
          </p>
        ))}
      </div>
    </section>
  );
}
