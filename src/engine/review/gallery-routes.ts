import { z } from 'zod';
import { procedure, router } from '../api/trpc.ts';
import { lastBatch, problemsOfBatch } from '../curation/change-batches.ts';
import { checkTiles, readTiles } from './gallery.ts';
import { MARK_JOB, markingSchema, markProblems, marksSchema, undoMarks } from './marking.ts';

/** More than these are marked in a job, which shows its progress and can be stopped. */
const MARKED_AT_ONCE = 200;

const keysSchema = z.array(z.int());

export const galleryRoutes = router({
  tiles: procedure
    .input(z.object({ keys: keysSchema, batch: z.int().optional() }))
    .query(({ ctx, input }) => readTiles(ctx.workspace, input.keys, input.batch)),
  check: procedure.input(keysSchema).mutation(({ ctx, input }) => checkTiles(ctx, input)),
  /** The asker's own last batch, or else anyone's. */
  lastBatch: procedure.input(z.string()).query(({ ctx: { workspace, author }, input }) => {
    const batch = lastBatch(workspace, input, author) ?? lastBatch(workspace, input);
    return batch && { ...batch, keys: problemsOfBatch(workspace, batch.job) };
  }),
  mark: procedure.input(markingSchema).mutation(({ ctx, input }) => {
    const marking = { ...input, author: ctx.author };
    const isMuch = input.problems.length > MARKED_AT_ONCE;
    return isMuch ? ctx.engine.jobs.start(MARK_JOB, marking).finished : markProblems(marking, ctx);
  }),
  undoMarks: procedure.input(marksSchema).mutation(({ ctx, input }) => undoMarks(ctx, input, ctx.author)),
});
