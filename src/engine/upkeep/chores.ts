import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../core/errors.ts';
import { workerFile } from '../paths.ts';
import { WorkspaceError } from '../workspace/trouble.ts';
import type { ChoreReply, Chores } from './chore-worker.ts';

type Outcome<Name extends keyof Chores> = Awaited<ReturnType<Chores[Name]>>;

/** Work on the whole database gets a thread of its own: it stalls neither the engine nor a pool, and needs neither. */
export async function runChore<Name extends keyof Chores>(
  name: Name,
  input: Parameters<Chores[Name]>[0],
): Promise<Outcome<Name>> {
  const worker = new Worker(workerFile('upkeep/chore-worker'), { workerData: { name, input } });
  const [reply] = (await once(worker, 'message')) as [ChoreReply];
  if ('result' in reply) return reply.result as Outcome<Name>;
  if (reply.trouble) throw new WorkspaceError(reply.trouble.kind, reply.trouble.detail);
  throw reply.isInput ? new InputError(reply.message) : new Error(reply.message);
}
