import { type ReactNode, useEffect, useState } from 'react';
import {
  DEFAULT_SAMPLING,
  OMITTABLE,
  PROFILE_DEFAULTS,
  type Profile,
  removalWarning,
  TOKEN_FIELDS,
} from '../../core/chat/profile.ts';
import { omit, only } from '../../core/common/lists.ts';
import { faultOfNumber, PROFILE_RANGES } from '../../core/runs/options.ts';
import { api, desktop } from '../state/api.ts';
import type { Models } from '../state/models.ts';
import { notify, notifyError } from '../state/overlays.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Choose } from '../widgets/Choose.tsx';
import { Check, CheckList, NumberField, TextField, useForm } from '../widgets/Fields.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { type Server, ServerFields, StoredKey } from './ServerFields.tsx';

type Draft = Omit<Profile, 'idleSeconds' | 'retries' | 'servers'> &
  Partial<Pick<Profile, 'idleSeconds' | 'retries'>> & { servers: Server[] };
type Typed = Draft & { extraText: string };

/** Unsaved drafts, by stored profile, so that they outlast a visit to another screen. */
const drafts = new Map<string, Typed>();

interface Props {
  stored: Profile | undefined;
  models: Models;
  onChanged(name?: string): void;
}

export function ProfileForm({ stored, models, onChanged }: Props): ReactNode {
  const slot = JSON.stringify(stored ?? null);
  const first = stored ?? { ...PROFILE_DEFAULTS, name: '', model: '', servers: [{ url: '' }] };
  const extraText = Object.keys(first.extraBody).length > 0 ? JSON.stringify(first.extraBody) : '';
  const [draft, change, bind] = useForm<Typed>(drafts.get(slot) ?? { ...first, extraText });
  useEffect(() => void drafts.set(slot, draft), [slot, draft]);
  const number = (
    name: Exclude<keyof typeof PROFILE_RANGES, 'concurrency'>,
    label: string,
    otherwise: string | number,
  ): ReactNode => (
    <NumberField
      label={label}
      otherwise={otherwise}
      fault={draft[name] === undefined ? undefined : faultOfNumber(PROFILE_RANGES[name], draft[name])}
      {...bind(name)}
    />
  );
  const finished = (): Draft => ({
    ...omit(draft, ['extraText']),
    servers: draft.servers.filter(({ url }, index) => index === 0 || url !== ''),
    extraBody: readObject(draft.extraText),
  });

  // A result says nothing of settings that have changed since.
  const [tested, setTested] = useState<string>();
  const settingsOf = (typed: Typed): string => JSON.stringify(omit(typed, ['name']));
  const test = useAction({
    mutationFn: async () => {
      setTested(settingsOf(draft));
      return api.models.test.mutate({ ...finished(), name: draft.name || 'new' });
    },
    onSuccess: ([check]) => {
      const model = only(check?.models ?? [])?.id;
      if (draft.model || !model || tested !== settingsOf(draft)) return;
      change({ model });
      setTested(settingsOf({ ...draft, model }));
    },
  });
  const isTested = tested === settingsOf(draft);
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
  const remove = async (name: string): Promise<void> => {
    const waiting = await api.runs.unfinishedOn.query(name);
    if (!confirm(`Remove the endpoint "${name}"? ${waiting.length > 0 ? removalWarning(name, waiting) : ''}`.trim()))
      return;
    await api.models.remove.mutate(name);
    onChanged();
  };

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
        {number('temperature', 'Temperature', DEFAULT_SAMPLING.temperature)}
        {number('topP', 'Top-p', DEFAULT_SAMPLING.top_p)}
        {number('maxTokens', 'Tokens in a reply, at most', 'As many as fit')}
      </div>
      <Check {...bind('images')}>Send images</Check>
      <details>
        <summary>For servers that differ</summary>
        <div className="form">
          <div className="triples">
            <Choose showLabel label="The token limit's field" options={TOKEN_FIELDS} {...bind('tokenField')} />
            {number('idleSeconds', 'Seconds of silence, at most', PROFILE_DEFAULTS.idleSeconds)}
            {number('retries', 'Retries', PROFILE_DEFAULTS.retries)}
          </div>
          <CheckList label="Leave out of requests" options={OMITTABLE} {...bind('omit')} />
          <TextField
            label="File of a certificate authority to trust"
            placeholder="Only those of the system"
            value={draft.caFile}
            onChange={(path) => change({ caFile: path || undefined })}
          />
          <TextField
            label="More fields for every request, as JSON"
            placeholder='{"chat_template_kwargs": {"enable_thinking": false}}'
            {...bind('extraText')}
          />
        </div>
      </details>
      {isTested &&
        test.data?.map(({ url, ok, cutsPrompts, tokenField, message, models: served }) => (
          <p
            key={url}
            className={`remark flush ${!ok ? 'error' : cutsPrompts || tokenField === 'none' ? 'warning' : 'success'}`}
          >
            {url}: {message}{' '}
            {served.length > 0 &&
              `It serves ${served
                .slice(0, 8)
                .map(({ id }) => id)
                .join(', ')}${served.length > 8 ? ' and more' : ''}.`}
          </p>
        ))}
      <Failure error={save.error ?? (isTested ? test.error : null)} />
      <footer>
        {stored && <Button onClick={() => remove(stored.name).catch(notifyError)}>Remove the endpoint</Button>}
        <span className="spacer" />
        <Button disabled={test.isPending} onClick={() => test.mutate()}>
          {test.isPending ? 'Testing…' : 'Test the connection'}
        </Button>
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
