import { constants, setPriority } from 'node:os';
import { workerData } from 'piscina';
import { TASKS, type TaskName } from './tasks.ts';

// Only on Linux does a priority belong to one thread; elsewhere this would slow the whole engine.
if (workerData?.background && process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);

export default async function runTask({ task, input }: { task: TaskName; input: never }): Promise<unknown> {
  return (await TASKS[task]())(input);
}
