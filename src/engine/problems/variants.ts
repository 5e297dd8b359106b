import { getOrInsert } from '../../core/common/lists.ts';
import type { Variant } from '../../core/problem/variant.ts';
import type { Workspace } from '../store/workspace.ts';
import { allDatasets, type Dataset } from './datasets.ts';
import { placesOf } from './problems.ts';

// Which problem a variant was made from. A problem and its variants are one unit: for leaks, new splits and intervals.

/** Names a problem with its variants. It is the problem's key, or a text where the workspace lacks that problem. */
export type Unit = number | string;

interface VariantRow {
  key: number;
  dataset: number;
  split: string;
  original: number | null;
  variant: string;
}

const VARIANTS = 'SELECT key, dataset, split, original, variant FROM problems';

export function hasVariants(workspace: Workspace, dataset: number): boolean {
  return workspace.value('SELECT 1 FROM problems WHERE dataset = ? AND variant IS NOT NULL', dataset) !== undefined;
}

export function isVariant(workspace: Workspace, problem: number): boolean {
  return variantRow(workspace, problem) !== undefined;
}

/** The key of the problem that a variant was made from, if the workspace has it. */
export function originalOf(workspace: Workspace, problem: number): number | undefined {
  const row = variantRow(workspace, problem);
  return row && findOriginal(workspace, row);
}

export function unitOf(workspace: Workspace, problem: number): Unit {
  const row = variantRow(workspace, problem);
  return row ? unitOfVariant(workspace, row) : problem;
}

/** The unit of each variant of a data set, by its key. Any other problem's unit is its own key. */
export function variantUnits(workspace: Workspace, dataset: number): Map<number, Unit> {
  const rows = workspace.all<VariantRow>(`${VARIANTS} WHERE dataset = ? AND variant IS NOT NULL`, dataset);
  const known = new Map<Unit, Unit>();
  return new Map(
    rows.map((row) => [
      row.key,
      getOrInsert(known, row.original ?? `${row.split} ${nameOfOriginal(row)}`, () => unitOfVariant(workspace, row)),
    ]),
  );
}

/** The data sets that a data set's variants go back to. It may be among them itself. */
export function datasetsOfOriginals(workspace: Workspace, dataset: number): Dataset[] {
  const originals = [...new Set(variantUnits(workspace, dataset).values())].filter((unit) => typeof unit === 'number');
  const keys = new Set(placesOf(workspace, originals).map((place) => place.dataset));
  return allDatasets(workspace).filter(({ key }) => keys.has(key));
}

/** The keys of the other data sets among those. */
export function sourcesOf(workspace: Workspace, dataset: number): number[] {
  return datasetsOfOriginals(workspace, dataset).flatMap(({ key }) => (key === dataset ? [] : key));
}

/** What each variant of a data set records of its original, by its key. */
export function variantsIn(workspace: Workspace, dataset: number): Map<number, Variant> {
  const rows = workspace.all<VariantRow>(`${VARIANTS} WHERE dataset = ? AND variant IS NOT NULL`, dataset);
  return new Map(rows.map(({ key, variant }) => [key, JSON.parse(variant)]));
}

function variantRow(workspace: Workspace, problem: number): VariantRow | undefined {
  return workspace.get(`${VARIANTS} WHERE key = ? AND variant IS NOT NULL`, problem);
}

/** A file may hold variants of variants, or variants that name each other. */
function unitOfVariant(workspace: Workspace, row: VariantRow, passed: number[] = []): Unit {
  const original = findOriginal(workspace, row);
  if (original === undefined) return nameOfOriginal(row);
  const chain = [...passed, row.key];
  if (chain.includes(original)) return Math.min(...chain.slice(chain.indexOf(original)));
  const earlier = variantRow(workspace, original);
  return earlier ? unitOfVariant(workspace, earlier, chain) : original;
}

function nameOfOriginal({ variant }: VariantRow): string {
  const { of, origin }: Variant = JSON.parse(variant);
  return JSON.stringify([origin.dataset, origin.split, of]);
}

/** By its key, or else by its id: with the same picture, or in the data set that is named, or in the variant's own. */
function findOriginal(
  workspace: Workspace,
  { key, dataset, split, original, variant }: VariantRow,
): number | undefined {
  const kept = workspace.value<number>('SELECT key FROM problems WHERE key = ?', original);
  if (kept !== undefined) return kept;
  const { of, origin }: Variant = JSON.parse(variant);
  return workspace.value(
    `SELECT p.key FROM whole_datasets d CROSS JOIN problems p ON p.key IN (
       SELECT key FROM problems WHERE dataset = d.key AND id = @of UNION
       SELECT key FROM problems WHERE dataset = d.key AND coalesce(source_fields ->> 'id', id) = @of)
     WHERE p.key <> @key AND (p.pixel_hash = @pixels OR iif(@named IS NULL, d.key = @dataset,
       @named IN (SELECT d.name UNION SELECT name FROM former_names WHERE dataset = d.key)))
     ORDER BY p.pixel_hash IS NOT @pixels, d.key <> @dataset, d.name IS NOT @named, p.split <> @split, p.key LIMIT 1`,
    { key, dataset, of, split: origin.split ?? split, pixels: origin.pixels ?? '', named: origin.dataset ?? null },
  );
}
