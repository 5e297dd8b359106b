import { randomUUID } from 'node:crypto';
import { drawSample, randomStream } from '../../src/core/evaluation/sampling.ts';
import { contentAt, saveEdit } from '../../src/engine/annotation/revisions.ts';
import { Engine } from '../../src/engine/engine.ts';
import { chunks } from '../../src/engine/jobs/ordered.ts';
import { addComment } from '../../src/engine/review/comments.ts';
import { saveReview } from '../../src/engine/review/states.ts';
import { pinRows } from '../../src/engine/runs/pins.ts';
import { SOLVE_RUN, solveConfigSchema } from '../../src/engine/runs/solve-run.ts';
import { assign } from '../../src/engine/team/assignments.ts';
import { problemKeys, requireDataset } from '../../src/engine/workspace/problems.ts';
import type { Workspace } from '../../src/engine/workspace/workspace.ts';
import { DATASET, SEED } from './problems.ts';

export const RUNS = 10;
const PEOPLE = ['one', 'two', 'three', 'four'];
/** The sample's problems, which come in turn. */
const ORIGINALS = 20;
const author = 'bench';

/** Edits 5% of the problems, comments on 1%, accepts 20% and shares all among four people. */
export function addReview(workspace: Workspace): void {
  const keys = problemKeys(workspace, requireDataset(workspace, DATASET));
  const share = (part: number, stream: number): number[] =>
    drawSample(keys, keys.length * part, randomStream(SEED, stream));
  workspace.transaction(() => {
    for (const problem of share(0.05, 1)) {
      const source = contentAt(workspace, problem, 0);
      const content = { ...source, literals: source.literals.toReversed() };
      saveEdit(workspace, { problem, editId: randomUUID(), base: 0, kind: 'edit', label: 'Reorder', content }, author);
    }
    for (const problem of share(0.01, 2))
      addComment(workspace, problem, { id: randomUUID(), text: 'Look again.', pin: null }, author);
    for (const problem of share(0.2, 3)) saveReview(workspace, problem, { state: 'accepted', reason: '' }, { author });
    for (const [index, some] of [...chunks(keys, keys.length / PEOPLE.length)].entries())
      assign(workspace, some, PEOPLE[index] as string);
  });
}

/** The solver does one of each original. Ten runs over all problems get copies of those rows, 1 in 23 marked unsolved. */
export async function addRuns(folder: string): Promise<void> {
  const engine = new Engine(folder);
  const { workspace, jobs } = engine;
  const config = solveConfigSchema.parse({ dataset: DATASET });
  const keys = problemKeys(workspace, requireDataset(workspace, DATASET));
  try {
    const solved = jobs.start(
      {
        ...SOLVE_RUN,
        prepare: (_config, _workspace, run) => pinRows(workspace, run, keys.slice(0, ORIGINALS), config.forms),
      },
      config,
    );
    await solved.finished;
    const copy = (run: number): void => {
      pinRows(workspace, run, keys, config.forms);
      workspace.run(
        `UPDATE run_rows AS copy SET (outcome, value, ms, result) = (
           SELECT iif((copy.problem + @run) % 23, outcome, 'unsolved'), value, ms, result FROM run_rows
           WHERE run = @solved AND problem = @first + (copy.problem - @first) % ${ORIGINALS})
         WHERE run = @run`,
        { run, solved: solved.id, first: keys[0] },
      );
    };
    for (let count = 0; count < RUNS; count++)
      await jobs.start(
        { name: SOLVE_RUN.name, prepare: (_config, _workspace, run) => copy(run), run: async () => {} },
        config,
      ).finished;
  } finally {
    await engine.close();
  }
}
