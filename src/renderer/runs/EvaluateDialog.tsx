import type { ReactNode } from 'react';
import { NOTHING, POLICY_PREFIX, PRESETS, type Preset, policyOf } from '../../core/runs/evaluation/settings.ts';
import type { EvaluationRequest } from '../../core/runs/options.ts';
import { evaluationSchema } from '../../core/runs/options.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api, useRoute } from '../state/api.ts';
import { useModels, usePolicies } from '../state/models.ts';
import { useNavigation } from '../state/navigation.ts';
import { Check } from '../widgets/Fields.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';
import { useOptions } from './option-fields.tsx';
import { RunForm, type StartProps } from './RunForm.tsx';

export function EvaluateDialog({ dataset, policy, winnerOf }: StartProps): ReactNode {
  const winner = useRoute('winner', api.evolution.winnerOptions, winnerOf as number, {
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
  const first = winner.data ?? {
    split,
    withOriginals: dataset.hasVariants || undefined,
    ...(policy !== undefined && { given: [POLICY_PREFIX + policy] }),
  };
  return <EvaluateForm dataset={dataset} first={first} />;
}

function EvaluateForm({ dataset, first }: { dataset: DatasetOverview; first: Partial<EvaluationRequest> }): ReactNode {
  const { testOf } = first;
  const models = useModels().data;
  const policies = (usePolicies().data ?? []).map(({ name }) => POLICY_PREFIX + name);
  const { form, change, field, others } = useOptions(evaluationSchema, dataset, { ...first, dataset: dataset.name });
  const givens = [...new Set([NOTHING, ...dataset.formalizations, ...(first.given ?? []), ...policies])];
  const reasoners = {
    choices: models?.profiles.map(({ name }) => name) ?? [],
    otherwise: [models?.roles.reasoner ?? ''],
  };
  const preset: Preset = PRESETS[form.preset];
  const hasPolicy = form.given.some((given) => policyOf(given) !== undefined);
  return (
    <RunForm title={`Evaluate on ${dataset.name}`} verb="Evaluate" command="evaluate" options={form}>
      {first.pinned && <p className="hint">The policies, prompts and models are those of the evolution.</p>}
      {field('title')}
      <div className="triples">
        {field('split')}
        {field('sample')}
        {field('seed')}
      </div>
      {dataset.hasVariants && field('withOriginals')}
      {testOf !== undefined && (
        <Check value={form.testOf !== undefined} onChange={(isOn) => change({ testOf: isOn ? testOf : undefined })}>
          Only the test problems of run {testOf}
        </Check>
      )}
      <div className="triples">
        {field('answerer')}
        {field('preset')}
        {hasPolicy && field('formalizer')}
      </div>
      <div className="triples">
        {field('given', { choices: givens })}
        {field('mode')}
        {form.answerer !== 'solver' && field('reasoner', reasoners)}
      </div>
      {(form.answerer !== 'solver' || hasPolicy) && field('cache')}
      {others(['testOf', 'withOriginals', 'formalizer', 'reasoner', 'cache'], {
        ...preset,
        annotate: hasPolicy && form.answerer !== 'model',
      })}
    </RunForm>
  );
}
