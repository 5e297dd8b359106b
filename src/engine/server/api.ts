import { z } from 'zod';
import { procedure, router } from '../api/trpc.ts';
import { accountRoutes } from '../curation/account-routes.ts';
import { visionRoutes } from '../curation/detect-routes.ts';
import { labellingRoutes } from '../curation/labelling/routes.ts';
import { auditRoutes, cleaningRoutes } from '../curation/routes.ts';
import { comparisonRoutes } from '../datasets/comparison/routes.ts';
import { transferRoutes } from '../datasets/routes.ts';
import { housekeepingRoutes } from '../housekeeping/routes.ts';
import { modelRoutes } from '../models/routes.ts';
import { releaseRoutes } from '../release/routes.ts';
import { galleryRoutes } from '../review/gallery-routes.ts';
import { catalogRoutes } from '../review/list-routes.ts';
import { annotationRoutes } from '../review/problem-routes.ts';
import { reviewRoutes } from '../review/routes.ts';
import { teamRoutes } from '../review/team-routes.ts';
import { evaluationRoutes } from '../runs/evaluation/routes.ts';
import { evolutionRoutes } from '../runs/evolution/routes.ts';
import { experimentRoutes } from '../runs/experiments/routes.ts';
import { formalizingRoutes } from '../runs/formalizing/routes.ts';
import { policyRoutes } from '../runs/policies/routes.ts';
import { runRoutes } from '../runs/routes.ts';
import { variantRoutes } from '../variants/routes.ts';

const jobRoutes = router({
  read: procedure.input(z.int()).query(({ ctx, input }) => ctx.engine.jobs.read(input)),
  cancel: procedure.input(z.int()).mutation(({ ctx, input }) => ctx.engine.jobs.stop(input, 'cancelled')),
  pause: procedure.input(z.int()).mutation(({ ctx, input }) => ctx.engine.jobs.stop(input, 'paused')),
});

export const api = router({
  account: accountRoutes,
  annotation: annotationRoutes,
  catalog: catalogRoutes,
  comparison: comparisonRoutes,
  evaluation: evaluationRoutes,
  evolution: evolutionRoutes,
  experiments: experimentRoutes,
  formalizing: formalizingRoutes,
  gallery: galleryRoutes,
  housekeeping: housekeepingRoutes,
  jobs: jobRoutes,
  labelling: labellingRoutes,
  models: modelRoutes,
  policies: policyRoutes,
  runs: runRoutes,
  transfer: transferRoutes,
  audit: auditRoutes,
  cleaning: cleaningRoutes,
  release: releaseRoutes,
  review: reviewRoutes,
  team: teamRoutes,
  variants: variantRoutes,
  vision: visionRoutes,
});

export type Api = typeof api;
