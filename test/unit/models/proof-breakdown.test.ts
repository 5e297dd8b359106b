import { expect, test } from 'vitest';
import { solveSchema } from '../../../src/core/runs/options.ts';
import { summaryOf } from '../../../src/core/solver/proof/summary.ts';
import { inspectRow } from '../../../src/engine/runs/inspect.ts';
import { summarizeProofs } from '../../../src/engine/runs/proofs.ts';
import { reportRun } from '../../../src/engine/runs/report.ts';
import { readRows } from '../../../src/engine/runs/run-rows.ts';
import { SOLVE_RUN } from '../../../src/engine/runs/solve-run.ts';
import { runTables } from '../../../src/engine/runs/tables.ts';
import { lab } from '../../support/model-runs.ts';

test("results break down by the theorems and steps of the proofs that are shown, and a model's by its labels'", async () => {
  const { engine, workspace, evaluate } = await lab(() => '<answer>B</answer>');
  const context = { workspace, pool: engine.batchPool };
  const { id, finished } = engine.jobs.start(SOLVE_RUN, solveSchema.parse({ dataset: 'sample', split: 'val' }));
  await finished;
  expect(await reportRun(workspace, id)).toMatchObject({ lacksProofs: true, byTheorem: [], bySteps: [] });

  await summarizeProofs(context, id);
  const report = await reportRun(workspace, id);
  const shown = new Map();
  for (const { key } of readRows(workspace, id)) {
    const { verdict } = await inspectRow(engine, id, key);
    shown.set(key, summaryOf(verdict.status === 'solved' ? verdict.proof : []));
  }
  expect(new Map(readRows(workspace, id).map(({ key, proof }) => [key, proof]))).toEqual(shown);
  const withPythagoras = [...shown.values()].filter(({ theorems }) => theorems.includes('Pythagorean theorem'));
  expect(report.byTheorem).toContainEqual(
    expect.objectContaining({ name: 'Pythagorean theorem', total: withPythagoras.length }),
  );
  expect(report.bySteps.reduce((sum, { total }) => sum + total, 0)).toBe(shown.size);
  expect(runTables(workspace, report).map(({ caption }) => caption)).toEqual(
    expect.arrayContaining([`Run ${id} by theorem`, `Run ${id} by steps`]),
  );

  const byModel = await evaluate({ split: 'val', sample: 4, given: ['nothing'] });
  await summarizeProofs(context, byModel.id);
  const proved = readRows(workspace, byModel.id).filter(({ diagnosis }) => diagnosis.isProved);
  expect(proved.length).toBeGreaterThan(0);
  for (const { key, proof } of proved) expect(proof).toEqual(shown.get(key));
}, 60_000);
