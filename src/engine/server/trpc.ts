import { initTRPC, TRPCError } from '@trpc/server';
import { ZodError } from 'zod';
import type { Engine } from '../engine.ts';
import { ConflictError, InputError } from '../errors.ts';
import { describeIssues } from '../validation.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface RouteContext {
  engine: Engine;
  workspace: Workspace;
}

const trpc = initTRPC.context<RouteContext>().create({ isDev: false });

export const router = trpc.router;

/** The window tells by the code whether trying again can help. */
export const procedure = trpc.procedure.use(async ({ next }) => {
  const result = await next();
  const cause = result.ok ? undefined : result.error.cause;
  if (cause instanceof ConflictError) throw new TRPCError({ code: 'CONFLICT', message: cause.message });
  if (cause instanceof InputError) throw new TRPCError({ code: 'BAD_REQUEST', message: cause.message });
  if (cause instanceof ZodError) throw new TRPCError({ code: 'BAD_REQUEST', message: describeIssues(cause) });
  return result;
});
