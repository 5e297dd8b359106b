import { z } from 'zod';
import { ROLES } from '../../core/chat/profile.ts';
import { MOST_SCALE } from '../../core/runs/formalizer/view.ts';
import { procedure, router } from '../api/trpc.ts';
import { readCall } from './calls.ts';
import { testConnection } from './connection-test.ts';
import { hasStoredKey } from './keys.ts';
import { pictureUrl } from './pictures.ts';
import { assignRole, listProfiles, profileSchema, readRoles, removeProfile, saveProfile } from './profiles.ts';
import { copyPrompts, listPrompts } from './prompt-files.ts';

const position = z.object({ x: z.number(), y: z.number() });
const keypoints = z.array(position.extend({ name: z.string() }));
const box = z.object({ left: z.number(), top: z.number(), right: z.number(), bottom: z.number() });
const pictureSchema = z.object({
  image: z.string(),
  points: keypoints.optional(),
  view: z
    .object({
      frame: box,
      scale: z.number().positive().max(MOST_SCALE),
      added: keypoints,
      others: z.array(position),
      texts: z.array(box),
    })
    .optional(),
});

export const modelRoutes = router({
  list: procedure.query(({ ctx: { workspace } }) => {
    const profiles = listProfiles(workspace);
    const keyed = profiles.flatMap(({ servers }) => servers.map(({ url }) => url)).filter(hasStoredKey);
    return { profiles, keyed, roles: readRoles(workspace), prompts: listPrompts(workspace) };
  }),
  save: procedure.input(profileSchema).mutation(({ ctx, input }) => saveProfile(ctx.workspace, input)),
  remove: procedure.input(z.string()).mutation(({ ctx, input }) => removeProfile(ctx.workspace, input)),
  assign: procedure
    .input(z.object({ role: z.enum(ROLES), profile: z.string() }))
    .mutation(({ ctx, input }) => assignRole(ctx.workspace, input.role, input.profile)),
  test: procedure.input(profileSchema).mutation(({ input }) => testConnection(input)),
  copyPrompts: procedure.mutation(({ ctx }) => copyPrompts(ctx.workspace)),
  readCall: procedure
    .input(z.object({ job: z.int(), call: z.string() }))
    .query(({ ctx, input }) => readCall(ctx.workspace, input.job, input.call)),
  picture: procedure
    .input(pictureSchema)
    .query(({ ctx, input }) => pictureUrl({ workspace: ctx.workspace, pool: ctx.engine.batchPool }, input)),
});
