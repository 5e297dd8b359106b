import { type ReactNode, useEffect } from 'react';
import type { Formalized } from '../../core/formalizer/formalize.ts';
import { Rounds } from '../models/Rounds.tsx';
import { StageFields, type Stages, usePossibleStages } from '../runs/StageFields.tsx';
import { api } from '../state/api.ts';
import { PROPOSAL, useEditor } from '../state/editor.ts';
import { closeDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { JobProgress } from '../transfer/JobProgress.tsx';
import { useJob } from '../transfer/use-job.ts';
import { Failure } from '../widgets/Failure.tsx';
import { useForm } from '../widgets/Fields.tsx';
import { Modal } from '../widgets/Modal.tsx';

/** Formalizes the open problem. The result goes to the similarity panel, to be taken over literal by literal. */
export function ProposeDialog(): ReactNode {
  const problem = useEditor((state) => state.open?.problem.key) ?? -1;
  const [form, change] = useForm<Stages>({ without: [] });
  const stages = usePossibleStages(form);
  const { id, result, ...job } = useJob<Formalized>(() => api.formalizing.propose.mutate({ ...stages, problem }));
  useEffect(() => {
    if (!result || id === undefined) return;
    useEditor.setState({
      proposal: {
        problem,
        job: id,
        rounds: result.rounds,
        name: PROPOSAL,
        content: result.formalization,
        revision: 0,
        flags: [],
      },
    });
    usePreferences.setState({ panel: 'similarity', reference: PROPOSAL });
    closeDialog();
  }, [id, result, problem]);
  return (
    <Modal title="Formalize this problem" size="medium">
      <form className="form" onSubmit={job.submit}>
        <p className="hint">The result comes as a list of differences. Nothing changes until you take one over.</p>
        <StageFields value={form} onChange={change} />
        <Failure error={job.error} />
        <footer>
          {job.running && <JobProgress job={job.running} />}
          <button type="submit" className="primary" disabled={job.isBusy}>
            Formalize
          </button>
        </footer>
      </form>
    </Modal>
  );
}

export function ProposalRounds(): ReactNode {
  const proposal = useEditor((state) => state.proposal);
  return (
    <Modal title="How the proposal came about" size="wide">
      {proposal && <Rounds job={proposal.job} rounds={proposal.rounds} />}
    </Modal>
  );
}
