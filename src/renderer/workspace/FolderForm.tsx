import { type ReactNode, useState } from 'react';
import { useAction } from '../state/use-action.ts';
import { Failure } from '../widgets/Messages.tsx';
import { PathField } from '../widgets/PathField.tsx';

interface Props {
  label: string;
  verb: string;
  /** Shown after it has worked. */
  done?: string;
  onSubmit(folder: string): Promise<unknown>;
}

export function FolderForm({ label, verb, done, onSubmit }: Props): ReactNode {
  const [folder, setFolder] = useState('');
  const { mutate, isPending, isSuccess, error } = useAction({ mutationFn: onSubmit });
  return (
    <form className="form" onSubmit={() => mutate(folder)}>
      <PathField label={label} value={folder} pickers={[['destination', 'Browse…']]} onChange={setFolder}>
        <button type="submit" disabled={isPending}>
          {isPending ? 'Working…' : verb}
        </button>
      </PathField>
      {isSuccess && done && (
        <p className="good" role="status">
          {done}
        </p>
      )}
      <Failure error={error} />
    </form>
  );
}
