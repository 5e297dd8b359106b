import { router } from '../server/trpc.ts';

export const releaseRoutes = router({});
