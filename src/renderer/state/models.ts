import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Policy } from '../../engine/runs/policies/library.ts';
import { api } from './api.ts';

export type Models = Awaited<ReturnType<typeof api.models.list.query>>;

export function useModels(): UseQueryResult<Models> {
  return useQuery({ queryKey: ['models'], queryFn: () => api.models.list.query() });
}

export function usePolicies(): UseQueryResult<Policy[]> {
  return useQuery({ queryKey: ['policies'], queryFn: () => api.policies.list.query() });
}
