import { QueryClient, type QueryKey, type UseQueryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { createTRPCClient, httpLink, isTRPCClientError } from '@trpc/client';
import type { Desktop } from '../../core/common/desktop.ts';
import type { Api } from '../../engine/server/api.ts';
import type { RecoveryApi } from '../../engine/server/recovery-routes.ts';
import { usePreferences } from './preferences.ts';
import { fetchFromEngine } from './session.ts';

const headers = (): Record<string, string> => ({
  'geoform-author': new URLSearchParams({ name: usePreferences.getState().author }).toString(),
});

/** A formalization is too long for a URL, so queries are posted too. */
export const api = createTRPCClient<Api>({
  links: [httpLink({ url: '/api/trpc', methodOverride: 'POST', fetch: fetchFromEngine, headers })],
});

/** Answers even when the workspace cannot be opened. */
export const recovery = createTRPCClient<RecoveryApi>({
  links: [httpLink({ url: '/api/recovery', methodOverride: 'POST', fetch: fetchFromEngine })],
});

/** Nothing expires, since the engine reports changes. Requests are also sent offline, since the engine may be local. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

export const desktop = (window as { desktop?: Desktop<File> }).desktop;

export function errorCode(error: unknown): string | undefined {
  return isTRPCClientError<Api>(error) ? error.data?.code : undefined;
}

export function errorMessage(error: unknown): string {
  return isTRPCClientError(error) && !errorCode(error) ? 'The engine does not answer.' : (error as Error).message;
}

/** Asks a route. Its answer is cached under `name` and the input, and `refresh` with that name asks again. */
export function useRoute<Input, Answer>(
  name: string | QueryKey,
  route: { query(input: Input): Promise<Answer> },
  input: NoInfer<Input>,
  options?: Omit<UseQueryOptions<NoInfer<Answer>>, 'queryKey' | 'queryFn'>,
): UseQueryResult<Answer> {
  return useQuery({ queryKey: [...[name].flat(), input], queryFn: () => route.query(input), ...options });
}

export function refresh(...names: string[]): void {
  for (const name of names) void queries.invalidateQueries({ queryKey: [name] });
}
