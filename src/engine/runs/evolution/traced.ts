import { InputError } from '../../../core/common/errors.ts';
import { type Dataset, requireDataset } from '../../problems/datasets.ts';
import { type Question, questionsOf } from '../../problems/lists.ts';
import { sourcesOf, type Unit, variantUnits } from '../../problems/variants.ts';
import type { Workspace } from '../../store/workspace.ts';

/** A problem, traced back to its original if it is a variant. */
export interface Traced extends Pick<Question, 'key' | 'id' | 'split'> {
  unit: Unit;
  /** Two problems that have one of these in common are the same, or go back to the same. */
  identities: string[];
  /** The pixels of its picture, or of its original's. */
  diagram: string | null;
}

/**
 * `rows` are a data set's problems, and `extra` those of the data set named `variants`. `elsewhere` has the problems of
 * the data sets that `rows` are variants of, whose test problems count too.
 */
export function problemsOf(
  workspace: Workspace,
  dataset: Dataset,
  variants: string | undefined,
): Record<'rows' | 'extra' | 'elsewhere', Traced[]> {
  const added = variants === undefined ? [] : [requireDataset(workspace, variants).key];
  if (added.includes(dataset.key))
    throw new InputError(`The variants in "${variants}" are among its training problems already.`);
  const questionsIn = (datasets: number[]): Question[] => datasets.flatMap((key) => questionsOf(workspace, key));
  const [rows, extra, elsewhere] = [
    questionsIn([dataset.key]),
    questionsIn(added),
    questionsIn(sourcesOf(workspace, dataset.key)),
  ];
  const units = new Map([dataset.key, ...added].flatMap((key) => [...variantUnits(workspace, key)]));
  const byKey = new Map<Unit, Question>([...rows, ...elsewhere].map((row) => [row.key, row]));
  const traced = (row: Question): Traced => {
    const { key, id, split } = row;
    const unit = units.get(key) ?? key;
    const original = byKey.get(unit);
    const identities = [identityOf(row), original ? identityOf(original) : String(unit)];
    return { key, id, split, unit, identities, diagram: (original ?? row).pixels };
  };
  return { rows: rows.map(traced), extra: extra.map(traced), elsewhere: elsewhere.map(traced) };
}

/** Without a picture, "Find x." says too little, so the choices count too. */
function identityOf({ pixels, text, choices }: Question): string {
  return `${pixels ?? choices} ${text.replace(/[\s${}]/g, '').toLowerCase()}`;
}
