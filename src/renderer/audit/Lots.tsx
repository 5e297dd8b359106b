import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import type { LastLot, LotReport, UndoReport } from '../../engine/curation/lots.ts';
import { api } from '../state/api.ts';
import { useAuthor } from '../state/team.ts';
import { type FormJob, useJob } from '../state/use-job.ts';
import { BadItems } from '../widgets/BadItems.tsx';

type Undoing = FormJob<UndoReport> & { lot: LastLot | null | undefined };

/** The last lot of this window's person, and the job that undoes it. */
export function useUndoLot(dataset: string): Undoing {
  const { data: lot } = useQuery({
    queryKey: ['cleaning', 'lot', dataset, useAuthor()],
    queryFn: () => api.audit.lastLot.query(dataset),
    gcTime: 0,
  });
  return { ...useJob<UndoReport>(() => api.audit.undoLot.mutate({ dataset, shown: lot?.job })), lot };
}

export function UndoLotButton({
  undoing: { lot, submit },
  disabled,
}: {
  undoing: Undoing;
  disabled: boolean;
}): ReactNode {
  if (!lot) return null;
  return (
    <button
      type="button"
      disabled={disabled}
      title={`Yours, of ${new Date(lot.createdAt).toLocaleString()}`}
      onClick={submit}
    >
      Undo the last lot of {count(lot.problems, 'problem')}
    </button>
  );
}

/** The problems that making or undoing a lot left out. */
export function LeftOut({ report }: { report: Partial<LotReport & UndoReport> | undefined }): ReactNode {
  return (
    <>
      <BadItems title="Failed" items={report?.failed} />
      <BadItems title="Left unchanged" items={report?.left} />
      <BadItems title="Not undone" items={report?.kept} />
    </>
  );
}
