import type { ReactNode } from 'react';
import { GRADING_MODES, GRADING_RULES } from '../../core/grading/reply.ts';
import {
  ANSWERERS,
  NOTHING,
  POLICY_PREFIX,
  PRESET_NAMES,
  PRESETS,
  type Preset,
  policyOf,
} from '../../core/runs/evaluation/settings.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { EvaluationRequest } from '../../engine/runs/evaluation/plan.ts';
import { CacheCheck, ChooseEndpoint } from '../models/ModelFields.tsx';
import { api } from '../state/api.ts';
import { useModels, usePolicies } from '../state/models.ts';
import { useNavigation } from '../state/navigation.ts';
import { Choose } from '../widgets/Choose.tsx';
import { Check, CheckList, NumberField, useForm } from '../widgets/Fields.tsx';
import { RunForm } from './RunForm.tsx';
import { SelectionFields } from './SelectionFields.tsx';

const ANSWERER_NAMES = { model: 'A model', solver: 'The solver', hybrid: 'The solver, then a model' };
const PAPERS = { georeform: 'GeoReform', autogps: 'AutoGPS' };
export const RULE_NAMES = { standard: 'Within 1%', autogps: "Within 10%, AutoGPS's rule" };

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
  const [form, change, bind] = useForm<Omit<EvaluationRequest, 'seed'> & { seed?: number }>({
    ...{
      dataset: dataset.name,
      split: useNavigation.getState().filter.split ?? dataset.splits.find(({ name }) => name === 'test')?.name,
      answerer: 'model',
      preset: 'georeform',
      cache: true,
    },
    given: [policy === undefined ? NOTHING : POLICY_PREFIX + policy],
    mode: ['choice'],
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
      <SelectionFields dataset={dataset} value={form} onChange={change} />
      {testOf !== undefined && (
        <Check checked={form.testOf !== undefined} onChange={(isOn) => change({ testOf: isOn ? testOf : undefined })}>
          Only the test problems of run {testOf}
        </Check>
      )}
      <div className="triples">
        <Choose
          showLabel
          label="Who answers"
          options={ANSWERERS}
          nameOf={(name) => ANSWERER_NAMES[name]}
          {...bind('answerer')}
        />
        <Choose
          showLabel
          label="Settings of"
          options={PRESET_NAMES}
          nameOf={(name) => PAPERS[name]}
          {...bind('preset')}
        />
        {hasPolicy && <ChooseEndpoint task="formalizer" {...bind('formalizer')} />}
      </div>
      <div className="triples">
        <CheckList
          label="Given"
          options={[NOTHING, ...dataset.formalizations, ...policies]}
          chosen={form.given}
          onChange={(given) => change({ given })}
        />
        <CheckList label="Modes" options={GRADING_MODES} chosen={form.mode} onChange={(mode) => change({ mode })} />
        {form.answerer !== 'solver' && (
          <CheckList
            label="Reasoners"
            options={models?.profiles.map(({ name }) => name) ?? []}
            chosen={form.reasoner ?? [models?.roles.reasoner ?? '']}
            onChange={(reasoner) => change({ reasoner })}
          />
        )}
      </div>
      {(form.answerer !== 'solver' || hasPolicy) && <CacheCheck {...bind('cache')} />}
      <details>
        <summary>Sampling and grading</summary>
        <div className="form">
          <div className="triples">
            <NumberField label="Samples for each problem" otherwise={preset.samples} {...bind('samples')} />
            <NumberField
              label="Temperature"
              otherwise={preset.temperature ?? "The endpoint's"}
              {...bind('temperature')}
            />
            <NumberField label="Top-p" otherwise={preset.topP ?? "The endpoint's"} {...bind('topP')} />
            <NumberField label="Tokens in a reply, at most" otherwise={preset.maxTokens} {...bind('maxTokens')} />
            <Choose
              showLabel
              label="A value is right"
              options={GRADING_RULES}
              nameOf={(rule) => RULE_NAMES[rule]}
              value={form.rule ?? preset.rule}
              onChange={(rule) => change({ rule })}
            />
          </div>
          <Check
            checked={form.annotate ?? (hasPolicy && form.answerer !== 'model')}
            onChange={(annotate) => change({ annotate })}
          >
            Draw the keypoints' names on the diagram
          </Check>
        </div>
      </details>
    </RunForm>
  );
}
