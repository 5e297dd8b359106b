import { createHash, type Hash } from 'node:crypto';
import { resolve } from 'node:path';
import { InputError } from '../../core/common/errors.ts';
import { csvLine } from '../../core/common/table.ts';
import { validated } from '../../core/common/validation.ts';
import { CHANGE_COLUMNS } from '../../core/release/changes.ts';
import { countRelease, omissionsOf } from '../../core/release/counts.ts';
import { hashOf } from '../datasets/export/output.ts';
import { publish } from '../datasets/export/publish.ts';
import { RELEASE_FILES } from '../datasets/export/release-files.ts';
import { writeProblems } from '../datasets/export/write-problems.ts';
import { proofOf } from '../datasets/formats/proof.ts';
import type { Log } from '../datasets/formats/report.ts';
import type { ExportJob, ProblemVersions } from '../datasets/formats/writer.ts';
import type { JobContext } from '../jobs/context.ts';
import { inOrder } from '../jobs/in-order.ts';
import { requireDataset } from '../problems/problems.ts';
import { printCard } from './card.ts';
import { type ReleaseConfig, releaseSchema } from './config.ts';
import { generator, importedNames, type Manifest, printManifest, sourceLine } from './manifest.ts';
import type { Planned } from './plan.ts';
import { auditedPlan } from './preview.ts';

import { asReleased } from './versions.ts';

export interface ReleaseReport extends Log, Pick<Manifest, 'format' | 'counts'> {
  dataset: string;
  out: string;
  /** The manifest's, which vouches for every other file. */
  sha256: string;
}

/** Writes everything or nothing, in place of whatever the data set wrote to the folder before. */
export async function writeRelease(config: ReleaseConfig, context: JobContext): Promise<ReleaseReport> {
  const { workspace } = context;
  const {
    dataset: name,
    selection,
    format,
    out,
    proofs,
    target,
    ...forCard
  } = validated(releaseSchema, config, 'The release');
  const dataset = requireDataset(workspace, name);
  const plan = await auditedPlan(context, dataset, selection);
  const counts = countRelease(plan);
  if (counts.released === 0) {
    const reasons = omissionsOf(counts).map(([label, problems]) => `${label.toLowerCase()}: ${problems}`);
    throw new InputError(`The selection leaves no problem to release (${reasons.join(', ')}).`);
  }
  const log: Log = { reports: [], notes: [] };

  let sha256 = '';
  await publish({ out, dataset, supersedes: () => true }, context, async (output) => {
    const job: ExportJob = {
      dataset,
      isWhole: false,
      isRepeatable: true,
      hasProofs: proofs,
      target,
      leftOut: [],
      coordinates: 'image',
      output,
      context,
      log,
    };
    const tally = { sourceHash: createHash('sha256'), proofs: 0 };
    const splitNames = await writeProblems(releasedProblems(plan, job, tally), format, job);
    if (proofs) counts.proofs = tally.proofs;
    if (splitNames.size === 0)
      throw new InputError(`The format can take none of the problems: ${job.leftOut[0]?.reason}.`);
    if (job.leftOut.length > 0) counts.unfit = job.leftOut.length;
    const imported = importedNames(workspace, dataset);
    const source = { name, format: dataset.format, imported, sha256: tally.sourceHash.digest('hex') };
    const manifest: Manifest = { generator: generator(), format, coordinates: 'image', source, selection, counts };
    await output.write(RELEASE_FILES.card, printCard(manifest, { ...forCard, splitNames }));
    const printed = printManifest(manifest, output);
    await output.write(RELEASE_FILES.manifest, printed);
    sha256 = hashOf(printed);
  });
  log.notes.unshift(`They are in ${resolve(out)}, with a manifest, the list of changes and a data card.`);
  return { dataset: name, format, out: resolve(out), counts, sha256, ...log };
}

/** Yields the problems to write, and meanwhile writes the list of changes and the proofs. */
async function* releasedProblems(
  plan: Planned[],
  { output, context, hasProofs }: ExportJob,
  tally: { sourceHash: Hash; proofs: number },
): AsyncGenerator<ProblemVersions> {
  const [changeFile, proofFile] = [output.open(RELEASE_FILES.changes), output.open(RELEASE_FILES.proofs)];
  const prepare = async (planned: Planned) => {
    const { versions, changes } = asReleased(context.workspace, planned);
    return {
      key: planned.key,
      versions,
      changes,
      proof: hasProofs && versions ? await proofOf(versions, context) : undefined,
    };
  };
  // Without the mark, a spreadsheet misreads what is not ASCII.
  await changeFile.add(`\ufeff${csvLine(CHANGE_COLUMNS)}`);
  for await (const { key, versions, changes, proof } of inOrder(plan, prepare, context, 'Writing the release')) {
    tally.sourceHash.update(sourceLine(context.workspace, key));
    for (const change of changes) await changeFile.add(csvLine(CHANGE_COLUMNS.map((column) => change[column] ?? '')));
    if (proof) {
      tally.proofs++;
      const { value, exact, proof: all } = proof.verdict;
      const steps = all.map(({ parts: _parts, ...step }) => step);
      await proofFile.add(
        `${JSON.stringify({ id: versions?.problem.id, split: versions?.problem.split, value, exact, steps })}\n`,
      );
    }
    if (versions) yield { ...versions, proof };
  }
  await changeFile.close();
  if (hasProofs) await proofFile.close();
}
