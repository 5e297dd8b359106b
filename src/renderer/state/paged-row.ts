import { keepPreviousData, type QueryKey, useQuery } from '@tanstack/react-query';

const PAGE_SIZE = 100;

/** A row of a long list of problems. Only the pages in view are fetched, and kept. */
export function usePagedRow<Row extends { key: number }>(
  list: QueryKey,
  keys: number[],
  index: number,
  fetchPage: (keys: number[]) => Promise<Row[]>,
): Row | undefined {
  const first = index - (index % PAGE_SIZE);
  const page = keys.slice(first, first + PAGE_SIZE);
  return useQuery({
    queryKey: [...list, page.join()],
    queryFn: () => fetchPage(page),
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data?.find(({ key }) => key === keys[index]);
}
