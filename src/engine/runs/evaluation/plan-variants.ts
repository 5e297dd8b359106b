import { InputError } from '../../../core/common/errors.ts';
import { only } from '../../../core/common/lists.ts';
import { count } from '../../../core/common/numbers.ts';
import { NOTHING } from '../../../core/runs/evaluation/settings.ts';
import { SIDES, type Side } from '../../../core/runs/experiments.ts';
import { nameOfGiven } from '../../../core/runs/given.ts';
import type { EvaluationRequest } from '../../../core/runs/options.ts';
import { allDatasets, requireDataset } from '../../problems/datasets.ts';
import { placesOf, problemKeys } from '../../problems/problems.ts';
import { variantUnits } from '../../problems/variants.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Plan } from '../kind.ts';
import { sampleOf } from '../selection.ts';
import { answererOf } from './grid.ts';
import { callsOf, type EvaluateConfig, planEvaluation, testProblemsOf } from './plan.ts';

/** The request's grid three times over: on the originals, on those only redrawn, and on the data set's variants. */
export function planWithOriginals(workspace: Workspace, request: EvaluationRequest): Plan<EvaluateConfig> {
  const { byOriginal, warnings } = variantsByOriginal(workspace, request);
  // A sample is of originals, each with all its variants.
  const originals = sampleOf([...byOriginal.keys()], request);
  const source = datasetOf(workspace, originals);
  const variants = originals.flatMap((key) => byOriginal.get(key) ?? []);
  const planOn = (dataset: string, problems: number[]): Plan<EvaluateConfig> =>
    planEvaluation(workspace, { ...request, dataset, split: undefined }, { problems });
  const [ofOriginals, ofVariants] = [planOn(source, originals), planOn(request.dataset, variants)];
  const placed = (side: Side, configs: EvaluateConfig[]): EvaluateConfig[] =>
    configs.map((config) => {
      const { given, method } = config;
      const row = [answererOf(config), ...(given === NOTHING ? [] : [nameOfGiven(given)])].join(', ');
      return { ...config, side, split: request.split, cell: { panel: method.mode, row, column: SIDES[side] } };
    });
  const runs = [
    ...placed('originals', ofOriginals.runs),
    // Only a model looks at the picture.
    ...placed('redrawn', ofOriginals.runs).filter(({ reasoner, formalizer }) => reasoner ?? formalizer),
    ...placed('variants', ofVariants.runs),
  ];
  return {
    runs,
    problems: originals.length + variants.length,
    calls: [...Map.groupBy(runs, ({ side }) => side).values()].reduce((total, own) => total + callsOf(own), 0),
    warnings: [...warnings, ...ofOriginals.warnings, ...ofVariants.warnings],
  };
}

function variantsByOriginal(
  workspace: Workspace,
  { dataset: name, split, testOf }: EvaluationRequest,
): { byOriginal: Map<number, number[]>; warnings: string[] } {
  const dataset = requireDataset(workspace, name);
  const units = variantUnits(workspace, dataset.key);
  if (units.size === 0)
    throw new InputError(`"${name}" has no variants. Choose a data set that "geoform vary" has made.`);
  const test = testOf === undefined ? undefined : new Set<unknown>(testProblemsOf(workspace, testOf));
  const variants = problemKeys(workspace, dataset, split).filter(
    (key) => units.has(key) && (!test || test.has(key) || test.has(units.get(key))),
  );
  if (variants.length === 0) throw new InputError(`None of the chosen problems of "${name}" is a variant.`);
  const paired = variants.filter((key) => typeof units.get(key) === 'number');
  if (paired.length === 0)
    throw new InputError('The originals of these variants are not in the workspace. Import them first.');
  const lost = variants.length - paired.length;
  return {
    byOriginal: Map.groupBy(paired, (key) => units.get(key) as number),
    warnings: lost > 0 ? [`Left out: ${count(lost, 'variant')} whose original is not in the workspace.`] : [],
  };
}

/** A run is of one data set. */
function datasetOf(workspace: Workspace, originals: number[]): string {
  const keys = new Set(placesOf(workspace, originals).map(({ dataset }) => dataset));
  const names = allDatasets(workspace).flatMap(({ key, name }) => (keys.has(key) ? name : []));
  const name = only(names);
  if (name === undefined)
    throw new InputError(`The originals are in several data sets (${names.join(', ')}), and must be in one.`);
  return name;
}
