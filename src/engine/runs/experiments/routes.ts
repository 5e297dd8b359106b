import { z } from 'zod';
import { PICTURE_FORMATS } from '../../../core/common/chart.ts';
import { procedure, router } from '../../api/trpc.ts';
import { STOP_REQUESTS } from '../../jobs/stop.ts';
import { commandOf } from './config-file.ts';
import { resumeExperiment, startExperiment, stopExperiment } from './control.ts';
import { commandSchema } from './plan.ts';
import { describeExperiment, descriptionSchema, listExperiments, readExperiment } from './records.ts';
import { chartToDraw } from './report.ts';

const idsSchema = z.array(z.int()).min(1);

export const experimentRoutes = router({
  list: procedure.query(({ ctx }) => listExperiments(ctx.workspace)),
  estimate: procedure.input(commandSchema).query(async ({ ctx, input }) => {
    const { runs, problems, calls, warnings } = await ctx.engine.query('planExperiment', input);
    return { runs: runs.length, problems, calls, warnings };
  }),
  start: procedure
    .input(commandSchema)
    .mutation(
      async ({ ctx, input }) =>
        startExperiment(ctx.engine, await ctx.engine.query('planExperiment', input))[0]?.id as number,
    ),
  command: procedure
    .input(z.int())
    .query(({ ctx, input }) => commandOf(ctx.workspace, readExperiment(ctx.workspace, input))),
  describe: procedure
    .input(descriptionSchema.extend({ id: z.int() }))
    .mutation(({ ctx, input }) => describeExperiment(ctx.workspace, input.id, input)),
  stop: procedure
    .input(z.object({ id: z.int(), how: z.enum(STOP_REQUESTS) }))
    .mutation(({ ctx, input }) => stopExperiment(ctx.engine, input.id, input.how)),
  resume: procedure
    .input(z.int())
    .mutation(({ ctx, input }) => resumeExperiment(ctx.engine, input).map(({ id }) => id)),
  report: procedure.input(idsSchema).query(({ ctx, input }) => ctx.engine.query('reportRuns', input)),
  /** In base64. */
  chart: procedure
    .input(
      z.object({
        runs: idsSchema,
        name: z.string(),
        format: z.enum(PICTURE_FORMATS),
        printsProvenance: z.boolean().default(false),
      }),
    )
    .query(async ({ ctx: { engine }, input: { runs, name, ...how } }) => {
      const report = await engine.query('reportRuns', runs);
      const drawn = await engine.batchPool.run('drawChart', { ...chartToDraw(report, name), ...how });
      return Buffer.from(drawn).toString('base64');
    }),
});
