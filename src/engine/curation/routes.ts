import { z } from 'zod';
import { solverInput } from '../../core/solver/input.ts';
import { FOR_READERS } from '../../core/solver/verdict.ts';
import { procedure, router } from '../api/trpc.ts';
import { solveInPool } from '../jobs/solve-in-pool.ts';
import { requireDataset } from '../problems/datasets.ts';
import { readProblem } from '../problems/problems.ts';
import { filterSchema } from '../problems/search.ts';
import { printedBoxes } from '../vision/readings.ts';
import { BULK_FIX_JOB, bulkScopeSchema, previewBulkFix } from './bulk-fix.ts';
import { lastBatch, listedSchema, UNDO_BATCH_JOB } from './change-batches.ts';
import { ADOPT_JOB, CLEAN_JOB, cleanConfigSchema } from './cleaning.ts';
import { filteredProblems } from './filtered.ts';
import { dismissFinding, readFindings, restoreFinding } from './findings.ts';
import { AUDIT_JOB, auditConfigSchema } from './job.ts';
import { viewProgram } from './programs.ts';
import {
  acceptProposal,
  cleaningQueue,
  cleaningScopeSchema,
  openProposal,
  refreshProposal,
  rejectProposal,
  takeBackRejection,
} from './proposals.ts';
import { refreshProblems } from './refresh.ts';
import { acceptRepair, offerRepairs } from './repairs.ts';
import { summarizeAudit } from './summary.ts';
import { takeBackAcceptance } from './take-back.ts';
import { twinsOf } from './twins.ts';

const codeSchema = z.object({ problem: z.int(), code: z.string() });

export const auditRoutes = router({
  start: procedure.input(auditConfigSchema).mutation(({ ctx, input }) => ctx.engine.jobs.start(AUDIT_JOB, input).id),
  summary: procedure
    .input(auditConfigSchema)
    .query(({ ctx, input }) =>
      summarizeAudit(ctx.workspace, requireDataset(ctx.workspace, input.dataset), input.split),
    ),
  /** Audits the problem first if it has changed. */
  findings: procedure.input(z.int()).query(async ({ ctx, input }) => {
    const wasStale = (await refreshProblems(ctx, [input])) > 0;
    return {
      wasStale,
      findings: readFindings(ctx.workspace, input),
      twins: twinsOf(ctx.workspace, input),
    };
  }),
  dismiss: procedure
    .input(codeSchema.extend({ reason: z.string() }))
    .mutation(({ ctx, input }) => dismissFinding(ctx.workspace, input.problem, input.code, input.reason, ctx.author)),
  restore: procedure
    .input(codeSchema)
    .mutation(({ ctx, input }) => restoreFinding(ctx.workspace, input.problem, input.code)),
  repairs: procedure.input(z.int()).query(({ ctx, input }) => offerRepairs(ctx, input)),
  program: procedure
    .input(z.int())
    .query(({ ctx, input }) => viewProgram({ workspace: ctx.workspace, pool: ctx.engine.livePool }, input)),
  acceptRepair: procedure
    .input(codeSchema)
    .mutation(({ ctx, input }) => acceptRepair(ctx, input.problem, input.code, ctx.author)),
  previewBulkFix: procedure
    .input(bulkScopeSchema)
    .query(({ ctx, input, signal }) => previewBulkFix({ ...ctx, signal }, input)),
  bulkFix: procedure
    .input(bulkScopeSchema.extend({ listed: listedSchema }))
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(BULK_FIX_JOB, { ...input, author: ctx.author }).id),
  lastBatch: procedure.input(z.string()).query(({ ctx, input }) => lastBatch(ctx.workspace, input, ctx.author)),
  undoBatch: procedure
    .input(z.object({ dataset: z.string(), shown: z.int().optional(), only: z.array(z.int()).optional() }))
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(UNDO_BATCH_JOB, { ...input, author: ctx.author }).id),
});

export const cleaningRoutes = router({
  start: procedure
    .input(cleanConfigSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(CLEAN_JOB, { ...input, author: ctx.author }).id),
  queue: procedure.input(cleaningScopeSchema).query(({ ctx, input }) => cleaningQueue(ctx.workspace, input)),
  /** With the problem, and the proof after the change. */
  proposal: procedure.input(z.int()).query(async ({ ctx, input }) => {
    await refreshProposal(ctx, input);
    const proposal = openProposal(ctx.workspace, input);
    if (!proposal) return null;
    const { status, proof } = await solveInPool(ctx.engine.livePool, solverInput(proposal.content), FOR_READERS);
    const stored = readProblem(ctx.workspace, input);
    return {
      ...proposal,
      stored,
      printed: printedBoxes(ctx.workspace, stored),
      proof: status === 'solved' ? proof : [],
    };
  }),
  /** Gives the revision, by which it can be taken back. */
  accept: procedure
    .input(codeSchema)
    .mutation(({ ctx, input }) => acceptProposal(ctx.workspace, input.problem, ctx.author, input.code)),
  reject: procedure
    .input(codeSchema)
    .mutation(({ ctx, input }) => rejectProposal(ctx.workspace, input.problem, ctx.author, input.code)),
  /** Without a revision, the decision was a rejection. */
  takeBack: procedure
    .input(z.object({ problem: z.int(), revision: z.int().optional() }))
    .mutation(async ({ ctx, input: { problem, revision } }) => {
      if (revision === undefined) takeBackRejection(ctx.workspace, problem, ctx.author);
      else takeBackAcceptance(ctx.workspace, problem, revision, ctx.author);
      await refreshProposal(ctx, problem);
    }),
  adopt: procedure
    .input(z.object({ filter: filterSchema, forms: z.string() }))
    .mutation(async ({ ctx, input: { filter, forms } }) => {
      const keys = await filteredProblems(ctx.engine, filter);
      return ctx.engine.jobs.start(ADOPT_JOB, { dataset: filter.dataset, forms, keys, author: ctx.author }).id;
    }),
});
