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
  return (
    <ReasonDialog
      title={`Exclude problem ${open?.problem.id}`}
      verb="Exclude, and go on"
      first={open?.review.reason}
      onExclude={(reason) => markAndAdvance({ state: 'excluded', reason })}
    />
  );
}

interface Props {
  title: string;
  verb: string;
  first?: string;
  onExclude(reason: string): void;
}

export function ReasonDialog({ title, verb, first = '', onExclude }: Props): ReactNode {
  const [reason, setReason] = useState(first);
  const exclude = (given: string): void => {
    closeDialog();
    onExclude(given.trim());
  };
  const action = { submit: () => exclude(reason) };
  const isReady = reason.trim() !== '';
  return (
    <FormDialog title={title} verb={verb} action={action} isReady={isReady}>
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
