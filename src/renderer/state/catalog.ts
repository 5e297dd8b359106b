import { queryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { DatasetOverview } from '../../engine/catalog/datasets.ts';
import { api, queries } from './api.ts';
import { type Navigation, showProblem, useNavigation } from './navigation.ts';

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
  return queryOptions<number[]>({
    queryKey: ['list', dataset, filter, scope?.id],
    queryFn: async () => {
      const found = dataset === null ? [] : await api.catalog.find.query({ ...filter, dataset });
      const passing = new Set(found);
      return scope ? scope.keys.filter((key) => passing.has(key)) : found;
    },
  });
}

export function neighbour(steps: number): number | undefined {
  const navigation = useNavigation.getState();
  const keys = queries.getQueryData(listQuery(navigation).queryKey) ?? [];
  const index = keys.indexOf(navigation.problem ?? -1);
  return keys[index < 0 ? 0 : index + steps];
}

export function stepProblem(steps: number): void {
  // A name or a position that is being typed belongs to this problem.
  document.querySelector<HTMLElement>('.selection-bar input:focus')?.blur();
  const key = neighbour(steps);
  if (key !== undefined) showProblem(key);
}
