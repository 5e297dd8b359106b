import type { ReactNode } from 'react';
import type { WorkspaceStatus } from '../../engine/server/workspace-host.ts';
import type { Trouble } from '../../engine/store/trouble.ts';
import { desktop, recovery } from '../state/api.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { BackupList } from './BackupList.tsx';
import { FolderForm } from './FolderForm.tsx';

const NO_BACKUP =
  'This workspace has none. Put a copy of workspace.sqlite there, or go on in another workspace. The sqlite3 shell can often read a damaged file with ".recover".';

interface Props {
  status: WorkspaceStatus;
  trouble: Trouble;
  onSolved(): void;
}

/** What happened to the workspace, and what can be done about it from here. */
export function RecoveryOptions({
  status: { folder, isOpen },
  trouble: { kind, detail, remedy },
  onSolved,
}: Props): ReactNode {
  const reopen = useAction({
    mutationFn: (mustExist: boolean) => recovery.reopen.mutate({ mustExist }),
    onSuccess: onSolved,
  });
  return (
    <div className="form">
      <p className="recovery-cause">
        <code>{folder}</code>
        {detail && <small>{detail}</small>}
      </p>
      <p>{remedy}</p>
      {kind === 'damaged' && <BackupList whenEmpty={NO_BACKUP} onRestored={onSolved} />}
      {kind === 'full' && <BackupList canRemove canRestore={false} whenEmpty="It has no backups to delete." />}
      {(kind === 'full' || kind === 'read-only' || kind === 'failing') && (
        <FolderForm
          label="A new or empty folder"
          verb="Copy, and go on there"
          onSubmit={(to) => recovery.moveTo.mutate(to).then(onSolved)}
        />
      )}
      {kind === 'missing' && (
        <FolderForm
          label="Where it is now"
          verb="Open"
          onSubmit={(moved) => recovery.reopen.mutate({ folder: moved }).then(onSolved)}
        />
      )}
      <Failure error={reopen.error} />
      <footer>
        {kind === 'missing' && !isOpen && (
          <Button onClick={() => reopen.mutate(false)}>Start an empty one there</Button>
        )}
        {desktop && <Button onClick={() => desktop?.openWorkspace()}>Open another workspace…</Button>}
        <Button className="primary" disabled={reopen.isPending} onClick={() => reopen.mutate(kind === 'missing')}>
          Try again
        </Button>
      </footer>
    </div>
  );
}
