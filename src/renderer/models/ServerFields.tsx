import type { ReactNode } from 'react';
import { DEFAULT_CONCURRENCY } from '../../core/chat/profile.ts';
import { faultOfNumber, PROFILE_RANGES } from '../../core/runs/options.ts';
import { desktop, refresh } from '../state/api.ts';
import { notify, notifyError } from '../state/overlays.ts';
import { Button } from '../widgets/Buttons.tsx';
import { type Bound, NumberField, TextField } from '../widgets/Fields.tsx';

export interface Server {
  url: string;
  concurrency?: number;
}

export function ServerFields({ value: servers, onChange }: Bound<Server[]>): ReactNode {
  return [...servers.entries()].map(([place, server]) => (
    <div className="row fields" key={place}>
      <TextField
        label={place === 0 ? 'Address' : `Address ${place + 1}`}
        placeholder="http://localhost:8000/v1"
        required={place === 0}
        value={server.url}
        onChange={(url) => onChange(servers.with(place, { ...server, url }))}
      />
      <NumberField
        label="Requests at once"
        otherwise={DEFAULT_CONCURRENCY}
        value={server.concurrency}
        fault={
          server.concurrency === undefined ? undefined : faultOfNumber(PROFILE_RANGES.concurrency, server.concurrency)
        }
        onChange={(concurrency) => onChange(servers.with(place, { ...server, concurrency }))}
      />
      <Button onClick={() => onChange(place === 0 ? [...servers, { url: '' }] : servers.toSpliced(place, 1))}>
        {place === 0 ? 'Add a server' : 'Remove'}
      </Button>
    </div>
  ));
}

export function StoredKey({ urls, keyed }: { urls: string[]; keyed: string[] }): ReactNode {
  const hasKey = urls.some((url) => keyed.includes(url));
  const changeKey = (): unknown =>
    desktop
      ?.changeKey(urls, hasKey ? 'forget' : 'paste')
      .then(notify, notifyError)
      .finally(() => refresh('models'));
  return (
    <Button disabled={urls.length === 0} onClick={changeKey}>
      {hasKey ? 'Forget the stored key' : 'Or store the key from the clipboard'}
    </Button>
  );
}
