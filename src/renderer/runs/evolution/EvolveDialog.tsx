import type { ReactNode } from 'react';
import { INITIAL_POLICY, PRESETS } from '../../../core/runs/evaluation/settings.ts';
import type { Budget } from '../../../core/runs/evolution/budget.ts';
import {
  DEFAULT_VALIDATION_SIZE,
  needsReasoner,
  OBJECTIVE_NAMES,
  OBJECTIVES,
  PARENT_RULES,
  SEARCH_DEFAULTS,
} from '../../../core/runs/evolution/step.ts';
import type { DatasetOverview } from '../../../engine/datasets/overview.ts';
import type { EvolveRequest } from '../../../engine/runs/evolution/plan.ts';
import { CacheCheck, ChooseEndpoint } from '../../models/ModelFields.tsx';
import { api } from '../../state/api.ts';
import { usePolicies } from '../../state/models.ts';
import { Choose } from '../../widgets/Choose.tsx';
import { Check, NumberField, useForm } from '../../widgets/Fields.tsx';
import { RunForm } from '../RunForm.tsx';

type Request = Partial<EvolveRequest> &
  Pick<EvolveRequest, 'dataset' | 'policy' | 'objective' | 'parents' | 'trainSplit' | 'validationSplit' | 'budget'>;

const PARENT_NAMES = { best: 'The best, with chance τ (GeoReform)', pareto: 'The Pareto front (GEPA)' };

export function EvolveDialog({
  dataset,
  policy = INITIAL_POLICY,
}: {
  dataset: DatasetOverview;
  policy?: string;
}): ReactNode {
  const policies = (usePolicies().data ?? []).map(({ name }) => name);
  const splits = dataset.splits.map(({ name }) => name);
  const splitLike = (name: string): string =>
    splits.includes(name) ? name : (splits.find((split) => split !== 'test') ?? splits[0] ?? '');
  const [form, change, bind] = useForm<Request>({
    dataset: dataset.name,
    policy,
    objective: 'choice',
    parents: 'best',
    trainSplit: splitLike('train'),
    validationSplit: splitLike('val'),
    budget: {},
  });
  const limit = (unit: keyof Budget, label: string): ReactNode => (
    <NumberField
      label={label}
      otherwise="No limit"
      value={form.budget[unit]}
      onChange={(amount) => change({ budget: { ...form.budget, [unit]: amount } })}
    />
  );
  return (
    <RunForm
      title={`Evolve a policy on ${dataset.name}`}
      verb="Evolve"
      request={form}
      estimate={(request) => api.evolution.estimate.query(request)}
      start={(request) => api.evolution.start.mutate(request)}
    >
      <div className="triples">
        <Choose showLabel label="Start from" options={policies} {...bind('policy')} />
        <Choose
          showLabel
          label="Objective"
          options={OBJECTIVE_NAMES}
          nameOf={(name) => OBJECTIVES[name]}
          {...bind('objective')}
        />
        <NumberField label="Iterations" otherwise={SEARCH_DEFAULTS.iterations} {...bind('iterations')} />
        <ChooseEndpoint task="formalizer" {...bind('formalizer')} />
        <ChooseEndpoint task="reflector" {...bind('reflector')} />
        {needsReasoner(form.objective) ? <ChooseEndpoint task="reasoner" {...bind('reasoner')} /> : <span />}
        <Choose showLabel label="Train on" options={splits} {...bind('trainSplit')} />
        <Choose showLabel label="Validate on" options={splits} {...bind('validationSplit')} />
        <span />
        <Choose
          showLabel
          label="Test split"
          options={splits}
          value={form.testSplit}
          any={{ name: splits.includes('test') ? 'test' : 'None', onChoose: () => change({ testSplit: undefined }) }}
          onChange={(testSplit) => change({ testSplit, holdOut: undefined })}
        />
        <NumberField
          label="Or hold out of training"
          otherwise="None"
          value={form.holdOut}
          onChange={(holdOut) => change({ holdOut, testSplit: undefined })}
        />
        <span />
        {limit('calls', 'Budget in calls')}
        {limit('tokens', 'In tokens')}
        {limit('minutes', 'In minutes')}
      </div>
      <Check checked={form.finalReport ?? false} onChange={(finalReport) => change({ finalReport })}>
        End with a report on the test problems
      </Check>
      <Check checked={form.symbolicFeedback ?? false} onChange={(symbolicFeedback) => change({ symbolicFeedback })}>
        Give the reflector parse errors, contradictions, unused givens and the difference from the ground truth
      </Check>
      <CacheCheck {...bind('cache')} />
      <details>
        <summary>The search</summary>
        <div className="triples">
          <NumberField label="Minibatch" otherwise={SEARCH_DEFAULTS.minibatch} {...bind('minibatch')} />
          <NumberField
            label="Failures in a reflection, at most"
            otherwise={SEARCH_DEFAULTS.failures}
            {...bind('failures')}
          />
          <NumberField label="Validation problems" otherwise={DEFAULT_VALIDATION_SIZE} {...bind('validationSize')} />
          <Choose
            showLabel
            label="Parents"
            options={PARENT_RULES}
            nameOf={(rule) => PARENT_NAMES[rule]}
            {...bind('parents')}
          />
          <NumberField label="τ" otherwise={SEARCH_DEFAULTS.tau} {...bind('tau')} />
          <NumberField label="Seed" otherwise={SEARCH_DEFAULTS.seed} {...bind('seed')} />
          <NumberField
            label="The reasoner's tokens, at most"
            otherwise={PRESETS.georeform.maxTokens}
            {...bind('maxTokens')}
          />
        </div>
      </details>
    </RunForm>
  );
}
