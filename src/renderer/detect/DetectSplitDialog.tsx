import { type ReactNode, useState } from 'react';
import { describeFill, type FillResult } from '../../core/vision/fill-report.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { useJob } from '../state/use-job.ts';
import { BadItems } from '../widgets/BadItems.tsx';
import { LinkButton } from '../widgets/Buttons.tsx';
import { ChooseSplit } from '../widgets/Choose.tsx';
import { FormDialog } from '../widgets/Form.tsx';

export function DetectSplitDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [split, setSplit] = useState(useNavigation.getState().filter.split);
  const job = useJob<FillResult>(() => api.vision.fill.mutate({ dataset: dataset.name, split }));
  return (
    <FormDialog title={`Detect in ${dataset.name}`} size="medium" verb="Detect" action={job}>
      <p className="hint">
        Problems without keypoints get them from their diagrams. Those without diagram literals get a whole draft. Each
        is an edit that can be undone. To score the diagram parser without editing anything,{' '}
        <LinkButton onClick={() => openDialog({ name: 'start', command: 'formalize' })}>formalize from it</LinkButton>.
      </p>
      <ChooseSplit showLabel dataset={dataset} value={split} onChange={setSplit} />
      {job.result && <p role="status">{describeFill(job.result)}</p>}
      <BadItems title="Failed" items={job.result?.failed} />
      <BadItems title="Unread" items={job.result?.reasons} />
    </FormDialog>
  );
}
