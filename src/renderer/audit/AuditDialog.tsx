import type { ReactNode } from 'react';
import { FINDING_GROUPS, FINDING_KINDS } from '../../core/audit/kinds.ts';
import { count } from '../../core/common/numbers.ts';
import type { AuditConfig, AuditReport } from '../../engine/curation/job.ts';
import type { AuditSummary } from '../../engine/curation/summary.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api, useRoute } from '../state/api.ts';
import { type Navigation, useNavigation } from '../state/navigation.ts';
import { closeDialog, openDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { QUEUE, showFiltered } from '../state/review.ts';
import { useJob } from '../state/use-job.ts';
import { BadItems } from '../widgets/BadItems.tsx';
import { Button, ItemButton } from '../widgets/Buttons.tsx';
import { ChooseSplit } from '../widgets/Choose.tsx';
import { Check, useForm } from '../widgets/Fields.tsx';
import { JobProgress } from '../widgets/JobProgress.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';

export function AuditDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [config, , bind] = useForm<AuditConfig & { readDiagrams: boolean }>({
    dataset: dataset.name,
    split: useNavigation.getState().filter.split,
    readDiagrams: false,
  });
  const { split } = config;
  const job = useJob<AuditReport>(() => api.audit.start.mutate(config));
  const summary = useRoute(
    ['audit', job.isBusy],
    api.audit.summary,
    { dataset: dataset.name, split },
    { placeholderData: (last) => last, gcTime: 0 },
  );
  const isAudited = summary.data !== undefined && summary.data.audited === summary.data.problems;
  const review = (filter: Navigation['filter']): void => {
    showFiltered({ ...filter, split, order: 'queue' });
    usePreferences.setState({ panel: 'findings' });
    closeDialog();
  };
  return (
    <Modal title={`Audit ${dataset.name}`} size="medium">
      <form className="form" onSubmit={job.submit}>
        <div className="row audit-options">
          <ChooseSplit dataset={dataset} {...bind('split')} />
          <Check {...bind('readDiagrams')}>Read the diagrams too: slower, and finds more</Check>
        </div>
        {summary.data && <Summary summary={summary.data} onChoose={review} />}
        <BadItems title="Not fully checked" items={job.result?.failed} />
        <BadItems title="Checked without the diagram" items={job.result?.unread} />
        <Failure error={job.error ?? summary.error} />
        <footer>
          {job.running && <JobProgress job={job.running} />}
          {!job.isBusy && (
            <>
              <Button onClick={() => openDialog({ name: 'bulk-repair' })}>Mechanical fixes…</Button>
              {isAudited && (
                <Button className="primary" onClick={() => review(QUEUE)}>
                  Review the queue
                </Button>
              )}
            </>
          )}
          <button type="submit" className={isAudited ? undefined : 'primary'} disabled={job.isBusy}>
            {isAudited ? 'Audit again' : 'Audit'}
          </button>
        </footer>
      </form>
    </Modal>
  );
}

function Summary({
  summary,
  onChoose,
}: {
  summary: AuditSummary;
  onChoose(filter: Navigation['filter']): void;
}): ReactNode {
  const { problems, audited, gravest, kinds } = summary;
  const groups = Map.groupBy(kinds, ({ kind }) => FINDING_KINDS[kind].group);
  return (
    <>
      <p role="status">
        {audited < problems
          ? `${count(problems - audited, 'problem')} to audit. The audit checks literals, keys and keypoints, and looks for duplicates. It changes nothing.`
          : `Of ${count(problems, 'problem')}, ${gravest.error} with an error and ${gravest.warning} more with a warning.`}
      </p>
      {audited === problems && (
        <div className="audit-kinds">
          {Object.entries(FINDING_GROUPS).map(([group, title]) => (
            <section key={group}>
              <h3>{title}</h3>
              <ul>
                {(groups.get(group as keyof typeof FINDING_GROUPS) ?? []).map(({ kind, severity, problems: found }) => (
                  <li key={`${kind} ${severity}`}>
                    <ItemButton onClick={() => onChoose({ finding: kind, severity })}>
                      <span className="grow">{FINDING_KINDS[kind].label}</span>
                      <span className={`badge ${severity}`}>{severity}</span>
                      <span className="figure">{found.toLocaleString('en-US')}</span>
                    </ItemButton>
                  </li>
                ))}
              </ul>
              {!groups.has(group as keyof typeof FINDING_GROUPS) && <p className="muted">None.</p>}
            </section>
          ))}
        </div>
      )}
    </>
  );
}
