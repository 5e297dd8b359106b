import { type ReactNode, useState } from 'react';
import { useEditor } from '../state/editor.ts';
import { closeDialog } from '../state/overlays.ts';
import { markAndAdvance } from '../state/review.ts';
import { Button } from '../widgets/Buttons.tsx';
import { TextField } from '../widgets/Fields.tsx';
import { FormDialog } from '../widgets/Form.tsx';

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
  const action = { submit: () => exclude(reason) };
  const isReady = reason.trim() !== '';
  return (
    <FormDialog
      title={`Exclude problem ${open?.problem.id}`}
      verb="Exclude, and go on"
      action={action}
      isReady={isReady}
    >
      <TextField label="Reason" value={reason} onChange={setReason} />
      <fieldset className="row wrapping" aria-label="Usual reasons">
        {USUAL_REASONS.map((usual) => (
          <Button key={usual} onClick={() => exclude(usual)}>
            {usual}
          </Button>
        ))}
      </fieldset>
    </FormDialog>
  );
}
