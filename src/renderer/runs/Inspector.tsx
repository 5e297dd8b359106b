import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { score } from '../../core/common/numbers.ts';
import { outcomeName } from '../../core/grading/outcome.ts';
import { describeExplanation } from '../../core/runs/diagnosis/causes.ts';
import { CRITERIA, CRITERION_NAMES, type Criterion } from '../../core/runs/evaluation/settings.ts';
import type { RowInspection } from '../../engine/runs/inspect.ts';
import type { Run } from '../../engine/runs/results.ts';
import { ProofSteps } from '../editor/proof/ProofSteps.tsx';
import { CallView } from '../models/CallView.tsx';
import { Rounds } from '../models/Rounds.tsx';
import { api, refresh } from '../state/api.ts';
import { closeDialog } from '../state/overlays.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Choices } from '../widgets/Choices.tsx';
import { CheckList } from '../widgets/Fields.tsx';
import { Prose } from '../widgets/Formula.tsx';
import { Failure, Remarks } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';
import { openInEditor } from './open-in-editor.ts';

/** One problem of a run at a time, out of `keys`. */
export function Inspector({ run, keys, first }: { run: Run; keys: number[]; first: number }): ReactNode {
  const [index, setIndex] = useState(first);
  const wanted = { run: run.id, problem: keys[index] as number };
  const { data, error } = useQuery({ queryKey: ['inspect', wanted], queryFn: () => api.runs.inspect.query(wanted) });
  const step = (by: number): void => setIndex(Math.max(0, Math.min(keys.length - 1, index + by)));
  const edit = (): void => {
    closeDialog();
    openInEditor(run, 'inspected', keys, wanted.problem);
  };
  return (
    <Modal
      title={`Run ${run.id}, problem ${data?.problem.id ?? '…'}`}
      size="full"
      onKey={(key) => step({ j: 1, k: -1 }[key] ?? 0)}
    >
      <div className="row">
        <Button title="K" onClick={() => step(-1)}>
          Previous
        </Button>
        <Button title="J" onClick={() => step(1)}>
          Next
        </Button>
        <span className="muted grow">{`${index + 1} of ${keys.length}`}</span>
        <Button onClick={edit}>Open in the editor</Button>
      </div>
      <Failure error={error} />
      {data && <Details key={wanted.problem} run={run.id} inspection={data} />}
    </Modal>
  );
}

function Details({
  run,
  inspection: { problem, row, verdict, rating },
}: {
  run: number;
  inspection: RowInspection;
}): ReactNode {
  const { samples = [], diagnosis } = row;
  return (
    <div className="inspector">
      <div className="column">
        {problem.image && (
          <img className="picture" src={`/api/images/${row.image ?? problem.image.hash}`} alt="The diagram" />
        )}
        <p className="question-text">
          <Prose text={problem.text} />
        </p>
        <Choices problem={problem} />
        <p className="row" data-testid="extracted">
          <span className={`outcome ${row.outcome}`}>{outcomeName(row.outcome)}</span>
          Answer <b>{row.answer ?? 'none'}</b> · key <b>{row.expected ?? 'none'}</b>
          {row.jaccard !== undefined && ` · Jaccard ${score(row.jaccard)}`}
        </p>
        {row.outcome !== 'right' && row.message && <p className="remark flush">{row.message}</p>}
        {diagnosis?.cause && (
          <Remarks kind="flush warning" texts={describeExplanation({ ...diagnosis, cause: diagnosis.cause })} />
        )}
        {diagnosis?.isProved === false && row.outcome !== 'right' && (
          <p className="hint">
            The labels of this problem do not prove its key, so the key or the labels may be at fault.
          </p>
        )}
        {(samples.length > 0 || verdict?.status === 'solved') && (
          <Rating run={run} problem={problem.key} stored={rating} />
        )}
      </div>
      <div className="column">
        {row.generation && (
          <section>
            <h3>The policy's description</h3>
            <CallView job={run} call={row.generation} />
          </section>
        )}
        {row.rounds && <Rounds job={run} rounds={row.rounds} />}
        {verdict && (
          <section>
            <h3>The solver: {verdict.status}</h3>
            <ProofSteps proof={verdict.proof} />
          </section>
        )}
        {samples.map(({ call, outcome, answer }, index) => (
          <section key={call}>
            <h3 className="row">
              {samples.length > 1 ? `Sample ${index + 1}` : 'Reply'}
              <span className={`outcome ${outcome}`}>{[answer, outcomeName(outcome)].filter(Boolean).join(': ')}</span>
            </h3>
            <CallView job={run} call={call} marked={call === diagnosis?.call ? diagnosis.falseMeasure : undefined} />
          </section>
        ))}
      </div>
    </div>
  );
}

function Rating({ stored, ...row }: { run: number; problem: number; stored: Criterion[] | null }): ReactNode {
  const [failed, setFailed] = useState(stored);
  const rate = useAction({
    mutationFn: (criteria: Criterion[] | null) => api.runs.rate.mutate({ ...row, failed: criteria }),
    onMutate: setFailed,
    onError: () => setFailed(stored),
    onSuccess: () => refresh('run', 'inspect'),
    scope: { id: 'rating' },
  });
  const allBut = (criteria: readonly Criterion[]): Criterion[] =>
    CRITERION_NAMES.filter((name) => !criteria.includes(name));
  return (
    <div className="form rating">
      <CheckList
        label={failed ? 'Your rating of the reasoning' : 'Rate the reasoning'}
        options={CRITERION_NAMES}
        nameOf={(name) => CRITERIA[name]}
        value={failed ? allBut(failed) : []}
        onChange={(met) => rate.mutate(allBut(met))}
      />
      <div className="row">
        <Button onClick={() => rate.mutate([])}>All four hold</Button>
        <Button onClick={() => rate.mutate(failed ? null : CRITERION_NAMES)}>
          {failed ? 'Take the rating back' : 'None holds'}
        </Button>
      </div>
      <Failure error={rate.error} />
    </div>
  );
}
