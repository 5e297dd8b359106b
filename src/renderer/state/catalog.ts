import { queryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { keepingPlace } from '../../core/review/listing.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api, queries } from './api.ts';
import { type Navigation, showProblem, useNavigation } from './navigation.ts';
import { usePreferences } from './preferences.ts';

export function useDatasets(): UseQueryResult<DatasetOverview[]> {
  return useQuery({ queryKey: ['datasets'], queryFn: () => api.catalog.datasets.query() });
}

export function useDataset(): DatasetOverview | undefined {
  const name = useNavigation((state) => state.dataset);
  return useDatasets().data?.find((dataset) => dataset.name === name);
}

type Listing = Pick<Navigation, 'dataset' | 'filter' | 'scope'>;

/** The problems in the list: those of the filter, within the scope and in its order if there is one. */
export function listQuery({ dataset, filter, scope }: Listing): ReturnType<typeof queryOptions<number[]>> {
  const queryKey = ['list', dataset, filter, scope?.id];
  return queryOptions<number[]>({
    queryKey,
    // A list by state or suspicion is soon out of date, so one that is left is not kept.
    gcTime: 0,
    queryFn: async () => {
      const find = usePreferences.getState().blind ? api.team.findBlind : api.catalog.find;
      const found = dataset === null ? [] : await find.query({ ...filter, dataset });
      const passing = new Set(found);
      const keys = scope ? scope.keys.filter((key) => passing.has(key)) : found;
      const isQueue = filter.order || filter.review || filter.finding || filter.severity;
      return isQueue
        ? keepingPlace(queries.getQueryData(queryKey) ?? [], keys, useNavigation.getState().problem)
        : keys;
    },
  });
}

export function neighbour(steps: number): number | undefined {
  const navigation = useNavigation.getState();
  const keys = queries.getQueryData(listQuery(navigation).queryKey) ?? [];
  const index = keys.indexOf(navigation.problem ?? -1);
  return keys[index < 0 ? 0 : index + steps];
}

/** A name or a position that is being typed belongs to the problem on screen. */
export function commitTyping(): void {
  document.querySelector<HTMLElement>('.selection-bar input:focus')?.blur();
}

export function stepProblem(steps: number): void {
  commitTyping();
  const key = neighbour(steps);
  if (key !== undefined) showProblem(key);
}
