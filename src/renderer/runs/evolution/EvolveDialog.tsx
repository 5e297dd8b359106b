import type { ReactNode } from 'react';
import { INITIAL_POLICY } from '../../../core/runs/evaluation/settings.ts';
import type { Budget } from '../../../core/runs/evolution/budget.ts';
import { needsReasoner } from '../../../core/runs/evolution/step.ts';
import { evolveSchema } from '../../../core/runs/options.ts';
import { usualSplits } from '../../../core/runs/papers.ts';
import { useDatasets } from '../../state/catalog.ts';
import { usePolicies } from '../../state/models.ts';
import { Choose } from '../../widgets/Choose.tsx';
import { NumberField } from '../../widgets/Fields.tsx';
import { useOptions } from '../option-fields.tsx';
import { RunForm, type StartProps } from '../RunForm.tsx';

export function EvolveDialog({ dataset, policy = INITIAL_POLICY }: StartProps): ReactNode {
  const policies = (usePolicies().data ?? []).map(({ name }) => name);
  const splits = dataset.splits.map(({ name }) => name);
  const varied = (useDatasets().data ?? []).flatMap(({ name, hasVariants }) =>
    hasVariants && name !== dataset.name ? name : [],
  );
  const { trainSplit = splits[0], validationSplit = splits[0] } = usualSplits(splits, {});
  const { form, change, field, others } = useOptions(evolveSchema, dataset, { policy, trainSplit, validationSplit });
  const isUsable = (unit: keyof Budget, amount: number | undefined): boolean =>
    evolveSchema.shape.budget.safeParse({ [unit]: amount }).success;
  const limit = (unit: keyof Budget, label: string): ReactNode => (
    <NumberField
      label={label}
      otherwise="No limit"
      value={form.budget[unit]}
      fault={
        isUsable(unit, form.budget[unit]) ? undefined : `Give a ${unit === 'minutes' ? '' : 'whole '}number above 0.`
      }
      onChange={(amount) => change({ budget: { ...form.budget, [unit]: amount } })}
    />
  );
  return (
    <RunForm title={`Evolve a policy on ${dataset.name}`} verb="Evolve" command="evolve" options={form}>
      {field('title')}
      <div className="triples">
        {field('policy', { choices: policies })}
        {field('objective')}
        {field('iterations')}
        {field('formalizer')}
        {field('reflector')}
        {needsReasoner(form.objective) ? field('reasoner') : <span />}
        {field('trainSplit', { choices: splits })}
        {field('validationSplit', { choices: splits })}
        {varied.length > 0 ? field('variants', { choices: varied }) : <span />}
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
          fault={
            evolveSchema.shape.holdOut.safeParse(form.holdOut).success ? undefined : 'Give a whole number above 0.'
          }
          onChange={(holdOut) => change({ holdOut, testSplit: undefined })}
        />
        <span />
        {limit('calls', 'Budget in calls')}
        {limit('tokens', 'In tokens')}
        {limit('minutes', 'In minutes')}
      </div>
      {field('finalReport')}
      {field('symbolicFeedback')}
      {field('cache')}
      {others(['reasoner', 'variants', 'testSplit', 'holdOut', 'budget'], { annotate: !needsReasoner(form.objective) })}
    </RunForm>
  );
}
