import { DetectSplitDialog } from './DetectSplitDialog.tsx';
import { NewProblemDialog } from './NewProblemDialog.tsx';

export const DETECT_DIALOGS = { 'detect-split': DetectSplitDialog, 'new-problem': NewProblemDialog };
