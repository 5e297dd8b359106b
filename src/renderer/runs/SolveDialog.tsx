import type { ReactNode } from 'react';
import { solveSchema } from '../../core/runs/options.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { useNavigation } from '../state/navigation.ts';
import { Choose, ChooseSplit } from '../widgets/Choose.tsx';
import { useOptions } from './option-fields.tsx';
import { RunForm } from './RunForm.tsx';

export function SolveDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const { form, bind, field, others } = useOptions(solveSchema, {
    dataset: dataset.name,
    split: useNavigation.getState().filter.split,
  });

  return (
    <RunForm title={`Solve ${dataset.name}`} verb="Solve" command="solve" options={form}>
      <div className="triples">
        <ChooseSplit showLabel dataset={dataset} {...bind('split')} />
        <Choose showLabel label="Formalizations" options={dataset.formalizations} {...bind('forms')} />
        {field('timeout')}
      </div>
      {field('without')}
      {others(['split', 'forms', 'timeout', 'without'])}
    </RunForm>
  );
}
