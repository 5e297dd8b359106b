import type { ReactNode } from 'react';
import { WORKING } from '../../core/problem/formalization.ts';
import { ABLATION_NAMES, ABLATIONS } from '../../core/solver/ablations.ts';
import { DEFAULT_TIMEOUT_MS } from '../../core/solver/verdict.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { SolveConfig } from '../../engine/runs/solve-run.ts';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { Choose, ChooseSplit } from '../widgets/Choose.tsx';
import { CheckList, NumberField, useForm } from '../widgets/Fields.tsx';
import { RunForm } from './RunForm.tsx';

export function SolveDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [request, change, bind] = useForm<SolveConfig>({
    dataset: dataset.name,
    split: useNavigation.getState().filter.split,
    forms: WORKING,
    without: [],
  });
  const { timeoutMs, without } = request;
  return (
    <RunForm
      title={`Solve ${dataset.name}`}
      verb="Solve"
      request={request}
      start={(config) => api.runs.solve.mutate(config)}
    >
      <div className="triples">
        <ChooseSplit showLabel dataset={dataset} {...bind('split')} />
        <Choose showLabel label="Formalizations" options={dataset.formalizations} {...bind('forms')} />
        <NumberField
          label="Seconds for one problem, at most"
          otherwise={DEFAULT_TIMEOUT_MS / 1000}
          value={timeoutMs && timeoutMs / 1000}
          onChange={(seconds) => change({ timeoutMs: seconds && seconds * 1000 })}
        />
      </div>
      <CheckList
        label="Ablations"
        options={ABLATION_NAMES}
        chosen={without}
        nameOf={(name) => `Without ${ABLATIONS[name].label}`}
        onChange={(chosen) => change({ without: chosen })}
      />
    </RunForm>
  );
}
