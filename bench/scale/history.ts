import { randomUUID } from 'node:crypto';
import { chunks } from '../../src/core/common/lists.ts';
import { drawSample, randomStream } from '../../src/core/common/random.ts';
import { SOURCE, WORKING } from '../../src/core/problem/formalization.ts';
import { Engine } from '../../src/engine/api/engine.ts';
import { refreshProblems } from '../../src/engine/curation/refresh.ts';
import { assign } from '../../src/engine/problems/assignments.ts';
import { addComment } from '../../src/engine/problems/comments.ts';
import { requireDataset } from '../../src/engine/problems/datasets.ts';
import { readPart } from '../../src/engine/problems/parts.ts';
import { problemKeys } from '../../src/engine/problems/problems.ts';
import { markProblem, writePart } from '../../src/engine/problems/revisions.ts';
import { findProblems } from '../../src/engine/problems/search.ts';
import { insertPlannedRows, planRows } from '../../src/engine/runs/run-rows.ts';
import { SOLVE_RUN, solveConfigSchema } from '../../src/engine/runs/solve-run.ts';
import { codeVersion } from '../../src/engine/store/code-versions.ts';
import type { Workspace } from '../../src/engine/store/workspace.ts';
import { DATASET, ORIGINALS, SEED } from './problems.ts';

const RUNS = 10;
const PEOPLE = ['one', 'two', 'three', 'four'];
const author = 'bench';

/** What weeks of work leave in a workspace. */
export async function addHistory(folder: string): Promise<void> {
  const engine = new Engine(folder);
  const { workspace, batchPool: pool } = engine;
  const keys = problemKeys(workspace, requireDataset(workspace, DATASET));
  try {
    addReview(workspace, keys);
    await addRuns(engine, keys);
    await refreshProblems({ workspace, pool }, findProblems(workspace, { dataset: DATASET, state: 'edited' }));
  } finally {
    await engine.close();
  }
}

/** Edits 5% of the problems, comments on 1%, accepts 20% and shares all among four people. */
function addReview(workspace: Workspace, keys: number[]): void {
  const share = (part: number, stream: number): number[] =>
    drawSample(keys, keys.length * part, randomStream(SEED, stream));
  workspace.transaction(() => {
    for (const problem of share(0.05, 1)) {
      const source = readPart(workspace, problem, SOURCE);
      const content = { ...source, literals: source.literals.toReversed() };
      writePart(workspace, { problem, part: WORKING, label: 'Reorder', content }, author);
    }
    for (const problem of share(0.01, 2))
      addComment(workspace, problem, { id: randomUUID(), text: 'Look again.', pin: null }, author);
    for (const problem of share(0.2, 3)) markProblem(workspace, problem, { state: 'accepted', reason: '' }, author);
    for (const [index, some] of [...chunks(keys, keys.length / PEOPLE.length)].entries())
      assign(workspace, some, PEOPLE[index] as string);
  });
}

/** The solver does one of each original. Ten runs over all problems get copies of those rows, 1 in 23 marked unsolved. */
async function addRuns({ workspace, jobs }: Engine, keys: number[]): Promise<void> {
  const config = solveConfigSchema.parse({ dataset: DATASET });
  const over = (problems: number[]): typeof SOLVE_RUN => ({
    ...SOLVE_RUN,
    prepare: (_config, _workspace, run) => planRows(workspace, run, problems, config.forms),
  });
  const solved = jobs.start(over(keys.slice(0, ORIGINALS.length)), config);
  await solved.finished;
  const copy: typeof SOLVE_RUN.run = async (_config, { id: run, signal }) => {
    await insertPlannedRows(workspace, run, config.forms, signal);
    workspace.run(
      `UPDATE run_rows AS copy SET (outcome, value, ms, result) = (
         SELECT iif((copy.problem + @run) % 23, outcome, 'unsolved'), value, ms, result FROM run_rows
         WHERE run = @solved AND problem = @first + (copy.problem - @first) % ${ORIGINALS.length})
       WHERE run = @run`,
      { run, solved: solved.id, first: keys[0] },
    );
  };
  for (let count = 0; count < RUNS; count++) await jobs.start({ ...over(keys), run: copy }, config).finished;
  // As a run that had solved them would leave them.
  workspace.run(
    'UPDATE problems SET outcome_code = ?, last_outcome = (SELECT outcome FROM run_rows WHERE problem = key ORDER BY run DESC)',
    codeVersion('verdict'),
  );
}
