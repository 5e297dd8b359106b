import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ROLES } from '../../core/chat/profile.ts';
import { RevealButton } from '../datasets/Outcome.tsx';
import { api, refresh } from '../state/api.ts';
import { type Models, useModels } from '../state/models.ts';
import { notifyError } from '../state/overlays.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { ChooseEndpoint } from './ModelFields.tsx';
import { ProfileForm } from './ProfileForm.tsx';

const reload = (): void => refresh('models', 'estimate', 'policies');

export function ModelsScreen(): ReactNode {
  const { data: models, error } = useModels();
  /** The chosen endpoint's name, or null while a new one is being added. */
  const [chosen, setChosen] = useState<string | null>();
  if (!models) return <Failure error={error} />;
  const shown =
    chosen === null ? undefined : (models.profiles.find(({ name }) => name === chosen) ?? models.profiles[0]);
  const changed = (name?: string): void => {
    reload();
    setChosen(name);
  };
  return (
    <div className="runs">
      <aside aria-label="Endpoints">
        <div className="starters">
          <Button onClick={() => setChosen(null)}>
            <Plus /> New endpoint
          </Button>
        </div>
        <ul>
          {models.profiles.map((profile) => (
            <li key={profile.name}>
              <Button className="run-row" aria-current={profile === shown} onClick={() => setChosen(profile.name)}>
                <strong>{profile.name}</strong>
                <span className="muted clipped">{profile.model}</span>
              </Button>
            </li>
          ))}
        </ul>
      </aside>
      <div className="run narrow">
        <ProfileForm key={JSON.stringify(shown)} stored={shown} models={models} onChanged={changed} />
        {models.profiles.length > 0 && (
          <section className="form">
            <h2>Roles</h2>
            <div className="triples">
              {ROLES.map((role) => (
                <ChooseEndpoint
                  key={role}
                  task={role}
                  onChange={(profile) => api.models.assign.mutate({ role, profile }).then(reload, notifyError)}
                />
              ))}
            </div>
          </section>
        )}
        <Prompts prompts={models.prompts} />
      </div>
    </div>
  );
}

function Prompts({ prompts }: Pick<Models, 'prompts'>): ReactNode {
  const copies = prompts.filter(({ isCopy }) => isCopy);
  return (
    <section className="form">
      <h2>Prompts</h2>
      <p className="hint">
        The prompts are text files. A copy in the workspace goes before the built-in one, and each run keeps the text it
        used.
      </p>
      <ul>
        {copies.map(({ path }) => (
          <li key={path}>
            <code>{path}</code>
          </li>
        ))}
      </ul>
      <div className="row">
        <Button
          disabled={copies.length === prompts.length}
          onClick={() => api.models.copyPrompts.mutate().then(reload, notifyError)}
        >
          Copy them into the workspace
        </Button>
        {copies[0] && <RevealButton folder={copies[0].path} />}
      </div>
    </section>
  );
}
