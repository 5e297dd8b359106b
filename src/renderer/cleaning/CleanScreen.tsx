import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { listed } from '../../core/audit/finding.ts';
import { count } from '../../core/common/numbers.ts';
import type { CleanReport } from '../../engine/curation/cleaning.ts';
import type { UndoReport } from '../../engine/curation/lots.ts';
import type { OpenProposal } from '../../engine/curation/proposals.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { allSaved } from '../state/saving.ts';
import { useJob } from '../state/use-job.ts';
import { ChooseSplit } from '../widgets/Choose.tsx';
import { JobProgress } from '../widgets/JobProgress.tsx';
import { Empty, Failure } from '../widgets/Messages.tsx';
import { VirtualList } from '../widgets/VirtualList.tsx';
import { ProposalView } from './ProposalView.tsx';
import { useQueue } from './queue.ts';

const ROW_HEIGHT = 30;

export function CleanScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const split = useNavigation((state) => state.filter.split);
  const scope = { dataset: dataset.name, split };
  const { data, error } = useQuery({
    queryKey: ['cleaning', scope],
    queryFn: () => allSaved().then(() => api.cleaning.queue.query(scope)),
    gcTime: 0,
  });
  const { data: lot } = useQuery({
    queryKey: ['cleaning', 'lot', dataset.name],
    queryFn: () => api.audit.lastLot.query(dataset.name),
  });
  const finding = useJob<CleanReport>(() => api.cleaning.start.mutate(scope));
  const applySure = useJob<CleanReport>(() => api.cleaning.start.mutate({ ...scope, apply: 'sure' }));
  const applyAll = useJob<CleanReport>(() => api.cleaning.start.mutate({ ...scope, apply: 'likely' }));
  const undoing = useJob<UndoReport>(() => api.audit.undoLot.mutate(dataset.name));
  const jobs = [finding, applySure, applyAll, undoing];
  const isBusy = jobs.some((job) => job.isBusy);
  const running = jobs.find((job) => job.running)?.running;
  const { proposals = [], unseen = 0 } = data ?? {};
  const sure = proposals.filter(({ grade }) => grade === 'sure').length;
  const kept = undoing.result?.kept ?? [];

  const current = useQueue((state) => state.current);
  useEffect(() => {
    const keys = data?.proposals.map(({ key }) => key) ?? [];
    useQueue.setState(({ current = -1 }) => ({ keys, current: keys.includes(current) ? current : keys[0] }));
  }, [data]);
  const at = proposals.findIndex(({ key }) => key === current);

  return (
    <div className="report">
      <div className="row report-tools clean-tools">
        <ChooseSplit
          dataset={dataset}
          value={split}
          onChange={(name) => useNavigation.setState(({ filter }) => ({ filter: { ...filter, split: name } }))}
        />
        <button
          type="button"
          className={proposals.length === 0 && unseen > 0 ? 'primary' : undefined}
          disabled={isBusy}
          onClick={finding.submit}
        >
          Find proposals
        </button>
        <p className="hint grow" role="status">
          {running ? (
            <JobProgress job={running} />
          ) : (
            proposals.length > 0 && `${sure} sure and ${proposals.length - sure} likely`
          )}
        </p>
        <button type="button" disabled={isBusy || sure === 0} onClick={applySure.submit}>
          Accept all sure
        </button>
        <button type="button" disabled={isBusy || proposals.length === 0} onClick={applyAll.submit}>
          Accept all
        </button>
        {lot && (
          <button
            type="button"
            disabled={isBusy}
            title={`For ${lot.author}, ${new Date(lot.createdAt).toLocaleString()}`}
            onClick={undoing.submit}
          >
            Undo the last lot of {count(lot.problems, 'problem')}
          </button>
        )}
      </div>
      <Failure
        error={
          error ??
          jobs.find((job) => job.error)?.error ??
          (finding.result?.failed.length ? `Not cleaned: ${listed(finding.result.failed)}` : undefined)
        }
      />
      {kept.length > 0 && <p className="remark warning">Edited since, and not undone: {listed(kept)}.</p>}
      {data && proposals.length === 0 && !isBusy && <NothingOpen isCleaned={unseen === 0 || lot != null} />}
      {proposals.length > 0 && (
        <div className="clean-queue">
          <aside className="problems" aria-label="Queue">
            <VirtualList label="Proposals" count={proposals.length} rowHeight={ROW_HEIGHT} current={at}>
              {(index) => <Row proposal={proposals[index] as OpenProposal} isCurrent={index === at} />}
            </VirtualList>
            <p className="list-count">
              {at >= 0 && `${at + 1} of `}
              {count(proposals.length, 'proposal')}
            </p>
          </aside>
          {current !== undefined && <ProposalView problem={current} next={proposals[at + 1]?.key} />}
        </div>
      )}
    </div>
  );
}

function Row({
  proposal: { key, id, grade, edits },
  isCurrent,
}: {
  proposal: OpenProposal;
  isCurrent: boolean;
}): ReactNode {
  return (
    <button
      type="button"
      className="problem-row"
      tabIndex={isCurrent ? 0 : -1}
      aria-current={isCurrent}
      onClick={() => useQueue.setState({ current: key })}
    >
      <span className="row">
        <strong className="grow clipped">{id}</strong>
        <span className="muted">{count(edits, 'edit')}</span>
        <span className={`badge ${grade === 'sure' ? 'note' : 'warning'}`}>{grade}</span>
      </span>
    </button>
  );
}

function NothingOpen({ isCleaned }: { isCleaned: boolean }): ReactNode {
  const showRest = (): unknown =>
    useNavigation.setState(({ filter }) => ({
      screen: 'Annotate',
      scope: null,
      filter: { split: filter.split, state: 'unproved' },
    }));
  if (!isCleaned)
    return (
      <Empty title="Let the readings of each problem correct its labels">
        <p>
          Find proposals reads every diagram and question, and sets them beside the labels and any imported
          formalization. Nothing changes until you accept it.
        </p>
      </Empty>
    );
  return (
    <Empty title="No proposal is open">
      <p>
        Problems that still do not prove their key need a hand, or a further reading. After a model has given one, find
        proposals again.
      </p>
      <div className="row">
        <button type="button" className="primary" onClick={showRest}>
          Open what is left
        </button>
        <button type="button" onClick={() => openDialog({ name: 'formalize' })}>
          Ask a model about it…
        </button>
      </div>
    </Empty>
  );
}
