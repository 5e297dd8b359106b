import { initTRPC } from '@trpc/server';
import { z } from 'zod';
import { typedPath } from '../api/user-paths.ts';
import { listBackups, requireBackup } from '../backups/backups.ts';
import { runBackupTask } from '../backups/in-thread.ts';
import type { WorkspaceHost } from './workspace-host.ts';

const { router, procedure } = initTRPC.context<{ host: WorkspaceHost }>().create({ isDev: false });

const path = z.string().trim().min(1).transform(typedPath);

/** An API of its own, because these must answer when there is no engine. */
export const recoveryApi = router({
  status: procedure.query(({ ctx }) => ctx.host.status),
  backups: procedure.query(({ ctx }) => listBackups(ctx.host.status.folder)),
  backUp: procedure.mutation(({ ctx }) =>
    runBackupTask('takeBackup', { folder: ctx.host.status.folder, kind: 'manual' }),
  ),
  removeBackup: procedure
    .input(z.string())
    .mutation(({ ctx, input }) => runBackupTask('removeBackup', { folder: ctx.host.status.folder, name: input })),
  missingImages: procedure.input(z.string()).query(({ ctx, input }) => {
    const { folder } = ctx.host.status;
    return runBackupTask('warnOfMissingImages', { folder, file: requireBackup(folder, input).path });
  }),
  restore: procedure
    .input(z.object({ name: z.string(), withoutImages: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.host.restore(input.name, input)),
  copy: procedure
    .input(path)
    .mutation(({ ctx, input }) => runBackupTask('copyWorkspace', { folder: ctx.host.status.folder, to: input })),
  moveTo: procedure.input(path).mutation(({ ctx, input }) => ctx.host.moveTo(input)),
  reopen: procedure
    .input(z.object({ folder: path.optional(), mustExist: z.boolean().default(true) }))
    .mutation(({ ctx, input }) => ctx.host.reopen(input.folder, input)),
  doctor: procedure.query(async ({ ctx }) => (await import('./doctor.ts')).examine(ctx.host.status.folder)),
});

export type RecoveryApi = typeof recoveryApi;
