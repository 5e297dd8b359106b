import type { ReactNode } from 'react';
import { NOTHING, POLICY_PREFIX, PRESETS, type Preset, policyOf } from '../../core/runs/evaluation/settings.ts';
import type { EvaluationRequest } from '../../core/runs/options.ts';
import { evaluationSchema } from '../../core/runs/options.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { ChooseEndpoint } from '../models/ModelFields.tsx';
import { api } from '../state/api.ts';
import { useModels, usePolicies } from '../state/models.ts';
import { useNavigation } from '../state/navigation.ts';
import { ChooseSplit } from '../widgets/Choose.tsx';
import { Check, CheckList } from '../widgets/Fields.tsx';
import { useOptions } from './option-fields.tsx';
import { RunForm } from './RunForm.tsx';

const PLACED: (keyof EvaluationRequest)[] = [
  'split',
  'sample',
  'seed',
  'testOf',
  'answerer',
  'preset',
  'formalizer',
  'given',
  'mode',
  'reasoner',
  'cache',
];

export function EvaluateDialog({
  dataset,
  policy,
  testOf,
}: {
  dataset: DatasetOverview;
  policy?: string;
  testOf?: number;
}): ReactNode {
  const models = useModels().data;
  const policies = (usePolicies().data ?? []).map(({ name }) => POLICY_PREFIX + name);
  const { form, change, bind, field, others } = useOptions(evaluationSchema, {
    dataset: dataset.name,
    split: useNavigation.getState().filter.split ?? dataset.splits.find(({ name }) => name === 'test')?.name,
    ...(policy !== undefined && { given: [POLICY_PREFIX + policy] }),
    ...(testOf !== undefined && { testOf, split: undefined }),
  });
  const preset: Preset = PRESETS[form.preset];
  const hasPolicy = form.given.some((given) => policyOf(given) !== undefined);
  return (
    <RunForm
      title={`Evaluate on ${dataset.name}`}
      verb="Evaluate"
      request={form}
      estimate={(request) => api.evaluation.estimate.query(request)}
      start={async (request) => (await api.evaluation.start.mutate(request))[0] as number}
    >
      <div className="triples">
        <ChooseSplit showLabel dataset={dataset} {...bind('split')} />
        {field('sample')}
        {field('seed')}
      </div>
      {testOf !== undefined && (
        <Check checked={form.testOf !== undefined} onChange={(isOn) => change({ testOf: isOn ? testOf : undefined })}>
          Only the test problems of run {testOf}
        </Check>
      )}
      <div className="triples">
        {field('answerer')}
        {field('preset')}
        {hasPolicy && <ChooseEndpoint task="formalizer" {...bind('formalizer')} />}
      </div>
      <div className="triples">
        <CheckList
          label="Given"
          options={[NOTHING, ...dataset.formalizations, ...policies]}
          chosen={form.given}
          onChange={(given) => change({ given })}
        />
        {field('mode')}
        {form.answerer !== 'solver' && (
          <CheckList
            label="Reasoners"
            options={models?.profiles.map(({ name }) => name) ?? []}
            chosen={form.reasoner ?? [models?.roles.reasoner ?? '']}
            onChange={(reasoner) => change({ reasoner })}
          />
        )}
      </div>
      {(form.answerer !== 'solver' || hasPolicy) && field('cache')}
      {others(PLACED, { ...preset, annotate: hasPolicy && form.answerer !== 'model' })}
    </RunForm>
  );
}
