import { InputError } from '../../core/common/errors.ts';
import { firstFew } from '../../core/common/numbers.ts';
import type { Exclusion } from '../../core/release/selection.ts';
import { auditHashes } from '../curation/audits.ts';
import { readVersions } from '../datasets/export/outgoing.ts';
import { DiscardedOutput, type Output } from '../datasets/export/output.ts';
import { writeProblems } from '../datasets/export/write-problems.ts';
import { type ExportJob, exportJob, type ReleaseTerms } from '../datasets/formats/writer.ts';
import type { JobContext, WorkContext } from '../jobs/context.ts';
import { Batch } from '../problems/batch.ts';
import type { Dataset } from '../problems/datasets.ts';
import type { Workspace } from '../store/workspace.ts';
import type { ReleaseContents } from './config.ts';

/**
 * Which problems a format cannot take, and which cannot be written at all. The format's own writer is the only judge
 * of that, so the preview and the files cannot disagree.
 */
export class FormatTrial {
  readonly exclusions = new Map<number, Exclusion>();
  /** Problems that stayed unchecked after the attempt, such as one whose image is lost. A preview does not wait for them. */
  uncheckable: ReadonlySet<number> = new Set();
  /** The audit's hash of each problem that was tried, which changes when the problem does. */
  readonly #tried = new Map<number, string | undefined>();
  readonly #dataset: Dataset;
  readonly #contents: ReleaseContents;
  readonly #terms: ReleaseTerms;

  constructor(dataset: Dataset, contents: ReleaseContents) {
    this.#dataset = dataset;
    this.#contents = contents;
    const { target, keepColumns } = contents;
    this.#terms = { hasProofs: false, target, keepColumns, otherColumns: new Set(), results: new Map() };
  }

  /** The source's columns that the studio does not know, among the problems that were tried or written. */
  get otherColumns(): string[] {
    return [...this.#terms.otherColumns].sort();
  }

  /** Those that were never tried, or have changed since. */
  untried(workspace: Workspace, keys: readonly number[]): number[] {
    const hashes = auditHashes(workspace, this.#dataset.key);
    return keys.filter((key) => !this.#tried.has(key) || this.#tried.get(key) !== hashes.get(key));
  }

  /** Runs the writer on these problems, and discards what it writes. */
  async try(given: WorkContext, keys: readonly number[]): Promise<void> {
    if (keys.length === 0) return;
    const { signal = new AbortController().signal, progress = () => {} } = given;
    const context = { ...given, signal, progress };
    const hashes = auditHashes(context.workspace, this.#dataset.key);
    const job = this.jobFor(context, new DiscardedOutput());
    for (const key of keys) this.#terms.results.delete(key);
    const read = (key: number) => readVersions(context.workspace, key);
    await writeProblems({ keys, read, step: 'Trying the format' }, this.#contents.format, job);
    for (const key of keys) {
      this.exclusions.delete(key);
      this.#tried.set(key, hashes.get(key));
    }
    this.learn(job, keys);
  }

  jobFor(context: JobContext, output: Output, hasProofs = false): ExportJob {
    const [release, batch] = [{ ...this.#terms, hasProofs }, new Batch(context)];
    return exportJob({ dataset: this.#dataset, isWhole: false, coordinates: 'image', release, output, context, batch });
  }

  /** Takes note of what a job could not write, and tells whether there was any. */
  learn({ leftOut, batch }: ExportJob, keys: readonly number[]): boolean {
    const failed = keys.filter((key) => batch.causeOf(key) !== undefined);
    for (const { key, reason } of leftOut) this.exclusions.set(key, { why: 'format', detail: reason });
    for (const key of failed) this.exclusions.set(key, { why: 'failure', detail: batch.causeOf(key) as string });
    return leftOut.length + failed.length > 0;
  }
}

/** A misspelt name must not pass for a column that was released. */
export function requireColumns(names: readonly string[], { otherColumns }: FormatTrial): void {
  const unknown = names.filter((name) => !otherColumns.includes(name));
  if (unknown.length === 0) return;
  const known = otherColumns.length > 0 ? `They have: ${otherColumns.join(', ')}.` : 'They have none.';
  throw new InputError(`The selected problems have no other column named ${firstFew(unknown)}. ${known}`);
}
