import { type ReactNode, useEffect } from 'react';
import { AnnotateScreen } from '../annotate/AnnotateScreen.tsx';
import { CleanScreen } from '../cleaning/CleanScreen.tsx';
import { DropTarget } from '../datasets/DropTarget.tsx';
import { SimilarityScreen } from '../datasets/SimilarityScreen.tsx';
import { GalleryScreen } from '../gallery/GalleryScreen.tsx';
import { ModelsScreen } from '../models/ModelsScreen.tsx';
import { OverviewScreen } from '../review/OverviewScreen.tsx';
import { PoliciesScreen } from '../runs/policies/PoliciesScreen.tsx';
import { RunsScreen } from '../runs/RunsScreen.tsx';
import { useDataset, useDatasets } from '../state/catalog.ts';
import { showDataset, useNavigation } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';
import { useRemoved } from '../state/removed.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Empty, Failure } from '../widgets/Messages.tsx';
import { Banners, Notice } from './Banners.tsx';
import { CurrentDialog } from './Dialogs.tsx';
import { TopBar } from './TopBar.tsx';
import { Welcome } from './Welcome.tsx';

const SCREEN_VIEWS = {
  Annotate: AnnotateScreen,
  Gallery: GalleryScreen,
  Clean: CleanScreen,
  Overview: OverviewScreen,
  Similarity: SimilarityScreen,
  Runs: RunsScreen,
  Policies: PoliciesScreen,
  Models: ModelsScreen,
};

export function App({ workspace }: { workspace: string }): ReactNode {
  const { data: datasets, error, isFetching } = useDatasets();
  const dataset = useDataset();
  const screen = useNavigation((state) => state.screen);
  const Screen = SCREEN_VIEWS[usePreferences((state) => state.blind) ? 'Annotate' : screen];
  const removed = useRemoved((state) => state.dataset);
  const first = datasets?.[0]?.name;
  useEffect(() => {
    if (!dataset && !isFetching && first !== undefined && removed === null) showDataset(first);
  }, [dataset, first, isFetching, removed]);
  return (
    <>
      <TopBar workspace={workspace} />
      <Banners />
      <main>
        {dataset ? <Screen key={dataset.key} dataset={dataset} /> : <Failure error={error} />}
        {removed !== null && (
          <Empty title={`The data set ${removed} was removed`}>
            <p>Someone removed it while it was open here. Restoring the backup taken just before brings it back.</p>
            <Button onClick={() => useRemoved.setState({ dataset: null })}>
              {first === undefined ? 'Go on' : `Go to ${first}`}
            </Button>
          </Empty>
        )}
        {datasets?.length === 0 && removed === null && <Welcome workspace={workspace} />}
      </main>
      <CurrentDialog />
      <DropTarget />
      <Notice />
    </>
  );
}
