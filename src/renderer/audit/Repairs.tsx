import { Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { count } from '../../core/common/numbers.ts';
import { creditedEdits } from '../../core/editing/edits.ts';
import { literalTexts } from '../../core/problem/formalization.ts';
import type { OfferedRepair } from '../../engine/curation/repairs.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { EditList } from '../editor/Edits.tsx';
import { ProofSteps } from '../editor/proof/ProofSteps.tsx';
import { api } from '../state/api.ts';
import { acceptProposed, useEditor, working } from '../state/editor.ts';
import { reloadProblems } from '../state/problem-loader.ts';
import { useSaving } from '../state/saving.ts';
import { useAction } from '../state/use-action.ts';
import { Button, LinkButton } from '../widgets/Buttons.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { useRepairs } from './queries.ts';

export function Repairs({ problem }: { problem: StoredProblem }): ReactNode {
  const { data, error, isFetching } = useRepairs(problem);
  const isUnsaved = useSaving(({ unsaved }) => unsaved.length > 0);
  if (error) return <Failure error={error} />;
  if (!data?.length) {
    const note = isFetching
      ? 'Looking for a repair…'
      : 'The question, the diagram and the other formalizations support no change that leads to the key.';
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
  const { code, label, outcome, proof, edits } = repair;
  const [showsProof, setShowsProof] = useState(false);
  const accepting = useAction({
    async mutationFn() {
      useEditor.setState({ pointedAt: null });
      // An edit of the formalization goes through the editor, which can undo it.
      if (edits[0]?.kind !== 'answer' && edits[0]?.kind !== 'program')
        return acceptProposed(label, 'cleaning', (figure) => creditedEdits(figure, edits));
      await api.audit.acceptRepair.mutate({ problem, code });
      await reloadProblems();
    },
  });

  return (
    <li className="repair">
      <div className="row">
        <Wrench />
        <b className="grow">{count(edits.length, 'change')}</b>
        <Button
          className="accept"
          aria-label={`Accept: ${label}`}
          disabled={isStale || accepting.isPending}
          onClick={() => accepting.mutate()}
        >
          Accept
        </Button>
      </div>
      <EditList edits={edits} literals={literalTexts(working())} />
      <p className="muted">
        {outcome}{' '}
        {proof.length > 0 && (
          <LinkButton aria-expanded={showsProof} onClick={() => setShowsProof(!showsProof)}>
            Proof in {count(proof.length, 'step')}
          </LinkButton>
        )}
      </p>
      {showsProof && <ProofSteps proof={proof} />}
      <Failure error={accepting.error} />
    </li>
  );
}
