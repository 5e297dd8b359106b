import { chunks } from '../../core/common/lists.ts';
import { mapInOrder } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import { inSlices } from '../jobs/slices.ts';
import { Batch } from '../problems/batch.ts';
import type { Dataset } from '../problems/datasets.ts';
import { problemKeys } from '../problems/problems.ts';
import { datasetsOfOriginals, variantUnits } from '../problems/variants.ts';
import type { Workspace } from '../store/workspace.ts';
import { editedSinceAudit, markAudited, readAudit, storeGaps } from './audits.ts';
import { type Audited, checkInPool } from './check.ts';
import { problemsWithTwinFindings, replaceFindings } from './findings.ts';
import { readInputs } from './inputs.ts';
import { PictureFamilies } from './pictures.ts';
import { type Family, familiesOf, membersOf, problemsWithTwins, saveFamilies, TwinPass } from './twins.ts';

/** With the family of its picture. */
type Sorted = Audited & { diagram?: string };

const PROBLEMS_A_COMMIT = 50;
const PROBLEMS_A_SCAN = 200;
const TASKS_A_WORKER = 8;

const MOST_RELATIVES = 200;

/** Audits the problems that were never audited, or whose inputs have changed since. Returns how many those were. */
export async function refreshAudit(
  context: WorkContext,
  dataset: Dataset,
  split?: string,
  batch = new Batch(context),
): Promise<number> {
  const { workspace } = context;
  const audited = await auditStale(context, batch, problemKeys(workspace, dataset, split));
  // A variant is a twin of its original's twins, and those may be in a split that was not varied.
  for (const source of datasetsOfOriginals(workspace, dataset.key))
    await auditStale(context, new Batch(context), problemKeys(workspace, source));
  const variants = variantUnits(workspace, dataset.key).keys();
  // All that have or had a twin: an edit here, or an audit that was cut short, may concern any of them.
  const twins = new Set([...problemsWithTwins(workspace), ...problemsWithTwinFindings(workspace), ...variants]);
  await refreshTwins(context, [...twins]);
  return audited;
}

async function auditStale(context: WorkContext, batch: Batch, keys: readonly number[]): Promise<number> {
  const stale: number[] = [];
  await inSlices(
    chunks(keys, PROBLEMS_A_SCAN),
    (some) => stale.push(...staleAmong(context.workspace, batch, some)),
    context.signal,
  );
  await auditInOrder(context, batch, stale, (done) => context.progress?.(done, stale.length));
  return stale.length;
}

/** Audits again the problems that were edited since their audit. */
export async function refreshEdited(context: WorkContext): Promise<void> {
  await refreshProblems(context, editedSinceAudit(context.workspace));
}

/** Brings a few problems up to date, and what their twins' findings say of them. Returns how many were stale. */
export async function refreshProblems(
  context: WorkContext,
  keys: readonly number[],
  report?: (done: number, total: number) => void,
): Promise<number> {
  const { workspace } = context;
  // A failure here shows as the problem's finding.
  const batch = new Batch(context);
  const stale = staleAmong(workspace, batch, keys);
  if (stale.length === 0) return 0;
  const families = (): Family[] => stale.flatMap((key) => familiesOf(workspace, key));
  const before = families();
  await auditInOrder(context, batch, stale, (done) => report?.(done, stale.length));
  const relatives = [...before, ...families()].flatMap((family) => membersOf(workspace, family, MOST_RELATIVES));
  await refreshTwins(context, [...new Set([...stale, ...relatives])]);
  return stale.length;
}

/** Writes again the findings that these problems have as twins of others. */
export function refreshTwins(context: WorkContext, keys: readonly number[]): Promise<void> {
  const pass = new TwinPass(context.workspace);
  return inSlices(chunks(keys, PROBLEMS_A_SCAN), (some) => pass.update(some), context.signal);
}

/** An edit that was undone leaves a problem marked as edited, and its audit good. */
function staleAmong(workspace: Workspace, batch: Batch, keys: readonly number[]): number[] {
  return keys.filter((key) => {
    const audit = readAudit(workspace, key);
    if (!audit || audit.inputs !== hashNow(workspace, batch, key)) return true;
    if (audit.edited) workspace.transaction(() => markAudited(workspace, key, audit.inputs, false));
    return false;
  });
}

function hashNow(workspace: Workspace, batch: Batch, key: number): string | undefined {
  return batch.attemptNow(key, () => readInputs(workspace, key).hash);
}

async function auditInOrder(
  context: WorkContext,
  batch: Batch,
  keys: readonly number[],
  report?: (done: number) => void,
): Promise<void> {
  const { workspace, pool } = context;
  const pictures = new PictureFamilies(context);
  const results = mapInOrder(keys, TASKS_A_WORKER * pool.size, (key) => checkInPool(context, batch, key));
  const unsaved: Sorted[] = [];
  let done = 0;
  report?.(done);
  for await (const result of results) {
    const { key, fingerprint } = result;
    const sorted = await batch.attempt(key, async () => ({
      ...result,
      diagram: await pictures.familyOf(key, fingerprint),
    }));
    unsaved.push(sorted ?? { ...result, hash: undefined, diagram: await pictures.familyOf(key, undefined) });
    done++;
    report?.(done);
    if (unsaved.length < PROBLEMS_A_COMMIT && done < keys.length) continue;
    workspace.transaction(() => {
      pictures.save();
      for (const each of unsaved.splice(0)) save(workspace, each, hashNow(workspace, batch, each.key));
    });
  }
}

function save(
  workspace: Workspace,
  { key, hash, findings, gaps, keys, diagram }: Sorted,
  current: string | undefined,
): void {
  // A slow audit of an earlier revision must not replace a later one's.
  if (hash !== current && current !== undefined && readAudit(workspace, key)?.inputs === current) return;
  if (!markAudited(workspace, key, hash ?? '', hash !== undefined && hash !== current)) return;
  replaceFindings(workspace, key, 'own', findings);
  storeGaps(workspace, key, hash === undefined ? undefined : gaps);
  if (keys) saveFamilies(workspace, key, keys, diagram);
}
