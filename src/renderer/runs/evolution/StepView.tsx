import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo, useState } from 'react';
import { percent } from '../../../core/common/numbers.ts';
import { plainText } from '../../../core/language/typeset.ts';
import { RESULTS, type Rollout, type Step } from '../../../core/runs/evolution/step.ts';
import { CallView } from '../../models/CallView.tsx';
import { api, useRoute } from '../../state/api.ts';
import { notify, notifyError } from '../../state/overlays.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { Segmented } from '../../widgets/Choose.tsx';
import { Verbatim } from '../../widgets/Display.tsx';
import { Failure, Remarks } from '../../widgets/Messages.tsx';
import { savePolicy } from '../policies/library.ts';
import { Posed, RolloutView, Trial } from '../policies/Trial.tsx';

const DIFF_PATIENCE_MS = 300;

export function StepView({
  run,
  step,
  parent,
  initial,
}: {
  run: number;
  step: Step;
  parent: Step | undefined;
  initial: Step | undefined;
}): ReactNode {
  const [against, setAgainst] = useState<'parent' | 'initial'>('parent');
  const earlier = against === 'parent' ? parent : initial;
  const { iteration, result, policy, parentScore, childScore, reflection, quotes = [] } = step;
  const { data: failures = [], error } = useRoute('failures', api.evolution.failures, { run, iteration });
  const name = `run-${run}-policy-${iteration}`;
  const keep = (text: string): unknown =>
    savePolicy(name, text, false, `run ${run}, iteration ${iteration}`).then(
      () => notify(`Saved as ${name}.`),
      notifyError,
    );
  const pair =
    earlier?.policy && policy
      ? [
          { name: `${against} ${earlier.iteration}`, text: earlier.policy },
          { name: `child ${iteration}`, text: policy },
        ]
      : undefined;
  return (
    <section className="column" aria-label={`Iteration ${iteration}`}>
      <div className="row">
        <h2 className="grow">{`Iteration ${iteration}: ${RESULTS[result].replace(/^./, (letter) => letter.toLowerCase())}`}</h2>
        {policy && <Button onClick={() => keep(policy)}>Save to the library</Button>}
      </div>
      {parentScore !== undefined && (
        <p className="muted">
          On the minibatch its parent, policy {parent?.iteration}, scored {percent(parentScore)}
          {childScore !== undefined && ` and the child ${percent(childScore)}`}.
        </p>
      )}
      <Remarks
        kind="flush warning"
        texts={[...quotes, ...(step.refusal ? [step.refusal] : []), ...(reflection?.adjustments ?? [])]}
      />
      {policy && parent && parent !== initial && (
        <Segmented
          label="Compare with"
          value={against}
          options={['parent', 'initial']}
          nameOf={(each) => (each === 'parent' ? 'Against its parent' : 'Against the initial policy')}
          onChange={setAgainst}
        />
      )}
      {policy && <TextDifference before={earlier?.policy ?? policy} after={policy} />}
      {reflection && (
        <>
          <h3>The reflector's reasoning</h3>
          <Verbatim kind="assistant">{reflection.diagnosis || '(none given)'}</Verbatim>
          <details>
            <summary>The whole call</summary>
            <CallView job={run} call={reflection.call} />
          </details>
        </>
      )}
      <Failure error={error} />
      {failures.length > 0 && <h3>The failures that prompted it</h3>}
      {failures.map((failure) => (
        <FailedProblem key={failure.problem} rollout={failure}>
          {pair && (
            <Trial
              problem={failure.problem}
              run={run}
              policies={pair}
              verb={`Show ${against} and child side by side`}
            />
          )}
        </FailedProblem>
      ))}
    </section>
  );
}

/** Of a policy that was mostly rewritten, the few words that stayed would only be noise. */
function differences(before: string, after: string): { value: string; added?: boolean; removed?: boolean }[] {
  const parts = diffWordsWithSpace(before, after, { timeout: DIFF_PATIENCE_MS }) ?? [];
  const kept = parts
    .filter(({ added, removed }) => !added && !removed)
    .map(({ value }) => value.trim())
    .join(' ');
  return kept.length > before.length / 3
    ? parts
    : [
        { value: `${before}\n`, removed: true },
        { value: after, added: true },
      ];
}

function TextDifference({ before, after }: { before: string; after: string }): ReactNode {
  const parts = useMemo(() => differences(before, after), [before, after]);
  return (
    <Verbatim kind="policy-difference">
      {[...parts.entries()].map(([place, { value, added, removed }]) =>
        added ? <ins key={place}>{value}</ins> : removed ? <del key={place}>{value}</del> : value,
      )}
    </Verbatim>
  );
}

function FailedProblem({ rollout, children }: { rollout: Rollout; children: ReactNode }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details className="failed-problem" onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary className="clipped">
        <b>{rollout.id}</b> <span className="muted">{plainText(rollout.text)}</span>
      </summary>
      {isOpen && (
        <div className="column">
          <Posed rollout={rollout} />
          <RolloutView rollout={rollout} />
          {children}
        </div>
      )}
    </details>
  );
}
