import { type ReactNode, useState } from 'react';
import { describeFill, type FillResult } from '../../core/vision/fill-report.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { useJob } from '../state/use-job.ts';
import { BadItems } from '../widgets/BadItems.tsx';
import { ChooseSplit } from '../widgets/Choose.tsx';
import { JobProgress } from '../widgets/JobProgress.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';

export function DetectSplitDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [split, setSplit] = useState(useNavigation.getState().filter.split);
  const job = useJob<FillResult>(() => api.vision.fill.mutate({ dataset: dataset.name, split }));
  return (
    <Modal title={`Detect in ${dataset.name}`} size="medium">
      <form className="form" onSubmit={job.submit}>
        <p className="hint">
          Problems without keypoints get them from their diagrams. Those without diagram literals get a whole draft.
          Each is an edit that can be undone. To score the diagram parser without editing anything,{' '}
          <button type="button" className="link" onClick={() => openDialog({ name: 'formalize' })}>
            formalize from it
          </button>
          .
        </p>
        <ChooseSplit showLabel dataset={dataset} value={split} onChange={setSplit} />
        {job.result && <p role="status">{describeFill(job.result)}</p>}
        <BadItems title="Failed" items={job.result?.failed} />
        <BadItems title="Unread" items={job.result?.reasons} />
        <Failure error={job.error} />
        <footer>
          <span className="grow">{job.running && <JobProgress job={job.running} />}</span>
          <button type="submit" className="primary" disabled={job.isBusy}>
            Detect
          </button>
        </footer>
      </form>
    </Modal>
  );
}
