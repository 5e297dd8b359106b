import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import { GRADING_MODES, type GradingMode } from '../../core/grading/reply.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { ColumnMapping } from '../datasets/ColumnMapping.tsx';
import { useLastPreview } from '../datasets/use-last-preview.ts';
import { api, useRoute } from '../state/api.ts';
import { notify } from '../state/overlays.ts';
import { Choose, ChooseSplit } from '../widgets/Choose.tsx';
import { useForm } from '../widgets/Fields.tsx';
import { PathField } from '../widgets/PathField.tsx';
import { StartForm } from './RunForm.tsx';

interface Request {
  path: string;
  dataset: string;
  split?: string;
  mode: GradingMode;
  map?: Record<string, string>;
}

async function start(request: Request): Promise<number> {
  const { id, skipped } = await api.evaluation.importReplies.mutate(request);
  if (skipped.length > 0) notify(`${count(skipped.length, 'line')} left out. The first: ${skipped[0]}`);
  return id;
}

export function ImportRepliesDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [request, change, bind] = useForm<Request>({ path: '', dataset: dataset.name, mode: 'choice' });
  const { path, map } = request;
  const preview = useRoute(
    'replies',
    api.transfer.previewReplies,
    { path, map },
    { enabled: /\.\w{3,7}$/.test(path.trim()), gcTime: 0 },
  );
  const table = useLastPreview(path, preview.data);
  return (
    <StartForm title="Import replies as a run" verb="Import" start={() => start(request)}>
      <PathField
        label="File of replies"
        pickers={[['file', 'Browse…']]}
        value={path}
        onChange={(typed) => change({ path: typed, map: undefined })}
      />
      <p className="hint">
        A table with each problem's id and reply, from any harness. Rows with the same id are that problem's samples.
      </p>
      {table && <ColumnMapping table={table} chosen={map} onChange={(chosen) => change({ map: chosen })} />}
      <div className="triples">
        <ChooseSplit showLabel label="The problems are in" dataset={dataset} {...bind('split')} />
        <Choose showLabel label="Mode" options={GRADING_MODES} {...bind('mode')} />
      </div>
    </StartForm>
  );
}
