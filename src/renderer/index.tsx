import { QueryClientProvider } from '@tanstack/react-query';
import { registerCommands } from './shell/commands.ts';
import { ignoreDoubleClicks } from './shell/keys.ts';
import { Button } from './widgets/Buttons.tsx';
import 'katex/dist/katex.min.css';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { listenForKeys } from './shell/keys.ts';
import { followAccount } from './state/account.ts';
import { errorMessage, queries, recovery } from './state/api.ts';
import { followEngine } from './state/engine-events.ts';
import { followDataset } from './state/follow-dataset.ts';
import { followLongJobs } from './state/job-notices.ts';
import { restoreNavigation } from './state/navigation.ts';
import { listenForPastedImages } from './state/new-problem.ts';
import { followNavigation } from './state/problem-loader.ts';
import { restoreUnsaved } from './state/saving.ts';
import { askForName, followTeam } from './state/team.ts';
import { followTheme } from './state/theme.ts';
import { followEdits } from './state/verdict.ts';
import { recordVisits } from './state/visits.ts';
import './styles/theme.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/dialogs.css';
import './styles/annotate.css';
import './styles/literals.css';
import './styles/panels.css';
import './styles/reports.css';
import './styles/models.css';
import './styles/review.css';
import './styles/gallery.css';
import './styles/audit.css';
import './styles/cleaning.css';
import './styles/release.css';
import './styles/recovery.css';
import './styles/detect.css';
import './styles/variants.css';
import { feedNativeMenu } from './shell/native-menu.ts';
import { Empty } from './widgets/Messages.tsx';
import { RecoveryScreen, TroubleBanner } from './workspace/Recovery.tsx';

const root = createRoot(document.getElementById('root') as HTMLElement);

async function startStudio(folder: string): Promise<ReactNode> {
  await restoreUnsaved(folder);
  followEdits();
  followAccount();
  followNavigation();
  restoreNavigation(folder);
  followDataset();
  recordVisits(folder);
  listenForKeys();
  listenForPastedImages();
  feedNativeMenu();
  void followEngine();
  followTeam();
  followLongJobs();
  askForName();
  return (
    <>
      <TroubleBanner folder={folder} />
      <App workspace={folder} />
    </>
  );
}

registerCommands();
followTheme();
ignoreDoubleClicks();
// Every form has a handler of its own, and none is for the browser to send.
addEventListener('submit', (event) => event.preventDefault());

try {
  const status = await recovery.status.query();
  const { folder, isOpen, trouble } = status;
  const page = trouble && !isOpen ? <RecoveryScreen status={status} trouble={trouble} /> : await startStudio(folder);
  root.render(<QueryClientProvider client={queries}>{page}</QueryClientProvider>);
} catch (error) {
  root.render(
    <Empty title="The workspace does not answer">
      <p>{errorMessage(error)}</p>
      <Button onClick={() => location.reload()}>Try again</Button>
    </Empty>,
  );
}
