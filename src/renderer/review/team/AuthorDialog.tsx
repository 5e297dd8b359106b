import type { ReactNode } from 'react';
import { desktop } from '../../state/api.ts';
import { closeDialog } from '../../state/overlays.ts';
import { usePreferences } from '../../state/preferences.ts';
import { lacksName, useAuthor, workAs } from '../../state/team.ts';
import { Check, TextField, useForm } from '../../widgets/Fields.tsx';
import { Modal } from '../../widgets/Modal.tsx';

export function AuthorDialog(): ReactNode {
  const { author, blind } = usePreferences.getState();
  const [form, change, bind] = useForm({ author, blind });
  const serverUser = useAuthor();
  const submit = (name: string): void => {
    const author = name.trim().slice(0, 80);
    // Whoever had no name has made no edit, so nothing waits to be saved under it.
    if (lacksName()) usePreferences.setState({ author });
    closeDialog();
    void workAs({ ...form, author });
  };
  return (
    <Modal title="Who is annotating">
      <form className="form" onSubmit={() => submit(form.author)}>
        <TextField
          label="Your name, which every edit and comment carries"
          placeholder={desktop && serverUser}
          required={!desktop}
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
          {lacksName() && serverUser && (
            <button type="button" onClick={() => submit(serverUser)}>
              I am {serverUser}
            </button>
          )}
          <button type="submit" className="primary">
            Save
          </button>
        </footer>
      </form>
    </Modal>
  );
}
