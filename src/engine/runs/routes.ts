import { z } from 'zod';
import { PICTURE_FORMATS } from '../../core/common/chart.ts';
import { CRITERION_NAMES, RESULT_FORMAT_NAMES } from '../../core/runs/evaluation/settings.ts';
import { ALL_PROBLEMS } from '../../core/runs/experiments.ts';
import type { ProofStep } from '../../core/solver/verdict.ts';
import { procedure, router } from '../api/trpc.ts';
import { pageSchema, resultsPage } from './export.ts';
import { inspectRow } from './inspect.ts';
import { summarizeProofs } from './proofs.ts';
import { provenanceTable } from './provenance.ts';
import { rate } from './ratings.ts';
import { reportRun } from './report.ts';
import { listRuns, readRun } from './results.ts';
import { resumeRun, unfinishedRunsOn } from './resume.ts';
import { readRows } from './run-rows.ts';
import { breakdownNote, breakdownsOf, headlineFigures } from './tables.ts';

const rowSchema = z.object({ run: z.int(), problem: z.int() });

export const runRoutes = router({
  list: procedure.query(({ ctx }) => listRuns(ctx.workspace)),
  /** It has no rows: `rows` gives those a few at a time. */
  report: procedure.input(z.int()).query(async ({ ctx, input, signal }) => {
    const report = await reportRun(ctx.workspace, input, signal);
    const { groups, causes, lacksProofs } = report;
    const breakdowns = breakdownsOf(report, ALL_PROBLEMS);
    return { groups, causes, lacksProofs, breakdowns, figures: headlineFigures(report), note: breakdownNote(report) };
  }),
  summarizeProofs: procedure
    .input(z.int())
    .mutation(({ ctx, input, signal }) =>
      summarizeProofs({ workspace: ctx.workspace, pool: ctx.engine.batchPool, signal }, input),
    ),
  provenance: procedure
    .input(z.int())
    .query(({ ctx, input }) => provenanceTable(ctx.workspace, [readRun(ctx.workspace, input)])),
  rows: procedure
    .input(z.object({ run: z.int(), problems: z.array(z.int()) }))
    .query(({ ctx, input }) => readRows(ctx.workspace, input.run, input.problems)),
  compare: procedure
    .input(z.object({ before: z.int(), after: z.int() }))
    .query(({ ctx, input }) => ctx.engine.query('compareRuns', input.before, input.after)),
  inspect: procedure.input(rowSchema).query(({ ctx, input }) => inspectRow(ctx.engine, input.run, input.problem)),
  rate: procedure
    .input(rowSchema.extend({ failed: z.array(z.enum(CRITERION_NAMES)).nullable() }))
    .mutation(({ ctx, input: { failed, ...row } }) => rate(ctx.workspace, { ...row, author: ctx.author }, failed)),
  export: procedure
    .input(z.object({ runs: z.array(z.int()), format: z.enum(RESULT_FORMAT_NAMES), from: pageSchema.optional() }))
    .query(({ ctx, input }) => resultsPage(ctx.engine, input.runs, input.format, input.from)),
  unfinishedOn: procedure.input(z.string()).query(({ ctx, input }) => unfinishedRunsOn(ctx.workspace, input)),
  /** In base64. */
  proofGraph: procedure
    .input(z.object({ proof: z.array(z.custom<ProofStep>()), format: z.enum(PICTURE_FORMATS) }))
    .mutation(async ({ ctx, input }) =>
      Buffer.from(await ctx.engine.batchPool.run('drawProofGraph', input)).toString('base64'),
    ),
  resume: procedure.input(z.int()).mutation(({ ctx, input }) => resumeRun(ctx.engine, input).id),
});
