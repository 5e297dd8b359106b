import { queryOptions } from '@tanstack/react-query';
import { create } from 'zustand';
import type { Reading } from '../../core/vision/reading.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { api, queries } from './api.ts';

/** What the diagram shows of the Detect panel while it is open, in the working formalization's names. */
export const useShownReading = create<{ reading: Reading | null }>(() => ({ reading: null }));

export function readingQuery({ key, image }: StoredProblem): ReturnType<typeof queryOptions<Reading>> {
  return queryOptions<Reading>({
    queryKey: ['reading', image?.hash],
    queryFn: () => api.vision.read.query(key),
    gcTime: 60_000,
  });
}

/** The detected points, if they are known yet. Asking starts the detection. */
export function detectedPoints(problem: StoredProblem): Reading['points'] {
  const query = readingQuery(problem);
  const state = queries.getQueryState<Reading>(query.queryKey);
  if (!state && problem.image) void queries.prefetchQuery(query);
  return state?.data?.points ?? [];
}
