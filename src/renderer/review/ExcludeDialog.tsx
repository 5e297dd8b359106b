import { type ReactNode, useState } from 'react';
import { useEditor } from '../state/editor.ts';
import { closeDialog } from '../state/overlays.ts';
import { markAndAdvance } from '../state/review.ts';
import { TextField } from '../widgets/Fields.tsx';
import { Modal } from '../widgets/Modal.tsx';

const USUAL_REASONS = [
  'Duplicate',
  'Not enough givens',
  'No choice is right',
  'Unreadable diagram',
  'Impossible figure',
];

export function ExcludeDialog(): ReactNode {
  const open = useEditor((state) => state.open);
  const [reason, setReason] = useState(open?.review.reason ?? '');
  const exclude = (given: string): void => {
    closeDialog();
    markAndAdvance({ state: 'excluded', reason: given.trim() });
  };
  return (
    <Modal title={`Exclude problem ${open?.problem.id}`}>
      <form className="form" onSubmit={() => exclude(reason)}>
        <TextField label="Reason" value={reason} onChange={setReason} />
        <fieldset className="row wrapping" aria-label="Usual reasons">
          {USUAL_REASONS.map((usual) => (
            <button key={usual} type="button" onClick={() => exclude(usual)}>
              {usual}
            </button>
          ))}
        </fieldset>
        <footer>
          <button type="submit" className="primary" disabled={reason.trim() === ''}>
            Exclude, and go on
          </button>
        </footer>
      </form>
    </Modal>
  );
}
