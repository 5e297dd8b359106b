import { initTRPC } from '@trpc/server';
import { z } from 'zod';
import { typedPath } from '../transfer/user-paths.ts';
import { listBackups } from './backups.ts';
import { runChore } from './chores.ts';
import type { Keeper } from './keeper.ts';

const { router, procedure } = initTRPC.context<{ keeper: Keeper }>().create({ isDev: false });

const path = z.string().trim().min(1).transform(typedPath);

/** An API of its own, because these must answer when there is no engine. */
export const upkeepApi = router({
  status: procedure.query(({ ctx }) => ctx.keeper.status),
  backups: procedure.query(({ ctx }) => listBackups(ctx.keeper.status.folder)),
  backUp: procedure.mutation(({ ctx }) => runChore('takeBackup', { folder: ctx.keeper.status.folder, kind: 'manual' })),
  restore: procedure.input(z.string()).mutation(({ ctx, input }) => ctx.keeper.restore(input)),
  copy: procedure
    .input(path)
    .mutation(({ ctx, input }) => runChore('copyWorkspace', { folder: ctx.keeper.status.folder, to: input })),
  moveTo: procedure.input(path).mutation(({ ctx, input }) => ctx.keeper.moveTo(input)),
  reopen: procedure
    .input(z.object({ folder: path.optional(), mustExist: z.boolean().default(true) }))
    .mutation(({ ctx, input }) => ctx.keeper.reopen(input.folder, input)),
  doctor: procedure.query(async ({ ctx }) => (await import('./doctor.ts')).examine(ctx.keeper.status.folder)),
});

export type UpkeepApi = typeof upkeepApi;
