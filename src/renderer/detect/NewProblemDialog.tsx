import type { ReactNode } from 'react';
import { api, queries, refresh } from '../state/api.ts';
import { useDatasets } from '../state/catalog.ts';
import { useNavigation } from '../state/navigation.ts';
import { chooseImage, useNewImage } from '../state/new-problem.ts';
import { closeDialog, notify } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { useSubmit } from '../state/use-action.ts';
import { TextField, useForm } from '../widgets/Fields.tsx';
import { FileButton } from '../widgets/FileButton.tsx';
import { FormDialog } from '../widgets/Form.tsx';

export function NewProblemDialog(): ReactNode {
  const image = useNewImage((state) => state.image);
  const datasets = useDatasets().data ?? [];
  // A published data set should not gain a problem by accident.
  const own = datasets.find(({ name, format }) => format === 'images' && name === useNavigation.getState().dataset);
  const [form, , bind] = useForm({ dataset: own?.name ?? 'my-problems', text: '', id: '' });
  const adding = useSubmit(async () => {
    if (!image) return;
    const dataset = form.dataset.trim();
    const bytes = image.dataUrl.slice(image.dataUrl.indexOf(',') + 1);
    const { key, refusal } = await api.vision.addProblem.mutate({ ...form, id: form.id || image.name, image: bytes });
    refresh('list');
    await queries.invalidateQueries({ queryKey: ['datasets'] });
    useNavigation.setState({ screen: 'Annotate', dataset, filter: {}, scope: null, problem: key });
    usePreferences.setState({ panel: 'proof' });
    useNewImage.setState({ image: null });
    closeDialog();
    if (refusal) notify(`${refusal} The problem was added without a draft.`);
  });
  const verb = adding.isBusy ? 'Reading the diagram…' : 'Add and detect';
  const footer = (
    <>
      <FileButton accept="image/*" onChoose={([file]) => chooseImage(file)}>
        Choose an image…
      </FileButton>
      <span className="spacer" />
    </>
  );
  return (
    <FormDialog
      title="New problem from an image"
      size="medium"
      verb={verb}
      action={adding}
      isReady={Boolean(image)}
      footer={footer}
    >
      <TextField label="Question" placeholder="Find x." {...bind('text')} />
      <div className="new-image">
        {image ? (
          <img src={image.dataUrl} alt="The new problem's diagram" />
        ) : (
          <p className="hint">Paste or drop an image, or choose one below.</p>
        )}
      </div>
      <div className="row">
        <TextField
          label="Data set, new or existing"
          required
          suggestions={datasets.map(({ name }) => name)}
          {...bind('dataset')}
        />
        <TextField label="Id" placeholder={image?.name} {...bind('id')} />
      </div>
    </FormDialog>
  );
}
