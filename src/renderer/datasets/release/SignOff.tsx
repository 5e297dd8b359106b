import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import {
  describeResult,
  describeStaleness,
  type SignOffStanding,
  USUAL_SAMPLE_SIZE,
} from '../../../core/review/sign-off.ts';
import type { PreviewConfig } from '../../../engine/release/config.ts';
import type { SampleReport, SignOffView } from '../../../engine/release/sign-off.ts';
import { api, useRoute } from '../../state/api.ts';
import { showProblems } from '../../state/navigation.ts';
import { closeDialog } from '../../state/overlays.ts';
import { reloadProblems } from '../../state/problem-loader.ts';
import { useJob } from '../../state/use-job.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { NumberField } from '../../widgets/Fields.tsx';
import { JobProgress } from '../../widgets/JobProgress.tsx';
import { Failure } from '../../widgets/Messages.tsx';

/** The latest first. */
export function useSignOffs(dataset: string): SignOffView[] | undefined {
  return useRoute(['review', 'sign-offs'], api.release.signOffs, dataset, { refetchOnMount: 'always' }).data;
}

/** Lists the problems that are still to be judged, or else the whole sample. */
async function openSample(dataset: string, { problems, seed }: SignOffView): Promise<void> {
  const waiting = problems.filter(({ verdict }) => verdict === null);
  const keys = (waiting.length > 0 ? waiting : problems).flatMap(({ key }) => key ?? []);
  // A problem that was read before the draw does not know that it is in the sample.
  await reloadProblems(keys);
  closeDialog();
  showProblems(dataset, `Sign-off, seed ${seed}`, keys);
}

interface Props {
  /** The release that a new sample is drawn from. */
  release: PreviewConfig;
  shown: SignOffView | undefined;
  /** Absent while it is not known whether `shown` is stale. */
  standing: SignOffStanding | undefined;
}

/** How far a sign-off has come, and the way to go on with it or to draw another. */
export function SignOff({ release, shown, standing }: Props): ReactNode {
  const { dataset } = release;
  const unusedSeed = Math.max(0, ...(useSignOffs(dataset) ?? []).map(({ seed }) => seed)) + 1;
  const [size, setSize] = useState<number>();
  const [seed, setSeed] = useState<number>();
  const drawing = useJob<SampleReport>(() =>
    api.release.sample.mutate({ ...release, size: size ?? USUAL_SAMPLE_SIZE, seed: seed ?? unusedSeed }),
  );
  const { result } = drawing;
  useEffect(() => void (result && openSample(dataset, result)), [dataset, result]);
  // In the Release dialog, Enter in one of these fields would otherwise write the release.
  const drawOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (!drawing.isBusy) drawing.submit();
  };
  const isOpen = shown !== undefined && shown.judged < shown.size;
  return (
    <div className="sign-off" data-testid="sign-off">
      {shown ? (
        <p>{describeResult(shown)}</p>
      ) : (
        <p className="hint">Judge a random sample of what would be released, and the data card gives its error rate.</p>
      )}
      {standing?.stale && <p className="remark flush warning">{describeStaleness(standing)}</p>}
      <fieldset className="row wrapping" aria-label="Sample" onKeyDown={drawOnEnter}>
        {shown && (
          <Button onClick={() => openSample(dataset, shown)}>
            {isOpen ? `Judge the other ${shown.size - shown.judged}` : 'Open the sample'}
          </Button>
        )}
        <Button disabled={drawing.isBusy} onClick={drawing.submit}>
          {shown ? 'Draw another' : 'Draw a sample'}
        </Button>
        <NumberField label="Sample size" value={size} otherwise={USUAL_SAMPLE_SIZE} onChange={setSize} />
        <NumberField label="Sample seed" value={seed} otherwise={unusedSeed} onChange={setSeed} />
        {drawing.running && <JobProgress job={drawing.running} />}
      </fieldset>
      <Failure error={drawing.error} />
    </div>
  );
}
