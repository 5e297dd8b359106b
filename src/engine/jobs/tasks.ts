import { AUDIT_TASKS } from '../audit/tasks.ts';

/** What a worker can do. Each loads on first use, so a worker that only solves never loads sharp. */
export const TASKS = {
  solve: async () => (await import('../runs/solve-task.ts')).solveTask,
  ingestImage: async () => (await import('../images/ingest.ts')).ingestImage,
  uprightPng: async () => (await import('../images/display.ts')).uprightPng,
  labelDiagram: async () => (await import('../images/label.ts')).labelDiagram,
  imageForModel: async () => (await import('../images/for-model.ts')).imageForModel,
  similarity: async () => (await import('../comparison/task.ts')).similarityTask,
  readDiagram: async () => (await import('../vision/task.ts')).readDiagram,
  readParquet: async () => (await import('../formats/parquet/task.ts')).readParquet,
  ...AUDIT_TASKS,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
