import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { count } from '../../core/common/numbers.ts';
import type { UndoReport } from '../../engine/curation/change-batches.ts';
import type { CleanReport } from '../../engine/curation/cleaning.ts';
import type { OpenProposal } from '../../engine/curation/proposals.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { LeftOut, ReviewBatchButton, UndoBatchButton, useUndoBatch } from '../audit/ChangeBatches.tsx';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { allSaved } from '../state/saving.ts';
import { type FormJob, latestOf, useJob } from '../state/use-job.ts';
import { BadItems } from '../widgets/BadItems.tsx';
import { Button } from '../widgets/Buttons.tsx';
import { ChooseSplit } from '../widgets/Choose.tsx';
import { JobProgress } from '../widgets/JobProgress.tsx';
import { Empty, Failure } from '../widgets/Messages.tsx';
import { VirtualList } from '../widgets/VirtualList.tsx';
import { ProposalView } from './ProposalView.tsx';
import { showQueue, useQueue } from './queue.ts';

const ROW_HEIGHT = 30;

export function CleanScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const split = useNavigation((state) => state.filter.split);
  const scope = { dataset: dataset.name, split };
  const { data, error } = useQuery({
    queryKey: ['cleaning', scope],
    queryFn: () => allSaved().then(() => api.cleaning.queue.query(scope)),
    gcTime: 0,
  });
  const { proposals = [], unseen = 0 } = data ?? {};
  const inBulk = proposals.filter(({ overrulesPerson }) => !overrulesPerson);
  const sure = inBulk.filter(({ grade }) => grade === 'sure');
  const accept = (rows: OpenProposal[]): Promise<number> =>
    api.cleaning.start.mutate({ ...scope, listed: rows.map(({ key, code }) => ({ key, code })) });
  const finding = useJob<CleanReport>(() => api.cleaning.start.mutate(scope));
  const applySure = useJob<CleanReport>(() => accept(sure));
  const applyAll = useJob<CleanReport>(() => accept(inBulk));
  const undoing = useUndoBatch(dataset.name);
  const latest = latestOf<FormJob<Partial<CleanReport & UndoReport>>>(finding, applySure, applyAll, undoing);
  const { isBusy, running } = latest;

  const current = useQueue((state) => state.current);
  useEffect(() => data && showQueue(data.proposals.map(({ key }) => key)), [data]);
  const at = proposals.findIndex(({ key }) => key === current);
  const chosen = proposals[at];

  return (
    <div className="report">
      <div className="row report-tools wrapping">
        <ChooseSplit
          dataset={dataset}
          value={split}
          onChange={(name) => useNavigation.setState(({ filter }) => ({ filter: { ...filter, split: name } }))}
        />
        <Button
          className={proposals.length === 0 && unseen > 0 ? 'primary' : undefined}
          disabled={isBusy}
          onClick={finding.submit}
        >
          Find proposals
        </Button>
        <p className="hint grow" role="status">
          {running ? <JobProgress job={running} /> : proposals.length > 0 && describeQueue(proposals, unseen)}
        </p>
        <Button disabled={isBusy || sure.length === 0} onClick={applySure.submit}>
          Accept all sure
        </Button>
        <Button disabled={isBusy || inBulk.length === 0} onClick={applyAll.submit}>
          Accept all
        </Button>
        <ReviewBatchButton dataset={dataset.name} />
        <UndoBatchButton undoing={undoing} disabled={isBusy} />
      </div>
      <Failure error={error ?? latest.error} />
      <LeftOut report={latest.result} />
      <BadItems title="Cleaned without the diagram" items={latest.result?.unread} />
      <BadItems title="Doubtful keys" items={data?.doubtfulKeys} />
      {data && proposals.length === 0 && !isBusy && <NothingOpen isCleaned={unseen === 0 || undoing.batch != null} />}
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
          {chosen && <ProposalView listed={chosen} next={proposals[at + 1]} />}
        </div>
      )}
    </div>
  );
}

function describeQueue(proposals: OpenProposal[], unseen: number): string {
  const {
    sure = [],
    likely = [],
    byHand = [],
  } = Object.groupBy(proposals, ({ grade, overrulesPerson }) => (overrulesPerson ? 'byHand' : grade));
  return [
    `${sure.length} sure and ${likely.length} likely`,
    byHand.length > 0 && `${byHand.length} to decide by hand`,
    unseen > 0 && `${count(unseen, 'problem')} not looked at since the last change`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function Row({
  proposal: { key, id, grade, edits, overrulesPerson },
  isCurrent,
}: {
  proposal: OpenProposal;
  isCurrent: boolean;
}): ReactNode {
  return (
    <Button
      className="problem-row"
      tabIndex={isCurrent ? 0 : -1}
      aria-current={isCurrent}
      onClick={() => useQueue.setState({ current: key })}
    >
      <span className="row">
        <strong className="grow clipped">{id}</strong>
        <span className="muted">{count(edits, 'edit')}</span>
        {overrulesPerson ? (
          <span className="badge error" title="It would undo a person's edit, so Accept all leaves it out.">
            by hand
          </span>
        ) : (
          <span className={`badge ${grade === 'sure' ? 'note' : 'warning'}`}>{grade}</span>
        )}
      </span>
    </Button>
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
      <Empty title="Let each problem's picture and question correct its labels">
        <p>
          Find proposals reads every diagram and question, and sets them beside the labels and any imported
          formalization. Nothing changes until you accept it.
        </p>
      </Empty>
    );
  return (
    <Empty title="No proposal is open">
      <p>
        Problems that still do not prove their key need a hand, or a further formalization. After a model has given one,
        find proposals again.
      </p>
      <div className="row">
        <Button className="primary" onClick={showRest}>
          Open what is left
        </Button>
        <Button onClick={() => openDialog({ name: 'start', command: 'formalize' })}>Ask a model about it…</Button>
      </div>
    </Empty>
  );
}
