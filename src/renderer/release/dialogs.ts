import { ReleaseDialog } from './ReleaseDialog.tsx';

export const RELEASE_DIALOGS = { release: ReleaseDialog };
