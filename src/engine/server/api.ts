import { annotationRoutes } from '../annotation/routes.ts';
import { catalogRoutes } from '../catalog/routes.ts';
import { comparisonRoutes } from '../comparison/routes.ts';
import { jobRoutes } from '../jobs/routes.ts';
import { runRoutes } from '../runs/routes.ts';
import { transferRoutes } from '../transfer/routes.ts';
import { router } from './trpc.ts';

export const api = router({
  annotation: annotationRoutes,
  catalog: catalogRoutes,
  comparison: comparisonRoutes,
  jobs: jobRoutes,
  runs: runRoutes,
  transfer: transferRoutes,
});

export type Api = typeof api;
