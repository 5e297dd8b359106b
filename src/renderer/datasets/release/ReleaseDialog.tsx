import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { describeCounts } from '../../../core/release/counts.ts';
import { CHAT_TARGETS, type ChatTarget, DEFAULT_SELECTION } from '../../../core/release/selection.ts';
import type { ReleaseFormat } from '../../../engine/datasets/formats/export-formats.ts';
import type { DatasetOverview } from '../../../engine/datasets/overview.ts';
import type { ReleaseSelection } from '../../../engine/release/config.ts';
import type { ReleaseReport } from '../../../engine/release/release.ts';
import { api } from '../../state/api.ts';
import { allSaved } from '../../state/saving.ts';
import { useJob } from '../../state/use-job.ts';
import { Choose } from '../../widgets/Choose.tsx';
import { Check, CheckList, TextField, useForm } from '../../widgets/Fields.tsx';
import { JobProgress } from '../../widgets/JobProgress.tsx';
import { Failure } from '../../widgets/Messages.tsx';
import { Modal } from '../../widgets/Modal.tsx';
import { PathField } from '../../widgets/PathField.tsx';
import { ChooseFormat } from '../ChooseFormat.tsx';
import { Outcome, RevealButton } from '../Outcome.tsx';
import { Preview } from './Preview.tsx';
import { SelectionForm } from './SelectionForm.tsx';
import { SignOff, useSignOffs } from './SignOff.tsx';

export function ReleaseDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [selection, select] = useForm<ReleaseSelection>({ ...DEFAULT_SELECTION, filter: {} });
  const [target, , bind] = useForm({
    format: dataset.usualFormat as ReleaseFormat,
    out: '',
    proofs: false,
    target: 'proof' as ChatTarget,
    keepColumns: [] as string[],
    license: '',
    description: '',
  });
  const request = { dataset: dataset.name, selection, format: target.format, target: target.target };
  const preview = useQuery({
    queryKey: ['release', request],
    queryFn: () => allSaved().then(() => api.release.preview.query(request)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const audit = useJob(() => api.release.completePreview.mutate(request));
  const job = useJob<ReleaseReport>(() => api.release.write.mutate({ ...request, ...target }));
  const signOffs = useSignOffs(dataset.name);
  const standing = preview.data?.signOffs[0];
  const otherColumns = preview.data?.otherColumns ?? [];
  const isUnaudited = !preview.isPlaceholderData && (preview.data?.unaudited ?? 0) > 0;
  const asked = JSON.stringify(request);
  const started = useRef<string>(undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: an audit that was cancelled must not start again by itself
  useEffect(() => {
    if (isUnaudited && !audit.isBusy && !job.isBusy && started.current !== asked) {
      started.current = asked;
      audit.submit();
    }
    if (!isUnaudited) started.current = undefined;
  }, [isUnaudited, asked, audit.isBusy]);
  const running = job.running ?? audit.running;
  const report = job.result;
  if (report) {
    return (
      <Modal title={`Release ${dataset.name}`}>
        <Outcome summary={`Released ${describeCounts(report.counts)}.`} report={report}>
          <RevealButton folder={report.out} />
        </Outcome>
      </Modal>
    );
  }
  return (
    <Modal title={`Release ${dataset.name}`} size="full">
      <form className="form release" onSubmit={job.submit}>
        <div className="form release-choices">
          <PathField label="Destination folder" pickers={[['destination', 'Browse…']]} {...bind('out')} />
          <div className="pairs">
            <ChooseFormat of="release" {...bind('format')} />
            <Check {...bind('proofs')}>Include proofs</Check>
          </div>
          {target.format === 'chat' && (
            <Choose showLabel label="The assistant gives the" options={CHAT_TARGETS} {...bind('target')} />
          )}
          <SelectionForm dataset={dataset} selection={selection} format={target.format} onChange={select} />
          {otherColumns.length > 0 && (
            <CheckList
              label="Other columns of the source, private unless ticked"
              options={otherColumns}
              {...bind('keepColumns')}
            />
          )}
          <div className="pairs">
            <TextField label="Description, for the data card" {...bind('description')} />
            <TextField label="Licence" placeholder="such as mit" {...bind('license')} />
          </div>
        </div>
        <section className="release-preview" aria-label="Preview" aria-busy={preview.isFetching}>
          {preview.data && (
            <Preview preview={preview.data} onAudit={audit.isBusy || job.isBusy ? undefined : audit.submit} />
          )}
          {preview.data?.unaudited === 0 && (
            <SignOff release={request} standing={standing} shown={signOffs?.find(({ id }) => id === standing?.id)} />
          )}
          {preview.isPending && <p role="status">Comparing with the source…</p>}
          <Failure error={preview.error} />
        </section>
        <footer>
          <Failure error={job.error || audit.error} />
          {running && <JobProgress job={running} />}
          <button
            type="submit"
            className="primary"
            disabled={job.isBusy || audit.isBusy || preview.isError || preview.data?.counts.released === 0}
          >
            Release
          </button>
        </footer>
      </form>
    </Modal>
  );
}
