import { PROOF_FORMATS, type ProofFormat } from '../../../core/narration/export.ts';
import { useAccount } from '../../state/account.ts';
import { useEditor } from '../../state/editor.ts';
import { notify } from '../../state/overlays.ts';
import { useVerdict } from '../../state/verdict.ts';
import { download } from '../../widgets/download.ts';
import { pageOf } from './page.ts';

export function exportProof(format: ProofFormat): void {
  const problem = useEditor.getState().open?.problem;
  const { result } = useVerdict.getState();
  const { extension, write } = PROOF_FORMATS[format];
  if (!problem || !result) notify('There is no proof to export yet.');
  else
    download(
      `proof-${problem.id}.${extension}`,
      write({
        id: problem.id,
        ...pageOf(problem, result.solved, useAccount.getState().result),
        verdict: { ...result.verdict, doubts: useAccount.getState().doubts },
      }),
    );
}
