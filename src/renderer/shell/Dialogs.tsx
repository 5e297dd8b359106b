import type { ReactNode } from 'react';
import { ProposalRounds, ProposeDialog } from '../annotate/ProposeDialog.tsx';
import { AuditDialog } from '../audit/AuditDialog.tsx';
import { BulkFixDialog } from '../audit/BulkFixDialog.tsx';
import { AdoptDialog } from '../cleaning/AdoptDialog.tsx';
import { LabelDialog } from '../cleaning/LabelDialog.tsx';
import { ExportDialog } from '../datasets/ExportDialog.tsx';
import { ImportDialog } from '../datasets/ImportDialog.tsx';
import { ReleaseDialog } from '../datasets/release/ReleaseDialog.tsx';
import { DetectSplitDialog } from '../detect/DetectSplitDialog.tsx';
import { NewProblemDialog } from '../detect/NewProblemDialog.tsx';
import { ProofGraph } from '../editor/proof/ProofGraph.tsx';
import { MarkDialog } from '../gallery/MarkDialog.tsx';
import { ExcludeDialog } from '../review/ExcludeDialog.tsx';
import { QuestionDialog } from '../review/QuestionDialog.tsx';
import { AssignDialog } from '../review/team/AssignDialog.tsx';
import { AuthorDialog } from '../review/team/AuthorDialog.tsx';
import { MergeDialog } from '../review/team/MergeDialog.tsx';
import { RepeatDialog } from '../runs/experiments/ExperimentTools.tsx';
import { ImportRepliesDialog } from '../runs/ImportRepliesDialog.tsx';
import { Inspector } from '../runs/Inspector.tsx';
import { StartDialog } from '../runs/StartDialog.tsx';
import { useDataset } from '../state/catalog.ts';
import { useOverlays } from '../state/overlays.ts';
import { VaryDialog } from '../variants/VaryDialog.tsx';
import { BackupsDialog } from '../workspace/BackupsDialog.tsx';
import { DoctorDialog } from '../workspace/DoctorDialog.tsx';
import { ManageDialog } from '../workspace/ManageDialog.tsx';
import { RemoveDialog } from '../workspace/RemoveDialog.tsx';
import { Palette } from './Palette.tsx';
import { Shortcuts } from './Shortcuts.tsx';

const PLAIN = {
  palette: Palette,
  shortcuts: Shortcuts,
  graph: ProofGraph,
  propose: ProposeDialog,
  rounds: ProposalRounds,
  author: AuthorDialog,
  exclude: ExcludeDialog,
  'new-problem': NewProblemDialog,
  backups: BackupsDialog,
  doctor: DoctorDialog,
};
const ON_DATASET = {
  export: ExportDialog,
  'import-replies': ImportRepliesDialog,
  question: QuestionDialog,
  assign: AssignDialog,
  'merge-changes': MergeDialog,
  'detect-split': DetectSplitDialog,
  label: LabelDialog,
  vary: VaryDialog,
  audit: AuditDialog,
  'bulk-repair': BulkFixDialog,
  adopt: AdoptDialog,
  release: ReleaseDialog,
  manage: ManageDialog,
};

// The features get the dialogs' names without importing the shell.
declare module '../state/overlays.ts' {
  interface SimpleDialogs extends Record<keyof typeof PLAIN | keyof typeof ON_DATASET, unknown> {}
}

export function CurrentDialog(): ReactNode {
  const dialog = useOverlays((state) => state.dialog);
  const dataset = useDataset();
  if (!dialog) return null;
  if (dialog.name === 'import') return <ImportDialog dropped={dialog.dropped} />;
  if (dialog.name === 'remove') return <RemoveDialog removal={dialog.removal} />;
  if (dialog.name === 'repeat') return <RepeatDialog experiment={dialog.experiment} />;
  if (dialog.name === 'mark-tiles') return <MarkDialog {...dialog} />;
  if (dialog.name === 'inspect') return <Inspector {...dialog} />;
  if (dialog.name === 'start') return dataset && <StartDialog dataset={dataset} {...dialog} />;
  if (dialog.name in PLAIN) {
    const Plain = PLAIN[dialog.name as keyof typeof PLAIN];
    return <Plain />;
  }
  const OnDataset = ON_DATASET[dialog.name as keyof typeof ON_DATASET];
  return dataset && <OnDataset dataset={dataset} />;
}
