import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Picks } from '../../../core/problem/merge.ts';
import { describePart } from '../../../core/problem/parts.ts';
import { describeMerge } from '../../../core/review/merge-report.ts';
import type { DatasetOverview } from '../../../engine/datasets/overview.ts';
import { upload } from '../../datasets/upload.ts';
import { api, refresh, useRoute } from '../../state/api.ts';
import { showProblems } from '../../state/navigation.ts';
import { closeDialog } from '../../state/overlays.ts';
import { allSaved } from '../../state/saving.ts';
import { useAction } from '../../state/use-action.ts';
import { IconButton, LinkButton } from '../../widgets/Buttons.tsx';
import { FileButton } from '../../widgets/FileButton.tsx';
import { Failure } from '../../widgets/Messages.tsx';
import { Modal } from '../../widgets/Modal.tsx';
import { SideBySide } from './SideBySide.tsx';

const SKIPPED_SHOWN = 20;

export function MergeDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const {
    data: conflicts = [],
    error,
    isFetching,
  } = useRoute(['review', 'conflicts'], api.team.conflicts, dataset.name, { refetchOnMount: 'always' });
  const merging = useAction({
    mutationFn: async (file: File) => {
      await allSaved();
      return api.team.merge.mutate({ path: await upload([[file.name, file]]), dataset: dataset.name });
    },
    onSettled: () => refresh('review'),
  });
  const [wanted, setWanted] = useState(0);
  const place = Math.min(wanted, conflicts.length - 1);
  const conflict = conflicts[place];
  const report = merging.data;
  return (
    <Modal title={`Merge changes into ${dataset.name}`} size="wide">
      <div className="row">
        <FileButton disabled={merging.isPending} onChoose={([file]) => merging.mutate(file)}>
          Choose a file of changes…
        </FileButton>
        <output>
          {merging.isPending ? (
            'Merging…'
          ) : report ? (
            <strong>
              {describeMerge({
                ...report,
                conflicts: isFetching ? report.conflicts : Math.min(report.conflicts, conflicts.length),
              })}
            </strong>
          ) : (
            <span className="hint">
              A teammate writes it with Export changes. What only one of you changed is merged; what both changed waits
              here.
            </span>
          )}
        </output>
      </div>
      <Failure error={merging.error ?? error} />
      <Failure
        error={report?.skipped
          .slice(0, SKIPPED_SHOWN)
          .map(({ line, message }) => `Line ${line}: ${message}`)
          .join('\n')}
      />
      {conflict !== undefined && (
        <ConflictView key={conflict} conflict={conflict} dataset={dataset.name}>
          <span className="muted figure">{`Conflict ${place + 1} of ${conflicts.length}`}</span>
          <IconButton
            icon={ChevronLeft}
            label="Previous conflict"
            disabled={place === 0}
            onClick={() => setWanted(place - 1)}
          />
          <IconButton
            icon={ChevronRight}
            label="Next conflict"
            disabled={place === conflicts.length - 1}
            onClick={() => setWanted(place + 1)}
          />
        </ConflictView>
      )}
      {conflict === undefined && report && report.conflicts > 0 && !isFetching && <p>All conflicts are settled.</p>}
    </Modal>
  );
}

function ConflictView({
  conflict,
  dataset,
  children,
}: {
  conflict: number;
  dataset: string;
  children: ReactNode;
}): ReactNode {
  const { data, error } = useRoute(['review', 'conflict'], api.team.conflict, conflict);
  const settling = useAction({
    mutationFn: (picks: Picks) => api.team.resolve.mutate({ key: conflict, revision: data?.revision ?? 0, picks }),
    onSettled: () => refresh('review'),
  });
  if (!data) return <Failure error={error} />;
  const openInEditor = (): void => {
    closeDialog();
    showProblems(dataset, 'In conflict', [data.problem]);
  };
  return (
    <section className="conflict" aria-label="Conflict">
      <div className="row">
        <h3>{`Problem ${data.id}: both changed ${describePart(data.part)}`}</h3>
        <LinkButton onClick={openInEditor}>Open it</LinkButton>
        <span className="spacer" />
        {children}
      </div>
      {data.image && <img src={`/api/images/${data.image}`} alt={`The diagram of problem ${data.id}`} />}
      <SideBySide key={data.revision} versions={data} theirAuthor={data.theirAuthor} onSettle={settling.mutate} />
      <Failure error={settling.error} />
    </section>
  );
}
