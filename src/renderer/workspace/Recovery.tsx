import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { WorkspaceStatus } from '../../engine/server/workspace-host.ts';
import type { Trouble } from '../../engine/store/trouble.ts';
import { useEngine } from '../state/engine-events.ts';
import { openDialog } from '../state/overlays.ts';
import { useSaving } from '../state/saving.ts';
import { Button } from '../widgets/Buttons.tsx';
import { RecoveryOptions } from './RecoveryOptions.tsx';

/** In place of the studio, when the workspace cannot be opened at all. */
export function RecoveryScreen({ status, trouble }: { status: WorkspaceStatus; trouble: Trouble }): ReactNode {
  return (
    <main className="recovery">
      <section>
        <h1>Geoform Studio cannot open this workspace</h1>
        <h2>
          <TriangleAlert />
          {trouble.title}
        </h2>
        <RecoveryOptions status={status} trouble={trouble} onSolved={() => location.reload()} />
      </section>
    </main>
  );
}

/** Above the studio, when trouble comes in mid-work. `folder` is the workspace that the page was loaded with. */
export function TroubleBanner({ folder }: { folder: string }): ReactNode {
  const status = useEngine((state) => state.workspace);
  const isAllSaved = useSaving((state) => state.unsaved.length === 0);
  const hasMoved = status !== null && status.folder !== folder;
  // The page keeps its place and its unsaved edits under the folder's name.
  useEffect(() => {
    if (hasMoved && isAllSaved) location.reload();
  }, [hasMoved, isAllSaved]);
  if (!status?.trouble) return null;
  return (
    <div className="banner" role="alert">
      <TriangleAlert />
      <strong>{status.trouble.title}.</strong>
      <Button onClick={() => openDialog({ name: 'backups' })}>What to do…</Button>
    </div>
  );
}
