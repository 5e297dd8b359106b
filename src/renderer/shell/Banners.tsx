import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { count } from '../../core/common/numbers.ts';
import { StaleEdit } from '../review/team/StaleEdit.tsx';
import { useEngine } from '../state/engine-events.ts';
import { useOverlays } from '../state/overlays.ts';
import { reloadProblems } from '../state/problem-loader.ts';
import { sendUnsaved, setRefusedAside, useSaving } from '../state/saving.ts';
import { signIn, useSession } from '../state/session.ts';
import { useAction } from '../state/use-action.ts';
import { download } from '../widgets/download.ts';

export function Banners(): ReactNode {
  const failure = useSaving((state) => state.failure);
  const waiting = useSaving((state) => (state.failure ? state.unsaved.length : 0));
  const isConnected = useEngine((state) => state.isConnected);
  const isRefused = useSession((state) => state.isRefused);
  if (isRefused) return <SignIn />;
  if (failure?.kind === 'refused') {
    const setAside = (): void => {
      download('unsaved-edits.json', JSON.stringify(setRefusedAside(), null, 2));
      void reloadProblems();
    };
    return (
      <div className="banner" role="alert">
        The workspace refuses an edit, and later ones wait behind it: {failure.message}
        <button type="button" onClick={setAside}>
          Save that edit to a file, and go on
        </button>
      </div>
    );
  }
  if (failure?.kind === 'conflict') return <StaleEdit message={failure.message} />;
  if (failure) {
    return (
      <div className="banner" role="alert">
        {count(waiting, 'edit')} could not be saved: {failure.message.replace(/\.?$/, '.')} Nothing is lost; saving is
        tried again.
        <button type="button" onClick={sendUnsaved}>
          Try now
        </button>
      </div>
    );
  }
  if (isConnected) return null;
  return (
    <div className="banner" role="alert">
      The engine does not answer. Reconnecting…
    </div>
  );
}

function SignIn(): ReactNode {
  const [address, setAddress] = useState('');
  const signingIn = useAction({ mutationFn: () => signIn(address) });
  useEffect(() => {
    const check = (): void => void signIn();
    addEventListener('focus', check);
    return () => removeEventListener('focus', check);
  }, []);
  return (
    <form className="banner" role="alert" onSubmit={() => signingIn.mutate()}>
      {signingIn.data === false
        ? 'The server does not accept that address.'
        : 'The server was restarted, and has a new address. Your edits are kept until you give it.'}
      <input
        aria-label="The address that the server printed"
        placeholder="Paste the address"
        value={address}
        onChange={({ target }) => setAddress(target.value)}
      />
      <button type="submit">Reconnect</button>
    </form>
  );
}

export function Notice(): ReactNode {
  const notice = useOverlays((state) => state.notice);
  const isUnderDialog = useOverlays((state) => state.dialog !== null);
  return (
    // Without aria-live, an open dialog would hide it from screen readers.
    <output className={isUnderDialog ? 'notice low' : 'notice'} aria-live="polite">
      {notice && <span>{notice}</span>}
    </output>
  );
}
