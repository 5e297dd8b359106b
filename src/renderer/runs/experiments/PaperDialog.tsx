import type { ReactNode } from 'react';
import { omit } from '../../../core/common/lists.ts';
import { DIAGRAM_PARSER } from '../../../core/runs/formalizer/stages.ts';
import { type PaperRequest, paperSchema } from '../../../core/runs/options.ts';
import {
  PAPER_RESULT_NAMES,
  PAPER_RESULTS,
  type PaperResult,
  usualGiven,
  usualSplits,
} from '../../../core/runs/papers.ts';
import type { DatasetOverview } from '../../../engine/datasets/overview.ts';
import { ChooseEndpoint } from '../../models/ModelFields.tsx';
import { useDatasets } from '../../state/catalog.ts';
import { useModels } from '../../state/models.ts';
import { Choose } from '../../widgets/Choose.tsx';
import { CheckList } from '../../widgets/Fields.tsx';
import { useOptions } from '../option-fields.tsx';
import { RunForm } from '../RunForm.tsx';

/** The options that only some results have, by what those take. */
const OPTIONS_OF = {
  evolution: ['reflector', 'iterations', 'minibatch', 'validationSize', 'trainSplit', 'validationSplit', 'holdOut'],
  reasoner: ['reasoner', 'measure'],
  given: ['given'],
  diagram: ['diagram'],
} satisfies Partial<Record<PaperResult['takes'][number], (keyof PaperRequest)[]>>;

export function PaperDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const models = useModels().data;
  const profiles = models?.profiles.map(({ name }) => name) ?? [];
  const datasets = useDatasets().data?.map(({ name }) => name) ?? [];
  const splits = dataset.splits.map(({ name }) => name);
  const { form, change, field, others } = useOptions(paperSchema, dataset, {
    result: 'georeform-table-1',
    dataset: [dataset.name],
  });
  const result = PAPER_RESULTS[form.result];
  const { about, takes } = result;
  const evolves = takes.includes('evolution');
  const usual = usualSplits(splits, form);
  const given = form.given ?? usualGiven(result);
  const diagrams = [...new Set([DIAGRAM_PARSER, ...dataset.formalizations])];
  const isGivenInstead = evolves && given.length > 0;
  // A value that was typed for another result has no field here, so it must not count.
  const unused = [
    ...Object.entries(OPTIONS_OF).flatMap(([taken, names]) => (takes.some((each) => each === taken) ? [] : names)),
    // GeoReform has one sample of each problem, and no solver.
    ...(result.paper === 'georeform' ? (['measure', 'unsolved'] as const) : []),
    ...(takes.includes('given') || takes.includes('diagram') ? [] : (['diagramOrigin'] as const)),
  ];
  const freeSplits = splits.filter((split) => split !== form.split && split.toLowerCase() !== 'test');
  const splitField = (name: keyof typeof usual): ReactNode =>
    field(name, { choices: freeSplits, otherwise: usual[name] ?? '' });
  const chooseTestSplit = (split: string | undefined): void => {
    const kept = (other: string | undefined): string | undefined => (other === split ? undefined : other);
    change({
      split,
      holdOut: undefined,
      trainSplit: kept(form.trainSplit),
      validationSplit: kept(form.validationSplit),
    });
  };
  const endpoints = (role: 'reasoner' | 'formalizer', label: string): ReactNode => (
    <CheckList
      label={label}
      options={profiles}
      value={form[role] ?? [models?.roles[role] ?? '']}
      onChange={(names) => change({ [role]: names.length > 0 ? names : undefined })}
    />
  );
  const options = {
    ...omit(form, unused),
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
          value={form.result}
          onChange={(name) => change({ result: name, given: undefined })}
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
            name:
              evolves && (form.holdOut || !splits.includes('test'))
                ? 'Held out of training'
                : splits.includes('test')
                  ? 'test'
                  : 'All splits',
            onChoose: () => chooseTestSplit(undefined),
          }}
          value={evolves && form.holdOut ? undefined : form.split}
          onChange={chooseTestSplit}
        />
        {field('sample')}
        {field('repeats')}
        {evolves && splitField('trainSplit')}
        {evolves && splitField('validationSplit')}
      </div>
      <div className="triples">
        {takes.includes('datasets') && (
          <CheckList
            label="Data sets"
            options={datasets}
            value={form.dataset}
            onChange={(names) => change({ dataset: names.length > 0 ? names : [dataset.name] })}
          />
        )}
        {takes.includes('reasoner') && endpoints('reasoner', 'Reasoners')}
        {takes.includes('formalizers') && endpoints('formalizer', 'Formalizers')}
        {takes.includes('given') && (
          <CheckList
            label={evolves ? "In place of the parsers' output" : 'Formalizations'}
            options={dataset.formalizations}
            value={given}
            onChange={(names) => change({ given: names })}
          />
        )}
        {takes.includes('formalizer') && (
          <ChooseEndpoint
            task="formalizer"
            value={form.formalizer?.[0]}
            onChange={(name) => change({ formalizer: [name] })}
          />
        )}
        {evolves && field('reflector')}
        {takes.includes('diagram') && !isGivenInstead && field('diagram', { choices: diagrams })}
      </div>
      {others(['result', 'split', 'reasoner', 'formalizer', 'given', 'diagram', ...unused])}
    </RunForm>
  );
}
