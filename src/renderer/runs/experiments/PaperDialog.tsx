import type { ReactNode } from 'react';
import { SOURCE } from '../../../core/problem/formalization.ts';
import { DIAGRAM_PARSER } from '../../../core/runs/formalizer/stages.ts';
import { paperSchema } from '../../../core/runs/options.ts';
import { PAPER_RESULT_NAMES, PAPER_RESULTS } from '../../../core/runs/papers.ts';
import type { DatasetOverview } from '../../../engine/datasets/overview.ts';
import { ChooseEndpoint } from '../../models/ModelFields.tsx';
import { useDatasets } from '../../state/catalog.ts';
import { useModels } from '../../state/models.ts';
import { Choose } from '../../widgets/Choose.tsx';
import { CheckList } from '../../widgets/Fields.tsx';
import { useOptions } from '../option-fields.tsx';
import { RunForm } from '../RunForm.tsx';

const EVOLUTION_OPTIONS = [
  'iterations',
  'minibatch',
  'validationSize',
  'trainSplit',
  'validationSplit',
  'holdOut',
] as const;

export function PaperDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const models = useModels().data;
  const profiles = models?.profiles.map(({ name }) => name) ?? [];
  const datasets = useDatasets().data?.map(({ name }) => name) ?? [];
  const splits = dataset.splits.map(({ name }) => name);
  const splitLike = (name: string): string =>
    splits.includes(name) ? name : (splits.find((split) => split !== 'test') ?? splits[0] ?? '');
  const { form, change, bind, field, others } = useOptions(paperSchema, {
    result: 'georeform-table-1',
    dataset: [dataset.name],
    trainSplit: splitLike('train'),
    validationSplit: splitLike('val'),
  });
  const { about, takes } = PAPER_RESULTS[form.result];
  const evolves = takes.includes('evolution');
  const endpoints = (role: 'reasoner' | 'formalizer', label: string): ReactNode => (
    <CheckList
      label={label}
      options={profiles}
      chosen={form[role] ?? [models?.roles[role] ?? '']}
      onChange={(names) => change({ [role]: names.length > 0 ? names : undefined })}
    />
  );
  const options = {
    ...form,
    dataset: takes.includes('datasets') ? form.dataset : dataset.name,
    formalizer: takes.includes('formalizers') ? form.formalizer : form.formalizer?.slice(0, 1),
  };
  return (
    <RunForm title="Make a paper's table or figure" verb="Start" command="paper" options={options}>
      <div className="pairs">
        <Choose
          showLabel
          label="Table or figure"
          options={PAPER_RESULT_NAMES}
          nameOf={(name) => PAPER_RESULTS[name].label}
          {...bind('result')}
        />
        {field('title')}
      </div>
      <p className="hint">{about}.</p>
      <div className="triples">
        <Choose
          showLabel
          label="Test split"
          options={splits}
          any={{
            name: splits.includes('test') ? 'test' : evolves ? 'Held out of training' : 'All splits',
            onChoose: () => change({ split: undefined }),
          }}
          {...bind('split')}
        />
        {field('sample')}
        {field('repeats')}
      </div>
      <div className="triples">
        {takes.includes('datasets') && (
          <CheckList
            label="Data sets"
            options={datasets}
            chosen={form.dataset}
            onChange={(names) => change({ dataset: names.length > 0 ? names : [dataset.name] })}
          />
        )}
        {takes.includes('reasoner') && endpoints('reasoner', 'Reasoners')}
        {takes.includes('formalizers') && endpoints('formalizer', 'Formalizers')}
        {takes.includes('given') && (
          <CheckList
            label="Formalizations"
            options={dataset.formalizations}
            chosen={form.given ?? [SOURCE]}
            onChange={(given) => change({ given })}
          />
        )}
        {takes.includes('formalizer') && (
          <ChooseEndpoint
            task="formalizer"
            value={form.formalizer?.[0]}
            onChange={(name) => change({ formalizer: [name] })}
          />
        )}
        {evolves && <ChooseEndpoint task="reflector" {...bind('reflector')} />}
        {takes.includes('diagram') && (
          <Choose
            showLabel
            label="Keypoints and diagram literals from"
            options={[...new Set([DIAGRAM_PARSER, ...dataset.formalizations])]}
            {...bind('diagram')}
          />
        )}
      </div>
      {others([
        'result',
        'title',
        'split',
        'sample',
        'repeats',
        'reasoner',
        'formalizer',
        'reflector',
        'given',
        'diagram',
        ...(evolves ? [] : EVOLUTION_OPTIONS),
      ])}
    </RunForm>
  );
}
