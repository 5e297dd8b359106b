import { constants, setPriority } from 'node:os';
import { workerData } from 'piscina';
import type { TaskName } from '../jobs/pool.ts';

/** What a worker can do. Each loads on first use, so a worker that only solves never loads sharp. */
const TASKS = {
  solve: async () => (await import('../jobs/solve-task.ts')).solveTask,
  query: async () => (await import('./long-queries.ts')).answerQuery,
  ingestImage: async () => (await import('../images/ingest.ts')).ingestImage,
  uprightPng: async () => (await import('../images/display.ts')).uprightPng,
  labelDiagram: async () => (await import('../images/label.ts')).labelDiagram,
  imageForModel: async () => (await import('../images/for-model.ts')).imageForModel,
  contentOf: async () => (await import('../images/for-model.ts')).contentOf,
  similarity: async () => (await import('../datasets/comparison/task.ts')).similarityTask,
  readDiagram: async () => (await import('../vision/task.ts')).readDiagram,
  drawNames: async () => (await import('../images/names.ts')).drawNames,
  proveProgram: async () => (await import('../../core/programs/from-proof.ts')).programFor,
  withDetected: async () => (await import('../../core/vision/fill.ts')).withDetected,
  diagramFor: async () => (await import('../../core/vision/fill.ts')).diagramTask,
  readParquet: async () => (await import('../datasets/formats/parquet/task.ts')).readParquet,
  readWorkbook: async () => (await import('../datasets/formats/xlsx/task.ts')).readWorkbook,

  provesKey: async () => (await import('../../core/runs/diagnosis/diagnose.ts')).provesKey,
  inOwnNames: async () => (await import('../../core/runs/diagnosis/own-names.ts')).inOwnNames,
  explainWrongAnswer: async () => (await import('../../core/runs/diagnosis/diagnose.ts')).explainWrongAnswer,
  drawVariants: async () => (await import('../images/variants.ts')).drawVariants,
  previewVariants: async () => (await import('../images/variants.ts')).variantsOf,
  drawChart: async () => (await import('../images/chart.ts')).drawChart,
  drawProofGraph: async () => (await import('../images/proof-graph.ts')).drawProofGraph,
  account: async () => (await import('../../core/audit/account/account.ts')).accountOf,
  audit: async () => (await import('../curation/check-task.ts')).checkTask,
  arePicturesAlike: async () => (await import('../curation/check-task.ts')).arePicturesAlike,
  repairs: async () => (await import('../../core/cleaning/repairs.ts')).suggestRepairs,
  propose: async () => (await import('../curation/cleaning-task.ts')).proposeTask,
  mechanicalFixes: async () => (await import('../curation/check-task.ts')).fixTask,
};

type LoadedTasks = { [Name in keyof typeof TASKS]: Awaited<ReturnType<(typeof TASKS)[Name]>> };

// The pool gets the tasks' types without importing the features that they belong to.
declare module '../jobs/pool.ts' {
  interface Tasks extends LoadedTasks {}
}

// Only on Linux does a priority belong to one thread; elsewhere this would slow the whole engine.
if (workerData?.background && process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);

export default async function runTask({ task, input }: { task: TaskName; input: never }): Promise<unknown> {
  return (await TASKS[task]())(input);
}
