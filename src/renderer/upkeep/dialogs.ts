import { BackupsDialog } from './BackupsDialog.tsx';
import { DoctorDialog } from './DoctorDialog.tsx';

export const UPKEEP_DIALOGS = { backups: BackupsDialog, doctor: DoctorDialog };
