import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { count } from '../../../core/common/numbers.ts';
import type { DatasetOverview } from '../../../engine/datasets/overview.ts';
import { Filters } from '../../editor/Filters.tsx';
import { api, refresh } from '../../state/api.ts';
import { listQuery } from '../../state/catalog.ts';
import { useNavigation } from '../../state/navigation.ts';
import { closeDialog, notify } from '../../state/overlays.ts';
import { reloadProblems } from '../../state/problem-loader.ts';
import { useAction } from '../../state/use-action.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { NumberField, TextField, useForm } from '../../widgets/Fields.tsx';
import { FormDialog } from '../../widgets/Form.tsx';

/** Starts with the list that is on screen. */
export function AssignDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const scope = useNavigation((state) => state.scope);
  const [filter, setFilter] = useState(useNavigation.getState().filter);
  const { data: problems = [], error } = useQuery(listQuery({ dataset: dataset.name, filter, scope }));
  const [form, , bind] = useForm<{ person: string; from?: number; to?: number }>({ person: '' });
  const amount = problems.slice(Math.max(0, (form.from ?? 1) - 1), form.to).length;
  const assigning = useAction({
    mutationFn: async (remove: boolean) => {
      const changed = await api.team.assign.mutate({ ...form, problems, remove });
      notify(`${count(changed, 'problem')} ${remove ? 'taken from' : 'newly assigned to'} ${form.person.trim()}.`);
      refresh('datasets', 'review', 'list');
      void reloadProblems();
      closeDialog();
    },
  });
  const isReady = form.person.trim() !== '' && amount > 0 && !assigning.isPending;
  const action = { submit: () => assigning.mutate(false), error: assigning.error ?? error };
  const footer = (
    <Button disabled={!isReady} onClick={() => assigning.mutate(true)}>
      Take away
    </Button>
  );
  return (
    <FormDialog
      title="Assign problems"
      verb={`Assign ${count(amount, 'problem')}`}
      action={action}
      isReady={isReady}
      footer={footer}
    >
      <TextField label="Person" suggestions={dataset.assignees} {...bind('person')} />
      <Filters dataset={dataset} filter={filter} onChange={(change) => setFilter({ ...filter, ...change })} />
      {scope && <p className="hint">Within: {scope.label}</p>}
      <div className="pairs">
        <NumberField label="From place" otherwise={1} {...bind('from')} />
        <NumberField label="To place" otherwise={problems.length} {...bind('to')} />
      </div>
    </FormDialog>
  );
}
