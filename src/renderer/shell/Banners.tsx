import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { count } from '../../core/common/numbers.ts';
import { StaleEdit } from '../review/team/StaleEdit.tsx';
import { useEditor } from '../state/editor.ts';
import { useEngine } from '../state/engine-events.ts';
import { useNavigation } from '../state/navigation.ts';
import { useOverlays } from '../state/overlays.ts';
import { useRemoved } from '../state/removed.ts';
import { sendUnsaved, useSaving } from '../state/saving.ts';
import { signIn, useSession } from '../state/session.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../widgets/Buttons.tsx';
import { download } from '../widgets/download.ts';

export function Banners(): ReactNode {
  const failure = useSaving((state) => state.failure);
  const waiting = useSaving((state) => (state.failure ? state.unsaved.length : 0));
  const isConnected = useEngine((state) => state.isConnected);
  const isRefused = useSession((state) => state.isRefused);
  if (isRefused) return <SignIn />;
  if (failure?.kind === 'conflict') return <StaleEdit message={failure.message} />;
  if (failure) {
    return (
      <div className="banner" role="alert">
        {count(waiting, 'edit')} could not be saved: {failure.message.replace(/\.?$/, '.')} Nothing is lost; saving is
        tried again.
        <Button onClick={sendUnsaved}>Try now</Button>
      </div>
    );
  }
  if (isConnected) return <NotSaved />;
  return (
    <div className="banner" role="alert">
      The engine does not answer. Reconnecting…
    </div>
  );
}

/** A problem that was removed under this window, and edits that the workspace has refused. */
function NotSaved(): ReactNode {
  const refused = useSaving((state) => state.refused);
  const removed = useRemoved((state) => state.problem);
  const id = useEditor(({ open }) => (open?.problem.key === removed ? open.problem.id : undefined));
  const isRemovingHere = useOverlays((state) => state.dialog?.name === 'remove');
  const isRemoved = id !== undefined && !isRemovingHere;
  if (!isRemoved && !refused) return null;
  const dismiss = (): void => useSaving.setState({ refused: null });
  const keep = (): void => {
    download('unsaved-edits.json', JSON.stringify(refused?.edits, null, 2));
    dismiss();
  };
  return (
    <div className="banner" role="alert">
      {isRemoved
        ? `Problem ${id} was removed from the workspace, so edits to it are not saved.`
        : `The workspace refused an edit: ${refused?.message} Your other edits are saved.`}
      {refused && (
        <>
          <Button onClick={keep}>Save the refused edits to a file</Button>
          <Button onClick={dismiss}>Discard them</Button>
        </>
      )}
      {isRemoved && <Button onClick={() => useNavigation.setState({ problem: null })}>Close the problem</Button>}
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
