import { useQuery } from '@tanstack/react-query';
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
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';
import { useOptions } from './option-fields.tsx';
import { RunForm } from './RunForm.tsx';

const PLACED: (keyof EvaluationRequest)[] = [
  'title',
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
  winnerOf,
}: {
  dataset: DatasetOverview;
  policy?: string;
  winnerOf?: number;
}): ReactNode {
  const winner = useQuery({
    queryKey: ['winner', winnerOf],
    queryFn: () => api.evolution.winnerOptions.query(winnerOf as number),
    enabled: winnerOf !== undefined,
    gcTime: 0,
  });
  if (winnerOf !== undefined && !winner.data)
    return (
      winner.error && (
        <Modal title="Evaluate the winner">
          <Failure error={winner.error} />
        </Modal>
      )
    );
  const split = useNavigation.getState().filter.split ?? dataset.splits.find(({ name }) => name === 'test')?.name;
  const first = winner.data ?? { split, ...(policy !== undefined && { given: [POLICY_PREFIX + policy] }) };
  return <EvaluateForm dataset={dataset} first={first} />;
}

function EvaluateForm({ dataset, first }: { dataset: DatasetOverview; first: Partial<EvaluationRequest> }): ReactNode {
  const { testOf } = first;
  const models = useModels().data;
  const policies = (usePolicies().data ?? []).map(({ name }) => POLICY_PREFIX + name);
  const { form, change, bind, field, others } = useOptions(evaluationSchema, { ...first, dataset: dataset.name });
  const preset: Preset = PRESETS[form.preset];
  const hasPolicy = form.given.some((given) => policyOf(given) !== undefined);
  return (
    <RunForm title={`Evaluate on ${dataset.name}`} verb="Evaluate" command="evaluate" options={form}>
      {first.pinned && <p className="hint">The policies, prompts and models are those of the evolution.</p>}
      {field('title')}
      <div className="triples">
        <ChooseSplit showLabel dataset={dataset} {...bind('split')} />
        {field('sample')}
        {field('seed')}
      </div>
      {testOf !== undefined && (
        <Check value={form.testOf !== undefined} onChange={(isOn) => change({ testOf: isOn ? testOf : undefined })}>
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
          options={[...new Set([NOTHING, ...dataset.formalizations, ...(first.given ?? []), ...policies])]}
          value={form.given}
          onChange={(given) => change({ given })}
        />
        {field('mode')}
        {form.answerer !== 'solver' && (
          <CheckList
            label="Reasoners"
            options={models?.profiles.map(({ name }) => name) ?? []}
            value={form.reasoner ?? [models?.roles.reasoner ?? '']}
            onChange={(reasoner) => change({ reasoner })}
          />
        )}
      </div>
      {(form.answerer !== 'solver' || hasPolicy) && field('cache')}
      {others(PLACED, { ...preset, annotate: hasPolicy && form.answerer !== 'model' })}
    </RunForm>
  );
}
