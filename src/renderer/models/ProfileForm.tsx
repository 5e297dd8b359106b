import { type ReactNode, useEffect, useState } from 'react';
import { OMITTABLE, PROFILE_DEFAULTS, type Profile, TOKEN_FIELDS } from '../../core/chat/profile.ts';
import { api, desktop } from '../state/api.ts';
import type { Models } from '../state/models.ts';
import { notify, notifyError } from '../state/overlays.ts';
import { useAction } from '../state/use-action.ts';
import { Choose } from '../widgets/Choose.tsx';
import { Check, CheckList, NumberField, TextField, useForm } from '../widgets/Fields.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { type Server, ServerFields, StoredKey } from './ServerFields.tsx';

type Draft = Omit<Profile, 'idleSeconds' | 'retries' | 'servers'> &
  Partial<Pick<Profile, 'idleSeconds' | 'retries'>> & { servers: Server[] };

/** By the stored profile, so that a look at another screen loses nothing. */
const drafts = new Map<string, Draft>();

interface Props {
  stored: Profile | undefined;
  models: Models;
  onChanged(name?: string): void;
}

export function ProfileForm({ stored, models, onChanged }: Props): ReactNode {
  const slot = JSON.stringify(stored ?? null);
  const [draft, change, bind] = useForm<Draft>(
    drafts.get(slot) ?? stored ?? { ...PROFILE_DEFAULTS, name: '', model: '', servers: [{ url: '' }] },
  );
  const [extraBody, setExtraBody] = useState(
    Object.keys(draft.extraBody).length > 0 ? JSON.stringify(draft.extraBody) : '',
  );
  useEffect(() => void drafts.set(slot, draft), [slot, draft]);
  const finished = (): Draft => ({
    ...draft,
    servers: draft.servers.filter(({ url }, index) => index === 0 || url !== ''),
    extraBody: readObject(extraBody),
  });

  const test = useAction({
    mutationFn: async () => api.models.test.mutate({ ...finished(), name: draft.name || 'new' }),
    onSuccess: ([first]) => change({ model: draft.model || (first?.models.length === 1 ? first.models[0]?.id : '') }),
  });
  const save = useAction({
    mutationFn: async () => {
      if (!stored && models.profiles.some(({ name }) => name === draft.name.trim()))
        throw new Error(`An endpoint is already named "${draft.name}".`);
      await api.models.save.mutate(finished());
    },
    onSuccess: () => {
      drafts.delete(slot);
      notify(`Saved "${draft.name}".`);
      onChanged(draft.name.trim());
    },
  });
  const remove = (name: string): unknown =>
    confirm(`Remove the endpoint "${name}"?`) && api.models.remove.mutate(name).then(() => onChanged(), notifyError);

  return (
    <form className="form" aria-label="Endpoint" onSubmit={() => save.mutate()}>
      <h2>{stored?.name ?? 'New endpoint'}</h2>
      {!stored && (
        <p className="hint">
          A vLLM server, or any other with the OpenAI API. The studio contacts only the addresses that you give here.
        </p>
      )}
      <ServerFields {...bind('servers')} />
      <div className="pairs">
        {!stored && <TextField label="Name" required placeholder="What runs will call it" {...bind('name')} />}
        <TextField
          label="Model"
          placeholder="Testing the connection lists them"
          suggestions={test.data?.[0]?.models.map(({ id }) => id) ?? []}
          {...bind('model')}
        />
      </div>
      <div className="row fields">
        <TextField
          label="Environment variable that holds the key"
          placeholder="None"
          value={draft.keyVariable}
          onChange={(name) => change({ keyVariable: name || undefined })}
        />
        {desktop && (
          <StoredKey
            urls={draft.servers.map(({ url }) => url).filter((url) => URL.canParse(url))}
            keyed={models.keyed}
          />
        )}
      </div>
      <div className="triples">
        <NumberField label="Temperature" otherwise="The server's" {...bind('temperature')} />
        <NumberField label="Top-p" otherwise="The server's" {...bind('topP')} />
        <NumberField label="Tokens in a reply, at most" otherwise="The server's" {...bind('maxTokens')} />
      </div>
      <Check checked={draft.images} onChange={(images) => change({ images })}>
        Send images
      </Check>
      <details>
        <summary>For servers that differ</summary>
        <div className="form">
          <div className="triples">
            <Choose showLabel label="The token limit's field" options={TOKEN_FIELDS} {...bind('tokenField')} />
            <NumberField
              label="Seconds of silence, at most"
              otherwise={PROFILE_DEFAULTS.idleSeconds}
              {...bind('idleSeconds')}
            />
            <NumberField label="Retries" otherwise={PROFILE_DEFAULTS.retries} {...bind('retries')} />
          </div>
          <CheckList
            label="Leave out of requests"
            options={OMITTABLE}
            chosen={draft.omit}
            onChange={(omit) => change({ omit })}
          />
          <TextField
            label="File of a certificate authority to trust"
            placeholder="Only those of the system"
            value={draft.caFile}
            onChange={(path) => change({ caFile: path || undefined })}
          />
          <TextField
            label="More fields for every request, as JSON"
            placeholder='{"chat_template_kwargs": {"enable_thinking": false}}'
            value={extraBody}
            onChange={setExtraBody}
          />
        </div>
      </details>
      {test.data?.map(({ url, ok, message, models: served }) => (
        <p key={url} className={`remark flush ${ok ? 'success' : 'error'}`}>
          {url}: {message}{' '}
          {served.length > 0 &&
            `It serves ${served
              .slice(0, 8)
              .map(({ id }) => id)
              .join(', ')}${served.length > 8 ? ' and more' : ''}.`}
        </p>
      ))}
      <Failure error={save.error ?? test.error} />
      <footer>
        {stored && (
          <button type="button" onClick={() => remove(stored.name)}>
            Remove the endpoint
          </button>
        )}
        <span className="spacer" />
        <button type="button" disabled={test.isPending} onClick={() => test.mutate()}>
          {test.isPending ? 'Testing…' : 'Test the connection'}
        </button>
        <button type="submit" className="primary">
          Save
        </button>
      </footer>
    </form>
  );
}

function readObject(json: string): Record<string, unknown> {
  try {
    return JSON.parse(json.trim() || '{}');
  } catch (error) {
    throw new Error(`The fields for every request are not JSON: ${(error as Error).message}`);
  }
}
