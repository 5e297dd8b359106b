import type { ReactNode } from 'react';
import { desktop } from '../../state/api.ts';
import { closeDialog } from '../../state/overlays.ts';
import { usePreferences } from '../../state/preferences.ts';
import { lacksName, useAuthor, workAs } from '../../state/team.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { Check, TextField, useForm } from '../../widgets/Fields.tsx';
import { FormDialog } from '../../widgets/Form.tsx';

export function AuthorDialog(): ReactNode {
  const { author, blind } = usePreferences.getState();
  const [form, , bind] = useForm({ author, blind });
  const serverUser = useAuthor();
  const submit = (name: string): void => {
    const author = name.trim().slice(0, 80);
    // Whoever had no name has made no edit, so nothing waits to be saved under it.
    if (lacksName()) usePreferences.setState({ author });
    closeDialog();
    void workAs({ ...form, author });
  };
  const footer = lacksName() && serverUser && <Button onClick={() => submit(serverUser)}>I am {serverUser}</Button>;
  return (
    <FormDialog title="Who is annotating" verb="Save" action={{ submit: () => submit(form.author) }} footer={footer}>
      <TextField
        label="Your name, which every edit and comment carries"
        placeholder={desktop && serverUser}
        required={!desktop}
        {...bind('author')}
      />
      <Check {...bind('blind')}>Blind mode</Check>
      <p className="hint">
        In blind mode you see only the image and the question, and write an annotation of your own. The ground truth,
        the key, the verdict and the findings are hidden, and nobody else's work is changed.
      </p>
    </FormDialog>
  );
}
