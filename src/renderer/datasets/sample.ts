import { api, queries } from '../state/api.ts';
import { showDataset } from '../state/navigation.ts';
import { notifyError } from '../state/overlays.ts';

export async function showImported(dataset: string): Promise<void> {
  await queries.invalidateQueries({ queryKey: ['datasets'] });
  showDataset(dataset);
}

export function importSample(): Promise<void> {
  return api.transfer.importSample.mutate().then(({ dataset }) => showImported(dataset), notifyError);
}
