import type { ComponentProps, ReactNode } from 'react';
import type { FormAction } from '../state/use-action.ts';
import { JobProgress } from './JobProgress.tsx';
import { Failure } from './Messages.tsx';
import { Modal } from './Modal.tsx';

interface Props {
  /** The text of the button that submits it. */
  verb: string;
  action: FormAction;
  isReady?: boolean;
  /** Hints and further buttons, which stand before that button. */
  footer?: ReactNode;
  children: ReactNode;
}

/** The fields, and below them the action's error, its progress and the button that starts it. */
export function Form({ verb, action, isReady = true, footer, children }: Props): ReactNode {
  return (
    <form className="form" onSubmit={action.submit}>
      {children}
      <Failure error={action.error} />
      <footer>
        {action.running && <JobProgress job={action.running} />}
        {footer}
        <button type="submit" className="primary" disabled={action.isBusy || !isReady}>
          {verb}
        </button>
      </footer>
    </form>
  );
}

export function FormDialog({ title, size, ...form }: Props & Omit<ComponentProps<typeof Modal>, 'onKey'>): ReactNode {
  return (
    <Modal title={title} size={size}>
      <Form {...form} />
    </Modal>
  );
}
