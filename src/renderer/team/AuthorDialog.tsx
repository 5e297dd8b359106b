import type { ReactNode } from 'react';
import { closeDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { useAuthor, workAs } from '../state/team.ts';
import { Check, TextField, useForm } from '../widgets/Fields.tsx';
import { Modal } from '../widgets/Modal.tsx';

export function AuthorDialog(): ReactNode {
  const { author, blind } = usePreferences.getState();
  const [form, change, bind] = useForm({ author, blind });
  const submit = (): void => {
    closeDialog();
    void workAs({ ...form, author: form.author.trim().slice(0, 80) });
  };
  return (
    <Modal title="Who is annotating">
      <form className="form" onSubmit={submit}>
        <TextField
          label="Your name, which every edit and comment carries"
          placeholder={useAuthor()}
          {...bind('author')}
        />
        <Check checked={form.blind} onChange={(checked) => change({ blind: checked })}>
          Blind mode
        </Check>
        <p className="hint">
          In blind mode you see only the image and the question, and write an annotation of your own. The ground truth,
          the key, the verdict and the findings are hidden, and nobody else's work is changed.
        </p>
        <footer>
          <button type="submit" className="primary">
            Save
          </button>
        </footer>
      </form>
    </Modal>
  );
}
