import type { ReactNode } from 'react';
import { SOURCE } from '../../core/problem/formalization.ts';
import { DIAGRAM_PARSER } from '../../core/runs/formalizer/stages.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { FormalizeRequest } from '../../engine/runs/formalizing/plan.ts';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { Choose } from '../widgets/Choose.tsx';
import { TextField, useForm } from '../widgets/Fields.tsx';
import { RunForm } from './RunForm.tsx';
import { type RunSelection, SelectionFields } from './SelectionFields.tsx';
import { StageFields, type Stages, usePossibleStages } from './StageFields.tsx';

type Request = RunSelection & Stages & Pick<FormalizeRequest, 'dataset' | 'as' | 'diagram' | 'diagramOrigin'>;

export function FormalizeDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const names = dataset.formalizations;
  const freeName = names.map((_, index) => `formalized-${index + 1}`).find((name) => !names.includes(name)) ?? '';
  const [form, change, bind] = useForm<Request>({
    dataset: dataset.name,
    split: useNavigation.getState().filter.split,
    as: freeName,
    diagram: ['geoqa', 'images'].includes(dataset.format) ? DIAGRAM_PARSER : SOURCE,
    without: [],
  });
  return (
    <RunForm
      title={`Formalize ${dataset.name}`}
      verb="Formalize"
      request={usePossibleStages(form)}
      estimate={(request) => api.formalizing.estimate.query(request)}
      start={(request) => api.formalizing.start.mutate(request)}
    >
      <SelectionFields dataset={dataset} value={form} onChange={change} />
      <div className="triples">
        <Choose
          showLabel
          label="Keypoints and diagram literals from"
          options={[...new Set([...names, DIAGRAM_PARSER])]}
          {...bind('diagram')}
        />
        <Choose
          showLabel
          label="Those were"
          options={['annotated', 'predicted']}
          any={{ name: 'As their origin says', onChoose: () => change({ diagramOrigin: undefined }) }}
          value={form.diagramOrigin}
          onChange={(diagramOrigin) => change({ diagramOrigin })}
        />
        <TextField label="Store the result as" required {...bind('as')} />
      </div>
      <StageFields value={form} onChange={change} />
    </RunForm>
  );
}
