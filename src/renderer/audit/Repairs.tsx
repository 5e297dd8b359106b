import { Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { applyRepair, describeOutcome } from '../../core/audit/repairs/repair.ts';
import { count } from '../../core/common/numbers.ts';
import type { OfferedRepair } from '../../engine/curation/repairs.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { ProofSteps } from '../editor/proof/ProofSteps.tsx';
import { api } from '../state/api.ts';
import { edit, useEditor } from '../state/editor.ts';
import { reloadProblems } from '../state/problem-loader.ts';
import { useSaving } from '../state/saving.ts';
import { useAction } from '../state/use-action.ts';
import { Formula } from '../widgets/Formula.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { pointingAtAll } from './pointing.ts';
import { useRepairs } from './queries.ts';

export function Repairs({ problem }: { problem: StoredProblem }): ReactNode {
  const { data, error, isFetching } = useRepairs(problem);
  const isUnsaved = useSaving(({ unsaved }) => unsaved.length > 0);
  if (error) return <Failure error={error} />;
  if (!data?.length) {
    const note = isFetching ? 'Looking for a repair…' : 'No small edit is supported by the question or the diagram.';
    return <p className="panel-note no-repair">{note}</p>;
  }
  return (
    <ul aria-label="Suggested repairs">
      {data.map((repair) => (
        <Offer key={repair.code} problem={problem.key} repair={repair} isStale={isFetching || isUnsaved} />
      ))}
    </ul>
  );
}

function Offer({ problem, repair, isStale }: { problem: number; repair: OfferedRepair; isStale: boolean }): ReactNode {
  const { code, label, support, answer, proof, edit: change } = repair;
  const { remove, add } = change;
  const [showsProof, setShowsProof] = useState(false);
  const accepting = useAction({
    async mutationFn() {
      useEditor.setState({ pointedAt: null });
      // An edit of the formalization goes through the editor, which can undo it.
      if (!change.answer) return void edit(label, (figure) => applyRepair(figure, change));
      await api.audit.acceptRepair.mutate({ problem, code });
      await reloadProblems();
    },
  });
  const lit = pointingAtAll([(add ?? remove)?.text ?? ''], change.rename && [change.rename.from]);
  return (
    <li className="repair">
      <div className="row">
        <Wrench />
        <span className="grow">
          {remove && <code className="removed">−&nbsp;{remove.text}</code>}
          {add && <code className="added">+&nbsp;{add.text}</code>}
          {!remove && !add && <b>{label}</b>}
        </span>
        <button
          type="button"
          className="accept"
          aria-label={`Accept: ${label}`}
          disabled={isStale || accepting.isPending}
          onClick={() => accepting.mutate()}
          {...lit}
        >
          Accept
        </button>
      </div>
      <p className="muted">
        {support} Then <Formula {...answer} />. {describeOutcome(repair)}{' '}
        <button type="button" className="link" aria-expanded={showsProof} onClick={() => setShowsProof(!showsProof)}>
          Proof in {count(proof.length, 'step')}
        </button>
      </p>
      {showsProof && <ProofSteps proof={proof} />}
      <Failure error={accepting.error} />
    </li>
  );
}
