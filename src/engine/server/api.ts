import { annotationRoutes } from '../annotation/routes.ts';
import { auditRoutes } from '../audit/routes.ts';
import { catalogRoutes } from '../catalog/routes.ts';
import { comparisonRoutes } from '../comparison/routes.ts';
import { evaluationRoutes } from '../evaluation/routes.ts';
import { evolutionRoutes } from '../evolution/routes.ts';
import { formalizingRoutes } from '../formalizing/routes.ts';
import { jobRoutes } from '../jobs/routes.ts';
import { modelRoutes } from '../models/routes.ts';
import { policyRoutes } from '../policies/routes.ts';
import { releaseRoutes } from '../release/routes.ts';
import { reviewRoutes } from '../review/routes.ts';
import { runRoutes } from '../runs/routes.ts';
import { teamRoutes } from '../team/routes.ts';
import { transferRoutes } from '../transfer/routes.ts';
import { visionRoutes } from '../vision/routes.ts';
import { router } from './trpc.ts';

export const api = router({
  annotation: annotationRoutes,
  catalog: catalogRoutes,
  comparison: comparisonRoutes,
  evaluation: evaluationRoutes,
  evolution: evolutionRoutes,
  formalizing: formalizingRoutes,
  jobs: jobRoutes,
  models: modelRoutes,
  policies: policyRoutes,
  runs: runRoutes,
  transfer: transferRoutes,
  audit: auditRoutes,
  release: releaseRoutes,
  review: reviewRoutes,
  team: teamRoutes,
  vision: visionRoutes,
});

export type Api = typeof api;
