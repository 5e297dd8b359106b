import type { ReactNode } from 'react';
import { Rounds } from '../models/Rounds.tsx';
import { StageFields, type Stages, usePossibleStages } from '../runs/StageFields.tsx';
import { api } from '../state/api.ts';
import { useEditor } from '../state/editor.ts';
import { closeDialog, notifyError } from '../state/overlays.ts';
import { receiveProposal } from '../state/proposal.ts';
import { allSaved } from '../state/saving.ts';
import { useSubmit } from '../state/use-action.ts';
import { useForm } from '../widgets/Fields.tsx';
import { FormDialog } from '../widgets/Form.tsx';
import { Modal } from '../widgets/Modal.tsx';

/** Formalizes the open problem. The result goes to the similarity panel, to be taken over literal by literal. */
export function ProposeDialog(): ReactNode {
  const problem = useEditor((state) => state.open?.problem);
  const [form, change] = useForm<Stages>({ without: [] });
  const stages = usePossibleStages(form);
  const starting = useSubmit(async () => {
    if (!problem) return;
    await allSaved();
    receiveProposal(await api.formalizing.propose.mutate({ ...stages, problem: problem.key }), problem).catch(
      notifyError,
    );
    closeDialog();
  });
  return (
    <FormDialog title="Formalize this problem" size="medium" verb="Formalize" action={starting}>
      <p className="hint">The result comes as a list of differences. Nothing changes until you take one over.</p>
      <StageFields value={form} onChange={change} />
    </FormDialog>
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
