import {
  Check,
  CircleAlert,
  Command,
  Download,
  EyeOff,
  Keyboard,
  PackageCheck,
  ScanSearch,
  Upload,
  User,
} from 'lucide-react';
import type { ReactNode } from 'react';
import logo from '../../../resources/icon.svg';
import { useDatasets } from '../state/catalog.ts';
import { useEngine } from '../state/engine-events.ts';
import { SCREENS, showDataset, useNavigation } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';
import { useSaving } from '../state/saving.ts';
import { useAuthor } from '../state/team.ts';
import { Choose } from '../widgets/Choose.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { JobProgress } from '../widgets/JobProgress.tsx';
import { MoreMenu } from './MoreMenu.tsx';

/** What is done to a data set, in the order that it is done in. */
const STEPS = [
  { name: 'import', icon: Download, text: 'Import' },
  { name: 'audit.run', icon: ScanSearch, text: 'Audit' },
  { name: 'release', icon: PackageCheck, text: 'Release' },
  { name: 'export', icon: Upload, text: 'Export' },
];

/** A longer name of a data set, such as that of its variants, needs the room of the studio's name. */
const SHORT_NAME = 11;

export function TopBar({ workspace }: { workspace: string }): ReactNode {
  const names = (useDatasets().data ?? []).map(({ name }) => name);
  const dataset = useNavigation((state) => state.dataset);
  const screen = useNavigation((state) => state.screen);
  return (
    <header className={`top-bar ${names.some(({ length }) => length > SHORT_NAME) ? 'has-long-name' : ''}`}>
      <h1 title={`Workspace: ${workspace}`}>
        <img src={logo} alt="" />
        <span>Geoform Studio</span>
      </h1>
      {names.length > 0 && dataset !== null && (
        <>
          <Choose label="Data set" value={dataset} options={names} onChange={showDataset} />
          <nav aria-label="Screens">
            {SCREENS.map((name) => (
              <CommandButton key={name} name={name} className="tab" pressed={name === screen}>
                {name}
              </CommandButton>
            ))}
          </nav>
        </>
      )}
      <span className="spacer" />
      <RunningJobs />
      {names.length > 0 && <SaveState />}
      <Author />
      <div className="row steps">
        {STEPS.map(({ name, icon, text }) => (
          <CommandButton key={name} name={name} icon={icon} disabled={name !== 'import' && names.length === 0}>
            <span>{text}</span>
          </CommandButton>
        ))}
      </div>
      <CommandButton name="palette" icon={Command} />
      <CommandButton name="shortcuts" icon={Keyboard} />
      <MoreMenu />
    </header>
  );
}

function RunningJobs(): ReactNode {
  const [first, ...others] = useEngine((state) => state.running);
  return (
    first && (
      <>
        <JobProgress job={first} />
        {others.length > 0 && <span className="badge note">{others.length} more</span>}
      </>
    )
  );
}

function Author(): ReactNode {
  const isBlind = usePreferences((state) => state.blind);
  const author = useAuthor();
  return (
    <CommandButton name="author" icon={isBlind ? EyeOff : User} className={isBlind ? 'author primary' : 'author'}>
      <span className="clipped">{isBlind ? `${author}, blind` : author}</span>
    </CommandButton>
  );
}

function SaveState(): ReactNode {
  const state = useSaving(({ unsaved, failure, refused }) =>
    failure || refused ? 'Unsaved' : unsaved.length > 0 ? 'Saving' : 'Saved',
  );
  return (
    <span className={`save-state ${state}`} data-testid="save-state">
      {state === 'Unsaved' ? <CircleAlert /> : <Check />}
      {state}
    </span>
  );
}
