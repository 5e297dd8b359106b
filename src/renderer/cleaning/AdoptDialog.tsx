import { type ReactNode, useState } from 'react';
import { count } from '../../core/common/numbers.ts';
import { SOURCE, WORKING } from '../../core/problem/formalization.ts';
import type { BatchReport } from '../../engine/curation/change-batches.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { LeftOut } from '../audit/ChangeBatches.tsx';
import { Filters } from '../editor/Filters.tsx';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { useJob } from '../state/use-job.ts';
import { Choose } from '../widgets/Choose.tsx';
import { FormDialog } from '../widgets/Form.tsx';
export function AdoptDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const names = dataset.formalizations.filter((name) => name !== WORKING);
  const [forms, setForms] = useState(names.at(-1) ?? SOURCE);
  const [filter, setFilter] = useState(useNavigation.getState().filter);
  const request = { forms, filter: { ...filter, dataset: dataset.name } };
  const job = useJob<BatchReport>(() => api.cleaning.adopt.mutate(request));
  return (
    <FormDialog title={`Adopt a formalization in ${dataset.name}`} size="medium" verb="Adopt" action={job}>
      <p className="hint">
        It takes the place of the working formalization in every problem of this filter. If it has only the diagram or
        only the question, the other part stays. The Clean screen can undo it all at once.
      </p>
      <Choose showLabel label="Formalization" value={forms} options={names} onChange={setForms} />
      <Filters dataset={dataset} filter={filter} onChange={(change) => setFilter({ ...filter, ...change })} />
      {job.result && <p role="status">Adopted in {count(job.result.applied, 'problem')}.</p>}
      <LeftOut report={job.result} />
    </FormDialog>
  );
}
