import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import { GRADING_MODES, type GradingMode } from '../../core/grading/reply.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api } from '../state/api.ts';
import { notify } from '../state/overlays.ts';
import { Choose, ChooseSplit } from '../widgets/Choose.tsx';
import { useForm } from '../widgets/Fields.tsx';
import { PathField } from '../widgets/PathField.tsx';
import { RunForm } from './RunForm.tsx';

interface Request {
  path: string;
  dataset: string;
  split?: string;
  mode: GradingMode;
}

async function start(request: Request): Promise<number> {
  const { id, skipped } = await api.evaluation.importReplies.mutate(request);
  if (skipped.length > 0) notify(`${count(skipped.length, 'line')} left out. The first: ${skipped[0]}`);
  return id;
}

export function ImportRepliesDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [request, , bind] = useForm<Request>({ path: '', dataset: dataset.name, mode: 'choice' });
  return (
    <RunForm title="Import replies as a run" verb="Import" request={request} start={start}>
      <PathField label="File of replies" pickers={[['file', 'Browse…']]} {...bind('path')} />
      <p className="hint">
        JSON Lines, each with <code>id</code> and <code>reply</code>. Lines with the same id are that problem's samples.
      </p>
      <div className="triples">
        <ChooseSplit showLabel dataset={dataset} {...bind('split')} />
        <Choose showLabel label="Mode" options={GRADING_MODES} {...bind('mode')} />
      </div>
    </RunForm>
  );
}
