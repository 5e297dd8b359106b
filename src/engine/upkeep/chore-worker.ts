import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../core/errors.ts';
import { type Trouble, troubleOf } from '../workspace/trouble.ts';
import { takeBackup } from './backups.ts';
import { copyWorkspace } from './copy.ts';
import { inspectWorkspace } from './inspect.ts';
import { restoreBackup } from './restore.ts';

const CHORES = { takeBackup, restoreBackup, copyWorkspace, inspectWorkspace };

export type Chores = typeof CHORES;
/** An error loses its class on the way between threads. */
export type ChoreReply = { result: unknown } | { message: string; trouble?: Trouble; isInput: boolean };

const { name, input } = workerData as { name: keyof Chores; input: never };
const reply = (message: ChoreReply): void => parentPort?.postMessage(message);

try {
  reply({ result: await CHORES[name](input) });
} catch (error) {
  reply({ message: (error as Error).message, trouble: troubleOf(error), isInput: error instanceof InputError });
}
