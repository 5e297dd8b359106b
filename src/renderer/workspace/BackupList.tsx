import { useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { backupKindName, fileSize, localTime } from '../../core/common/wording.ts';
import type { Backup } from '../../engine/backups/backups.ts';
import { recovery, refresh, useRoute } from '../state/api.ts';
import { useAction } from '../state/use-action.ts';
import { Button, IconButton } from '../widgets/Buttons.tsx';
import { focusOnMount } from '../widgets/focus.ts';
import { Failure } from '../widgets/Messages.tsx';

interface Props {
  whenEmpty: string;
  canRemove?: boolean;
  canRestore?: boolean;
  /** Runs first; if it fails, nothing is restored. */
  before?(): Promise<void>;
  onRestored?(): void;
}

export function BackupList({ whenEmpty, canRemove, canRestore = true, before, onRestored }: Props): ReactNode {
  const { data: backups, error } = useQuery({
    queryKey: ['backups'],
    queryFn: () => recovery.backups.query(),
    gcTime: 0,
  });
  const [chosen, choose] = useState<Backup>();
  const missing = useRoute('missing-images', recovery.missingImages, chosen?.name ?? '', {
    enabled: chosen !== undefined,
    gcTime: 0,
  }).data;
  const restore = useAction({
    mutationFn: async ({ name }: Backup) => {
      await before?.();
      return recovery.restore.mutate({ name, withoutImages: Boolean(missing) });
    },
    onSuccess: onRestored,
    onSettled: () => {
      choose(undefined);
      refresh('backups');
    },
  });
  const [unwanted, setUnwanted] = useState<Backup>();
  const remove = useAction({
    mutationFn: ({ name }: Backup) => recovery.removeBackup.mutate(name),
    onSettled: () => {
      setUnwanted(undefined);
      refresh('backups');
    },
  });
  if (!backups) return <Failure error={error} />;
  if (backups.length === 0) return <p className="hint">{whenEmpty}</p>;
  return (
    <>
      <div className="recovery-scroll">
        <table className="recovery-table" aria-label="Backups">
          <thead>
            <tr>
              <th>Taken</th>
              <th>Kind</th>
              <th className="numeric">Problems</th>
              <th className="numeric">Edits</th>
              <th className="numeric">Size</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {backups.map((backup) => (
              <tr key={backup.name} className={backup.name === chosen?.name ? 'chosen' : undefined}>
                <td title={backup.name}>{localTime(backup.takenAt)}</td>
                <td>{backupKindName(backup.kind)}</td>
                <td className="numeric">{backup.contents?.problems.toLocaleString('en') ?? 'Damaged'}</td>
                <td className="numeric">{backup.contents?.edits.toLocaleString('en')}</td>
                <td className="numeric">{fileSize(backup.bytes)}</td>
                <td className="numeric">
                  {canRestore && (
                    <Button
                      aria-label={`Restore the backup of ${localTime(backup.takenAt)}`}
                      disabled={!backup.contents || restore.isPending}
                      onClick={() => choose(backup)}
                    >
                      Restore…
                    </Button>
                  )}
                  {canRemove && (
                    <IconButton
                      icon={Trash2}
                      label={`Delete the backup of ${localTime(backup.takenAt)}`}
                      title="Delete…"
                      onClick={() => setUnwanted(backup)}
                    />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {chosen && (
        <div className="row recovery-confirm" key={chosen.name}>
          <span className="grow">
            The whole workspace goes back to {localTime(chosen.takenAt)}, for everyone who has it open. Its present
            state is kept among the backups. {missing && <strong className="warning">{missing}</strong>}
          </span>
          <Button disabled={restore.isPending} onClick={() => choose(undefined)}>
            Cancel
          </Button>
          <Button
            className="primary"
            ref={focusOnMount}
            disabled={restore.isPending}
            onClick={() => restore.mutate(chosen)}
          >
            {restore.isPending ? 'Restoring…' : missing ? 'Restore without them' : 'Restore'}
          </Button>
        </div>
      )}
      {unwanted && (
        <div className="row recovery-confirm">
          <span className="grow">
            The backup of {localTime(unwanted.takenAt)} is deleted for good, with the images that only it needs.
          </span>
          <Button ref={focusOnMount} onClick={() => setUnwanted(undefined)}>
            Cancel
          </Button>
          <Button className="primary" disabled={remove.isPending} onClick={() => remove.mutate(unwanted)}>
            Delete
          </Button>
        </div>
      )}
      {restore.data && !chosen && (
        <p className="good" role="status">
          Restored the backup of {localTime(restore.variables.takenAt)}.{' '}
          {restore.data.undo && 'To undo this, restore the newest one, taken just before.'}
          {restore.data.damaged && `The damaged database is in ${restore.data.damaged}.`}
        </p>
      )}
      {(restore.data?.note ?? remove.data?.note) && (
        <p className="warning" role="status">
          {restore.data?.note ?? remove.data?.note}
        </p>
      )}
      <Failure error={restore.error ?? remove.error} />
    </>
  );
}
