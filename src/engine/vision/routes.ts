import { router } from '../server/trpc.ts';

export const visionRoutes = router({});
