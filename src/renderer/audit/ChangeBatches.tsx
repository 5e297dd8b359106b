import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import type { BatchReport, LastBatch, UndoReport } from '../../engine/curation/change-batches.ts';
import { api, useRoute } from '../state/api.ts';
import { showGallery } from '../state/navigation.ts';
import { useAuthor } from '../state/team.ts';
import { type FormJob, useJob } from '../state/use-job.ts';
import { BadItems } from '../widgets/BadItems.tsx';
import { Button } from '../widgets/Buttons.tsx';

type Undoing = FormJob<UndoReport> & { batch: LastBatch | null | undefined };

/** The last batch of this window's person, and the job that undoes it: whole, or `only` in some problems. */
export function useUndoBatch(dataset: string, only?: () => number[]): Undoing {
  const { data: batch } = useRoute(['cleaning', 'batch', useAuthor()], api.audit.lastBatch, dataset, { gcTime: 0 });
  return {
    ...useJob<UndoReport>(() => api.audit.undoBatch.mutate({ dataset, shown: batch?.job, only: only?.() })),
    batch,
  };
}

export function UndoBatchButton({
  undoing: { batch, submit },
  disabled,
}: {
  undoing: Undoing;
  disabled: boolean;
}): ReactNode {
  if (!batch) return null;
  return (
    <Button disabled={disabled} title={`Yours, of ${new Date(batch.createdAt).toLocaleString()}`} onClick={submit}>
      Undo the last batch of {count(batch.problems, 'problem')}
    </Button>
  );
}

export function ReviewBatchButton({ dataset }: { dataset: string }): ReactNode {
  const { data: batch } = useRoute(['cleaning', 'review', useAuthor()], api.gallery.lastBatch, dataset, { gcTime: 0 });
  if (!batch) return null;
  const label = `Changed by ${batch.author}'s batch of ${new Date(batch.createdAt).toLocaleString()}`;
  return (
    <Button title={label} onClick={() => showGallery({}, { label, keys: batch.keys, batch: batch.job })}>
      Review the last batch
    </Button>
  );
}

/** The problems that making or undoing a batch left out. */
export function LeftOut({ report }: { report: Partial<BatchReport & UndoReport> | undefined }): ReactNode {
  return (
    <>
      <BadItems title="Failed" items={report?.failed} />
      <BadItems title="Left unchanged" items={report?.left} />
      <BadItems title="Not undone" items={report?.kept} />
    </>
  );
}
