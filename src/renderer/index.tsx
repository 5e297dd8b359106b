import { QueryClientProvider } from '@tanstack/react-query';
import 'katex/dist/katex.min.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { listenForKeys } from './shell/keys.ts';
import { api, queries } from './state/api.ts';
import { followEngine } from './state/engine-events.ts';
import { restoreNavigation } from './state/navigation.ts';
import { followNavigation } from './state/problem-loader.ts';
import { restoreUnsaved } from './state/saving.ts';
import { followEdits } from './state/verdict.ts';
import './styles/theme.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/annotate.css';
import './styles/literals.css';
import './styles/panels.css';
import './styles/reports.css';
import './styles/models.css';
import './styles/audit.css';
import './styles/release.css';
import './styles/upkeep.css';
import './styles/detect.css';
import { Empty } from './widgets/Empty.tsx';

const root = createRoot(document.getElementById('root') as HTMLElement);

try {
  const { folder } = await api.catalog.workspace.query();
  await restoreUnsaved(folder);
  followEdits();
  followNavigation();
  restoreNavigation(folder);
  listenForKeys();
  void followEngine();
  root.render(
    <QueryClientProvider client={queries}>
      <App workspace={folder} />
    </QueryClientProvider>,
  );
} catch (error) {
  root.render(
    <Empty title="The workspace does not answer">
      <p>{(error as Error).message}</p>
      <button type="button" onClick={() => location.reload()}>
        Try again
      </button>
    </Empty>,
  );
}
