import { keepPreviousData, type QueryKey, useQuery } from '@tanstack/react-query';

const PAGE_SIZE = 100;

/** A row of a long list of problems. Only the pages in view are fetched, and kept. */
export function usePagedRow<Row extends { key: number }>(
  list: QueryKey,
  keys: number[],
  index: number,
  fetchPage: (keys: number[], signal: AbortSignal) => Promise<Row[]>,
  pageSize = PAGE_SIZE,
): Row | undefined {
  const first = index - (index % pageSize);
  const page = keys.slice(first, first + pageSize);
  return useQuery({
    queryKey: [...list, page.join()],
    queryFn: ({ signal }) => fetchPage(page, signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data?.find(({ key }) => key === keys[index]);
}
