import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { queries } from './api.ts';
import { listQuery } from './catalog.ts';
import { useNavigation } from './navigation.ts';
import { notify, useOverlays } from './overlays.ts';
import { useRemoved } from './removed.ts';

export function knownDatasets(): DatasetOverview[] | undefined {
  return queries.getQueryData<DatasetOverview[]>(['datasets']);
}

/**
 * Keeps the window on its data set when anyone renames it. This happens in the same tick as the new list arrives, so
 * nothing is drawn without the data set, and the focus stays where it is.
 */
export function followDataset(): void {
  const keyOf = (dataset: string | null): number | null =>
    knownDatasets()?.find(({ name }) => name === dataset)?.key ?? null;
  useNavigation.subscribe(({ dataset }, before) => {
    if (dataset === before.dataset) return;
    if (dataset !== null) useRemoved.setState({ dataset: null });
    useNavigation.setState({ datasetKey: keyOf(dataset) });
  });
  let seen: DatasetOverview[] | undefined;
  queries.getQueryCache().subscribe(() => {
    const [before, datasets] = [seen, knownDatasets()];
    if (!datasets || datasets === before) return;
    seen = datasets;
    const { dataset, datasetKey } = useNavigation.getState();
    const now = datasets.find(({ key }) => key === datasetKey);
    if (now) followRename(now.name);
    else if (before && datasetKey !== null && useOverlays.getState().dialog?.name !== 'remove') {
      // Showing another at once would turn the rest of what is being typed into commands on its first problem.
      useRemoved.setState({ dataset });
      useNavigation.setState({ dataset: null, problem: null, filter: {}, scope: null });
    } else if (keyOf(dataset) !== datasetKey) useNavigation.setState({ datasetKey: keyOf(dataset) });
  });
}

function followRename(name: string): void {
  const navigation = useNavigation.getState();
  if (navigation.dataset === name) return;
  // A queue keeps the place of the open problem only if it knows the list before.
  const { queryKey } = listQuery({ ...navigation, dataset: name });
  queries.setQueryData(queryKey, queries.getQueryData(listQuery(navigation).queryKey));
  void queries.invalidateQueries({ queryKey });
  useNavigation.setState({ dataset: name });
  notify(`The data set ${navigation.dataset} is now named ${name}.`);
}
