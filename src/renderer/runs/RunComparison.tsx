import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import { SIGNIFICANCE } from '../../core/grading/statistics.ts';
import type { Run } from '../../engine/runs/results.ts';
import { api, useRoute } from '../state/api.ts';
import { showProblems, useNavigation } from '../state/navigation.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Choose } from '../widgets/Choose.tsx';
import { Failure } from '../widgets/Messages.tsx';

export function RunComparison({ run, others }: { run: Run; others: Run[] }): ReactNode {
  const compared = useNavigation((state) => state.compared);
  const before = others.find(({ id }) => id === compared[run.id])?.id.toString();
  const setBefore = (id: string | undefined): void =>
    void useNavigation.setState({ compared: { ...compared, [run.id]: id === undefined ? undefined : Number(id) } });
  const names = new Map(others.map((other) => [String(other.id), `Run ${other.id}: ${other.title}`]));
  const { data, error } = useRoute(
    'compare',
    api.runs.compare,
    { before: Number(before), after: run.id },
    { enabled: before !== undefined },
  );
  const opener = (change: 'fixed' | 'broke'): ReactNode => {
    const keys = data?.[change].map(({ key }) => key) ?? [];
    return (
      <Button
        disabled={keys.length === 0}
        onClick={() => showProblems(run.config.dataset, `Run ${run.id} ${change}, against run ${before}`, keys)}
      >
        {keys.length} {change}
      </Button>
    );
  };
  return (
    <div className="row comparing">
      <Choose
        label="Compare with"
        value={before}
        options={[...names.keys()]}
        nameOf={(id) => names.get(id) ?? id}
        any={{ name: 'Compare with another run…', onChoose: () => setBefore(undefined) }}
        onChange={setBefore}
      />
      {data && (
        <>
          {opener('fixed')}
          {opener('broke')}
          <span className="muted">
            of {count(data.shared, 'problem')} in both; p = {data.p.toPrecision(2)} by McNemar's exact test:{' '}
            {data.p < SIGNIFICANCE ? 'more than noise' : 'within noise'}
          </span>
        </>
      )}
      <Failure error={error} />
    </div>
  );
}
