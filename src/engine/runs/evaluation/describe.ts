import type { Sampling } from '../../../core/chat/profile.ts';
import { InputError } from '../../../core/common/errors.ts';
import { leastBy, only } from '../../../core/common/lists.ts';
import { nameOfMeasure } from '../../../core/runs/evaluation/scoring.ts';
import { NOTHING } from '../../../core/runs/evaluation/settings.ts';
import { SIDES } from '../../../core/runs/experiments.ts';
import type { EvaluationRequest } from '../../../core/runs/options.ts';
import { ABLATIONS, solverOptions } from '../../../core/solver/ablations.ts';
import type { Workspace } from '../../store/workspace.ts';
import { describeProblems, type Given, isRun, profilesInRole, type RunFacts, type RunOf } from '../kind.ts';
import { answererOf, columnsOf } from './grid.ts';
import type { EvaluateConfig } from './plan.ts';

export function describeEvaluation(config: EvaluateConfig): RunFacts {
  const { given, forms, method, reasoner, imported, cell, side, without = [] } = config;
  const { mode, samples, rule, measure } = method;
  const details = [
    side && SIDES[side].toLowerCase(),
    answererOf(config),
    imported === undefined && `given ${given}`,
    mode,
    samples > 1 && (measure === 'pass' ? nameOfMeasure(method) : `${samples} samples`),
    rule === 'autogps' && "AutoGPS's 10% rule",
    ...without.map((name) => `without ${ABLATIONS[name].label}`),
  ];
  return {
    ...{ forms, method, imported },
    setting: `${describeProblems(config)}: ${details.filter(Boolean).join(', ')}`,
    label: cell && [cell.row, cell.column, cell.panel].filter(Boolean).join(', '),
    given: givenTo(config),
    solver: solverOptions(without),
    texts: {
      ...(typeof method.given === 'object' && method.given.policy && { [given]: method.given.policy }),
      ...(reasoner && { [`reason-${mode}`]: method.reasonerPrompt }),
    },
  };
}

function givenTo({ given: name, forms, method, annotate, diagramOrigin }: EvaluateConfig): Given | undefined {
  if (method.given === NOTHING) return undefined;
  if (method.given === 'formalization') return { name, forms, diagramOrigin };
  return { name, diagramOrigin: 'predicted', hasKeypoints: annotate || method.answerer !== 'model' };
}

/** Turns a grid's runs back into the lists that made it. */
export function repeatGrid(runs: RunOf<EvaluateConfig>[], workspace: Workspace): Partial<EvaluationRequest> {
  const configs: EvaluateConfig[] = runs.map(({ config }) => config);
  const { imported, method, testOf, side } = configs[0] as EvaluateConfig;
  if (imported !== undefined)
    throw new InputError('These replies were made elsewhere, so the studio cannot repeat them.');
  const distinct = <Value>(pick: (config: EvaluateConfig) => Value): Value[] => [...new Set(configs.map(pick))];
  const ofAll = (field: keyof Sampling): number | undefined => only(distinct(({ reasoner }) => reasoner?.[field]));
  // The runs still have the test problems of an evolution that was removed.
  const isTestKept = testOf === undefined || isRun(workspace, testOf);
  return {
    reasoner: profilesInRole(runs, 'reasoner'),
    ...{ answerer: method.answerer, samples: method.samples },
    testOf: isTestKept ? testOf : leastBy(runs, ({ total }) => -total)?.id,
    ...{ temperature: ofAll('temperature'), topP: ofAll('topP'), maxTokens: ofAll('maxTokens') },
    given: side ? distinct(({ given }) => given) : columnsOf(configs),
    ...(side && { withOriginals: true, dataset: variantsOf(configs) }),
    mode: distinct((config) => config.method.mode),
    annotate: only(distinct(({ annotate }) => annotate)),
    repeats:
      distinct(({ reasoner, formalizer }) => (reasoner ?? formalizer)?.seed).filter((seed) => seed !== undefined)
        .length || undefined,
  };
}

function variantsOf(configs: EvaluateConfig[]): string {
  const dataset = configs.find(({ side }) => side === 'variants')?.dataset;
  if (dataset === undefined) throw new InputError('Its runs on the variants were removed, so it cannot be repeated.');
  return dataset;
}
