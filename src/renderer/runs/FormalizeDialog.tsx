import type { ReactNode } from 'react';
import { SOURCE } from '../../core/problem/formalization.ts';
import { DIAGRAM_PARSER } from '../../core/runs/formalizer/stages.ts';
import { formalizeSchema } from '../../core/runs/options.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { useNavigation } from '../state/navigation.ts';
import { TextField } from '../widgets/Fields.tsx';
import { useOptions } from './option-fields.tsx';
import { RunForm } from './RunForm.tsx';
import { StageFields, usePossibleStages } from './StageFields.tsx';

export function FormalizeDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const names = dataset.formalizations;
  const freeName = names.map((_, index) => `formalized-${index + 1}`).find((name) => !names.includes(name)) ?? '';
  const diagram = ['geoqa', 'images'].includes(dataset.format) ? DIAGRAM_PARSER : SOURCE;
  const { form, change, field, others } = useOptions(formalizeSchema, dataset, {
    split: useNavigation.getState().filter.split,
    as: freeName,
    unproved: useNavigation.getState().screen === 'Clean' || undefined,
    diagram,
  });
  return (
    <RunForm title={`Formalize ${dataset.name}`} verb="Formalize" command="formalize" options={usePossibleStages(form)}>
      <div className="triples">
        {field('split')}
        {field('sample')}
        {field('seed')}
      </div>
      <div className="triples">
        {field('diagram', { choices: [...new Set([...names, DIAGRAM_PARSER])], otherwise: diagram })}
        {field('diagramOrigin')}
        <TextField label="Store the result as" required value={form.as} onChange={(as) => change({ as })} />
      </div>
      {field('unproved')}
      <StageFields value={form} onChange={change} />
      {others(['as', 'without', 'formalizer', 'rounds', 'cache'])}
    </RunForm>
  );
}
