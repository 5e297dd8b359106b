import { InputError } from '../../core/common/errors.ts';
import { Workspace } from '../store/workspace.ts';

/** Queries that read a whole data set or run. They would hold the engine up, so a worker answers them. */
const QUERIES = {
  planExperiment: async () => (await import('../runs/experiments/plan.ts')).planExperiment,
  reportRuns: async () => (await import('../runs/experiments/report.ts')).reportRuns,
  compareRuns: async () => (await import('../runs/results.ts')).compareRuns,
  reviewOverview: async () => (await import('../review/overview.ts')).reviewOverview,
  eligibleKeys: async () => (await import('../release/plan.ts')).eligibleKeys,
  summarizeRelease: async () => (await import('../release/preview.ts')).summarizeRelease,
  planRemoval: async () => (await import('../housekeeping/removal-plan.ts')).planRemoval,
};

type LoadedQueries = { [Name in keyof typeof QUERIES]: Awaited<ReturnType<(typeof QUERIES)[Name]>> };

// The engine gets their types without importing the features that they belong to.
declare module '../api/engine.ts' {
  interface LongQueries extends LoadedQueries {}
}

/** An error loses its class on the way between threads, so an InputError is returned as `refusal`. */
export async function answerQuery({
  folder,
  name,
  args,
}: {
  folder: string;
  name: string;
  args: unknown[];
}): Promise<{ result: unknown } | { refusal: string }> {
  const query = (await QUERIES[name as keyof typeof QUERIES]()) as (
    workspace: Workspace,
    ...args: unknown[]
  ) => unknown;
  const workspace = new Workspace(folder);
  try {
    // One transaction, so that it reads one state.
    return { result: workspace.db.transaction(() => query(workspace, ...args))() };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  } finally {
    workspace.close();
  }
}
