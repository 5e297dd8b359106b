import type { ReactNode } from 'react';
import { recovery, refresh } from '../state/api.ts';
import { useEngine } from '../state/engine-events.ts';
import { closeDialog, notify } from '../state/overlays.ts';
import { allSaved, sendUnsaved } from '../state/saving.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';
import { BackupList } from './BackupList.tsx';
import { FolderForm } from './FolderForm.tsx';
import { RecoveryOptions } from './RecoveryOptions.tsx';

export function BackupsDialog(): ReactNode {
  const status = useEngine((state) => state.workspace);
  const backUp = useAction({
    mutationFn: () => allSaved().then(() => recovery.backUp.mutate()),
    onSuccess: () => refresh('backups'),
  });
  if (status?.trouble) {
    return (
      <Modal title={status.trouble.title} size="medium">
        <RecoveryOptions status={status} trouble={status.trouble} onSolved={goOn} />
      </Modal>
    );
  }
  return (
    <Modal title="Backups" size="medium">
      <div className="row">
        <p className="grow hint">
          While the workspace changes, it is backed up every 15 minutes. The last 4 are kept, and one for each of 7 days
          and 4 weeks. Those before a removal or an update are kept for 30 days, and those taken by hand stay.
        </p>
        <Button className="primary" disabled={backUp.isPending} onClick={() => backUp.mutate()}>
          {backUp.isPending ? 'Backing up…' : 'Back up now'}
        </Button>
      </div>
      <Failure error={backUp.error ?? status?.backupFailure} />
      <BackupList canRemove whenEmpty="There is no backup yet. Take the first one now." before={allSaved} />
      <FolderForm
        label="Backups share the workspace's disk. Keep a full copy on another one, in a new or empty folder"
        verb="Copy"
        done="Copied, with the images. The copy opens as a workspace."
        onSubmit={(to) => allSaved().then(() => recovery.copy.mutate(to))}
      />
    </Modal>
  );
}

function goOn(): void {
  closeDialog();
  notify('The workspace is open again.');
  void sendUnsaved();
}
