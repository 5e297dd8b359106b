import { lazy, type ReactNode, Suspense, useEffect, useLayoutEffect, useSyncExternalStore } from 'react';
import type { DatasetOverview } from '../../engine/catalog/datasets.ts';
import { AnnotateScreen } from '../annotate/AnnotateScreen.tsx';
import { RunsScreen } from '../runs/RunsScreen.tsx';
import { SolveDialog } from '../runs/SolveDialog.tsx';
import { SimilarityScreen } from '../similarity/SimilarityScreen.tsx';
import { useDataset, useDatasets } from '../state/catalog.ts';
import { showDataset, useNavigation } from '../state/navigation.ts';
import { useOverlays } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { DropTarget } from '../transfer/DropTarget.tsx';
import { ExportDialog } from '../transfer/ExportDialog.tsx';
import { ImportDialog } from '../transfer/ImportDialog.tsx';
import { Failure } from '../widgets/Failure.tsx';
import { Banners, Notice } from './Banners.tsx';
import { Palette } from './Palette.tsx';
import { Shortcuts } from './Shortcuts.tsx';
import { TopBar } from './TopBar.tsx';
import { Welcome } from './Welcome.tsx';

const ProofGraph = lazy(async () => ({ default: (await import('../annotate/proof/ProofGraph.tsx')).ProofGraph }));

const SCREEN_VIEWS = { Annotate: AnnotateScreen, Similarity: SimilarityScreen, Runs: RunsScreen };
const systemDark = matchMedia('(prefers-color-scheme: dark)');

export function App({ workspace }: { workspace: string }): ReactNode {
  const { data: datasets, error, isFetching } = useDatasets();
  const dataset = useDataset();
  const Screen = SCREEN_VIEWS[useNavigation((state) => state.screen)];
  const isDark = useTheme();
  useEffect(() => {
    if (!dataset && !isFetching && datasets?.[0]) showDataset(datasets[0].name);
  }, [dataset, datasets, isFetching]);
  return (
    <>
      <TopBar workspace={workspace} isDark={isDark} />
      <Banners />
      <main>
        {dataset ? <Screen key={dataset.key} dataset={dataset} /> : <Failure error={error} />}
        {datasets?.length === 0 && <Welcome workspace={workspace} />}
      </main>
      <Suspense>
        <CurrentDialog dataset={dataset} />
      </Suspense>
      <DropTarget />
      <Notice />
    </>
  );
}

function CurrentDialog({ dataset }: { dataset: DatasetOverview | undefined }): ReactNode {
  const dialog = useOverlays((state) => state.dialog);
  switch (dialog?.name) {
    case 'import':
      return <ImportDialog dropped={dialog.dropped} />;
    case 'export':
      return dataset && <ExportDialog dataset={dataset} />;
    case 'solve':
      return dataset && <SolveDialog dataset={dataset} />;
    case 'palette':
      return <Palette />;
    case 'shortcuts':
      return <Shortcuts />;
    case 'graph':
      return <ProofGraph />;
    default:
      return null;
  }
}

function watchSystemTheme(changed: () => void): () => void {
  systemDark.addEventListener('change', changed);
  return () => systemDark.removeEventListener('change', changed);
}

/** True when dark. */
function useTheme(): boolean {
  const theme = usePreferences((state) => state.theme);
  const isSystemDark = useSyncExternalStore(watchSystemTheme, () => systemDark.matches);
  const isDark = theme === 'system' ? isSystemDark : theme === 'dark';
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  }, [isDark]);
  return isDark;
}
