import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Objective, Rollout } from '../../../core/runs/evolution/step.ts';
import { SentPicture } from '../../models/CallView.tsx';
import { CacheCheck } from '../../models/ModelFields.tsx';
import { api } from '../../state/api.ts';
import { useJob } from '../../state/use-job.ts';
import { Verbatim } from '../../widgets/Display.tsx';
import { Prose } from '../../widgets/Formula.tsx';
import { JobProgress } from '../../widgets/JobProgress.tsx';
import { Failure, Remarks } from '../../widgets/Messages.tsx';

interface Props {
  problem: number;
  policies: { name: string; text: string }[];
  objective?: Objective;
  /** The evolution whose models to use. */
  run?: number;
  verb: string;
  children?: ReactNode;
}

/** Runs policies on one problem, and shows them side by side. */
export function Trial({ policies, verb, children, ...request }: Props): ReactNode {
  const [cache, setCache] = useState(true);
  const asked = JSON.stringify([request, policies.map(({ text }) => text)]);
  const [tried, setTried] = useState<string>();
  const job = useJob<Rollout[]>(() => {
    setTried(asked);
    return api.policies.try.mutate({ ...request, cache, policies: policies.map(({ text }) => text) });
  });
  // A result says nothing of a text that has changed since.
  const result = tried === asked ? job.result : undefined;
  return (
    <form className="form" onSubmit={job.submit}>
      <div className="row fields">
        {children}
        <button type="submit" disabled={job.isBusy}>
          {verb}
        </button>
        <CacheCheck value={cache} onChange={setCache} />
        {job.cached > 0 && <span className="hint">{job.cached} from the cache</span>}
        {job.running && <JobProgress job={job.running} />}
      </div>
      <Failure error={job.error} />
      {result?.[0] && request.run === undefined && <Posed rollout={result[0]} />}
      <div className="side-by-side">
        {[...(result ?? []).entries()].map(([place, rollout]) => (
          <section key={place} className="column" aria-label={`Under ${policies[place]?.name}`}>
            <h3>{policies[place]?.name}</h3>
            <RolloutView rollout={rollout} />
          </section>
        ))}
      </div>
    </form>
  );
}

export function Posed({ rollout: { picture, text } }: { rollout: Rollout }): ReactNode {
  return (
    <div className="posed">
      {picture && <SentPicture picture={picture} />}
      <p>
        <Prose text={text} />
      </p>
    </div>
  );
}

export function RolloutView({
  rollout: { score, prediction, gold, description, trace, feedback },
}: {
  rollout: Rollout;
}): ReactNode {
  return (
    <>
      <p>
        <span className={`outcome ${score < 1 ? 'wrong' : 'right'}`}>{score < 1 ? 'failed' : 'right'}</span>{' '}
        {prediction} <span className="muted">· the key: {gold}</span>
      </p>
      <Verbatim>{description || '(no description)'}</Verbatim>
      {trace && <Verbatim kind="assistant">{trace}</Verbatim>}
      <Remarks kind="flush" texts={feedback} />
    </>
  );
}
