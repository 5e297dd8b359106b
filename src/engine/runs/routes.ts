import { z } from 'zod';
import { CRITERION_NAMES, RESULT_FORMAT_NAMES } from '../../core/runs/evaluation/settings.ts';
import { procedure, router } from '../api/trpc.ts';
import { pageSchema, resultsPage } from './export.ts';
import { inspectRow } from './inspect.ts';
import { rate } from './ratings.ts';
import { outlineRun, reportRun } from './report.ts';
import { listRuns, readRows, readRun } from './results.ts';
import { resumeRun } from './resume.ts';
import { SOLVE_RUN, solveConfigSchema } from './solve-run.ts';
import { gridOf, headlineFigures } from './tables.ts';

const rowSchema = z.object({ run: z.int(), problem: z.int() });

export const runRoutes = router({
  list: procedure.query(({ ctx }) => listRuns(ctx.workspace)),
  report: procedure.input(z.int()).query(({ ctx, input }) => {
    const report = reportRun(ctx.workspace, input);
    return { ...report, figures: headlineFigures(report) };
  }),
  /** The report without its rows, which `rows` gives a few at a time. */
  outline: procedure.input(z.int()).query(async ({ ctx, input, signal }) => {
    const outline = await outlineRun(ctx.workspace, input, signal);
    return { ...outline, figures: headlineFigures(outline) };
  }),
  rows: procedure
    .input(z.object({ run: z.int(), problems: z.array(z.int()) }))
    .query(({ ctx, input }) => readRows(ctx.workspace, input.run, input.problems)),
  grid: procedure
    .input(z.array(z.int()))
    .query(({ ctx, input }) => gridOf(input.map((id) => readRun(ctx.workspace, id)))),
  compare: procedure
    .input(z.object({ before: z.int(), after: z.int() }))
    .query(({ ctx, input }) => ctx.engine.query('compareRuns', input.before, input.after)),
  inspect: procedure.input(rowSchema).query(({ ctx, input }) => inspectRow(ctx.engine, input.run, input.problem)),
  rate: procedure
    .input(rowSchema.extend({ failed: z.array(z.enum(CRITERION_NAMES)).nullable() }))
    .mutation(({ ctx, input: { failed, ...row } }) => rate(ctx.workspace, { ...row, author: ctx.author }, failed)),
  export: procedure
    .input(z.object({ runs: z.array(z.int()), format: z.enum(RESULT_FORMAT_NAMES), from: pageSchema.optional() }))
    .query(({ ctx, input }) => resultsPage(ctx.workspace, input.runs, input.format, input.from)),
  solve: procedure.input(solveConfigSchema).mutation(({ ctx, input }) => ctx.engine.jobs.start(SOLVE_RUN, input).id),
  resume: procedure.input(z.int()).mutation(({ ctx, input }) => resumeRun(ctx.engine, input).id),
});
