import { initTRPC, TRPCError } from '@trpc/server';
import { ZodError } from 'zod';
import { ConflictError, InputError } from '../../core/common/errors.ts';
import { describeIssues, inWords } from '../../core/common/validation.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Engine } from './engine.ts';

export interface RouteContext {
  engine: Engine;
  workspace: Workspace;
  /** The name that the window gave. Routes see the engine's own when it gave none. */
  author?: string;
}

/** Several people can share one server, so each request says whose it is. */
export function authorOf(request: Request): string | undefined {
  const name = new URLSearchParams(request.headers.get('geoform-author') ?? '').get('name');
  return name?.trim().slice(0, 80);
}

const trpc = initTRPC.context<RouteContext>().create({ isDev: false });

export const router = trpc.router;

/** The window tells by the code whether trying again can help. */
export const procedure = trpc.procedure.use(async ({ ctx, next }) => {
  // The live worker is kept for the verdict, so a route's work goes to the batch pool.
  const result = await next({ ctx: { author: ctx.author || ctx.engine.author, pool: ctx.engine.batchPool } });
  const cause = result.ok ? undefined : result.error.cause;
  if (cause instanceof ConflictError) throw new TRPCError({ code: 'CONFLICT', message: cause.message });
  if (cause instanceof InputError) throw new TRPCError({ code: 'BAD_REQUEST', message: cause.message });
  if (cause instanceof ZodError) throw new TRPCError({ code: 'BAD_REQUEST', message: describeIssues(cause, inWords) });
  return result;
});
