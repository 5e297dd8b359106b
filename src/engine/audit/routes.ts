import { router } from '../server/trpc.ts';

export const auditRoutes = router({});
