import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../core/common/errors.ts';
import { type Trouble, troubleOf } from '../store/trouble.ts';
import { damagedBackups, takeBackup } from './backups.ts';
import { copyWorkspace } from './copy.ts';
import { inspectWorkspace } from './inspect.ts';
import { warnOfMissingImages } from './missing-images.ts';
import { restoreBackup } from './restore.ts';
import { freeImages, removeBackup } from './unused-images.ts';

const BACKUP_TASKS = {
  takeBackup,
  restoreBackup,
  copyWorkspace,
  inspectWorkspace,
  freeImages,
  removeBackup,
  damagedBackups,
  warnOfMissingImages,
};

export type BackupTasks = typeof BACKUP_TASKS;
/** An error loses its class on the way between threads. */
export type BackupReply = { result: unknown } | { message: string; trouble?: Trouble; isInput: boolean };

const { name, input } = workerData as { name: keyof BackupTasks; input: never };
const reply = (message: BackupReply): void => parentPort?.postMessage(message);

try {
  reply({ result: await BACKUP_TASKS[name](input) });
} catch (error) {
  reply({ message: (error as Error).message, trouble: troubleOf(error), isInput: error instanceof InputError });
}
