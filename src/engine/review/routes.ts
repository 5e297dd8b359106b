import { router } from '../server/trpc.ts';

export const reviewRoutes = router({});
