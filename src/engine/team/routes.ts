import { router } from '../server/trpc.ts';

export const teamRoutes = router({});
