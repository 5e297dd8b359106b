import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { MECHANICAL_FIX_NAMES, MECHANICAL_FIXES } from '../../core/audit/mechanical.ts';
import { count } from '../../core/common/numbers.ts';
import type { BulkReport, BulkScope } from '../../engine/curation/bulk-fix.ts';
import type { BatchReport } from '../../engine/curation/change-batches.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { EditText } from '../editor/Edits.tsx';
import { api } from '../state/api.ts';
import { allSaved } from '../state/saving.ts';
import { latestOf, useJob } from '../state/use-job.ts';
import { ChooseSplit } from '../widgets/Choose.tsx';
import { CheckList, useForm } from '../widgets/Fields.tsx';
import { FormDialog } from '../widgets/Form.tsx';
import { LeftOut, UndoBatchButton, useUndoBatch } from './ChangeBatches.tsx';

export function BulkFixDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [scope, , bind] = useForm<BulkScope>({ dataset: dataset.name, fixes: MECHANICAL_FIX_NAMES });
  const preview = useQuery({
    queryKey: ['bulk-fix', scope],
    queryFn: ({ signal }) => allSaved().then(() => api.audit.previewBulkFix.query(scope, { signal })),
    gcTime: 0,
  });
  const listed = preview.data?.listed ?? [];
  const fixing = useJob<BulkReport & BatchReport>(() => api.audit.bulkFix.mutate({ ...scope, listed }));
  const undoing = useUndoBatch(dataset.name);
  const isBusy = fixing.isBusy || undoing.isBusy;
  const latest = latestOf<typeof fixing | typeof undoing>(fixing, undoing);
  const running = fixing.running ?? undoing.running;
  // What was fixed stays on screen until there is something to fix again, as after an undo.
  const fixed = preview.data?.problems === 0 || preview.isFetching ? fixing.result : undefined;
  const action = { submit: fixing.submit, isBusy, running, error: latest.error || preview.error };
  const fixable = preview.data?.problems ?? 0;
  return (
    <FormDialog
      title={`Mechanical fixes in ${dataset.name}`}
      size="wide"
      verb={`Fix ${count(fixable, 'problem')}`}
      action={action}
      isReady={!preview.isFetching && fixable > 0}
      footer={<UndoBatchButton undoing={undoing} disabled={isBusy} />}
    >
      <div className="pairs">
        <CheckList
          label="Fixes"
          options={MECHANICAL_FIX_NAMES}
          nameOf={(fix) => MECHANICAL_FIXES[fix].label}
          {...bind('fixes')}
        />
        <ChooseSplit showLabel dataset={dataset} {...bind('split')} />
      </div>
      {fixed ? (
        <Changes report={fixed} areMade />
      ) : preview.data ? (
        <Changes report={preview.data} />
      ) : (
        !preview.error && <p role="status">Looking…</p>
      )}
      <LeftOut
        report={{
          ...latest.result,
          failed: latest.result?.failed.length ? latest.result.failed : preview.data?.failed,
        }}
      />
    </FormDialog>
  );
}

function Changes({
  report: { problems, counts, changes },
  areMade,
}: {
  report: BulkReport;
  areMade?: boolean;
}): ReactNode {
  if (problems === 0) return <p role="status">Nothing is left that these fixes would change.</p>;
  const total = Object.values(counts).reduce((sum, each) => sum + each);
  return (
    <>
      <p role="status">
        {count(total, 'literal')} in {count(problems, 'problem')} {areMade ? 'changed' : 'would change'}.
        {changes.length < total && ` The first ${changes.length} are shown.`}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it. */}
      <ul className="bulk-changes" aria-label="Changes" tabIndex={0}>
        {changes.map(({ split, id, edit }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two changes can be alike, and the list is never reordered.
          <li key={index}>
            <span className="muted clipped">{`${split}/${id}`}</span>
            <EditText edit={edit} />
          </li>
        ))}
      </ul>
    </>
  );
}
