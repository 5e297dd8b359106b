import type { ReactNode } from 'react';
import { api, queries, refresh } from '../state/api.ts';
import { useDatasets } from '../state/catalog.ts';
import { useNavigation } from '../state/navigation.ts';
import { chooseImage, useNewImage } from '../state/new-problem.ts';
import { closeDialog, notify } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { useAction } from '../state/use-action.ts';
import { TextField, useForm } from '../widgets/Fields.tsx';
import { FileButton } from '../widgets/FileButton.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';

export function NewProblemDialog(): ReactNode {
  const image = useNewImage((state) => state.image);
  const datasets = useDatasets().data ?? [];
  // A published data set should not gain a problem by accident.
  const own = datasets.find(({ name, format }) => format === 'images' && name === useNavigation.getState().dataset);
  const [form, , bind] = useForm({ dataset: own?.name ?? 'my-problems', text: '', id: '' });
  const adding = useAction({
    mutationFn: async () => {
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
    },
  });
  return (
    <Modal title="New problem from an image" size="medium">
      <form className="form" onSubmit={() => adding.mutate()}>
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
        <Failure error={adding.error} />
        <footer>
          <FileButton accept="image/*" onChoose={([file]) => chooseImage(file)}>
            Choose an image…
          </FileButton>
          <span className="spacer" />
          <button type="submit" className="primary" disabled={!image || adding.isPending}>
            {adding.isPending ? 'Reading the diagram…' : 'Add and detect'}
          </button>
        </footer>
      </form>
    </Modal>
  );
}
