import { router } from '../server/trpc.ts';

export const upkeepRoutes = router({});
