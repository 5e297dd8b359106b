import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import type { BadItem } from '../../core/common/bad-item.ts';
import { csvLine } from '../../core/common/table.ts';
import { validated } from '../../core/common/validation.ts';
import { CHANGE_COLUMNS } from '../../core/release/changes.ts';
import { describeWithheld } from '../../core/release/counts.ts';
import { kept } from '../../core/release/selection.ts';
import { byRelevance, describeStanding } from '../../core/review/sign-off.ts';
import type { Output } from '../datasets/export/output.ts';
import { publish } from '../datasets/export/publish.ts';
import { RELEASE_FILES } from '../datasets/export/release-files.ts';
import { listLeftOut, writeProblems } from '../datasets/export/write-problems.ts';
import { FORMATS, type ReleaseFormat } from '../datasets/formats/export-formats.ts';
import type { Log } from '../datasets/formats/report.ts';
import type { ExportJob, ProblemVersions } from '../datasets/formats/writer.ts';
import { withProgress } from '../jobs/concurrency.ts';
import type { JobContext } from '../jobs/context.ts';
import { badItem } from '../problems/batch.ts';
import { requireDataset } from '../problems/datasets.ts';
import { importedNames } from '../problems/formalizations.ts';
import { sourceLine } from '../problems/source-records.ts';
import { hashOf } from '../store/blobs.ts';
import { packageVersion } from '../store/paths.ts';
import { printCard } from './card.ts';
import { type ReleaseConfig, releaseSchema, settled } from './config.ts';
import { FormatTrial, requireColumns } from './format-trial.ts';
import { generatedAmong } from './generated.ts';
import { type Manifest, printManifest, withoutPeople } from './manifest.ts';
import { eligibleKeys, type Planned, planRelease, requireSome } from './plan.ts';
import { auditFor } from './selecting.ts';
import { standingsOf } from './sign-off.ts';
import { asReleased, countPlan, withShownProof } from './versions.ts';

export interface ReleaseReport extends Log, Pick<Manifest, 'format' | 'counts'> {
  dataset: string;
  out: string;
  /** The manifest's, which vouches for every other file. */
  sha256: string;
  /** The problems that could not be written, and so are left out. */
  failed: BadItem[];
}

/** Writes everything or nothing, in place of whatever the data set wrote to the folder before. */
export async function writeRelease(config: ReleaseConfig, context: JobContext): Promise<ReleaseReport> {
  const { workspace } = context;
  const request = settled(validated(releaseSchema, config, 'The release'));
  const { dataset: name, selection, format, keepColumns, out, proofs, license, description } = request;
  const dataset = requireDataset(workspace, name);
  await auditFor(context, dataset, selection);
  const trial = new FormatTrial(dataset, request);
  if (FORMATS[format].isSelective) await trial.try(context, eligibleKeys(workspace, dataset, selection));

  /** A problem that fails changes the selection: its duplicate may take its place, and new splits are dealt without it. */
  async function writeSelection(output: Output): Promise<Written & { plan: Planned[]; job: ExportJob }> {
    for (;;) {
      const plan = requireSome(planRelease(workspace, dataset, selection, trial.exclusions));
      const job = trial.jobFor(context, output, proofs);
      const written = await writeMembers(kept(plan), format, job);
      const keys = plan.map(({ key }) => key);
      if (!trial.learn(job, keys)) return { ...written, plan, job };
      await output.restart();
    }
  }

  return publish({ out, dataset, supersedes: () => true }, context, async (output) => {
    const { plan, job, splitNames, proofCount } = await writeSelection(output);
    requireColumns(keepColumns, trial);
    const counts = { ...countPlan(workspace, plan), ...(proofs && { proofs: proofCount }) };
    const unwritten = plan.flatMap(({ key, id, sourceSplit: split, omitted }) =>
      omitted?.why === 'format' || omitted?.why === 'failure'
        ? { key, id, split, why: omitted.why, reason: omitted.detail }
        : [],
    );
    await listLeftOut(unwritten, output);
    const imported = importedNames(workspace, dataset);
    const source = { name, format: dataset.format, imported, sha256: await writeChanges(plan, job) };
    const generated = generatedAmong(
      workspace,
      dataset,
      kept(plan).map(({ key }) => key),
    );
    const manifest: Manifest = {
      generator: `Geoform Studio ${packageVersion()}`,
      format,
      coordinates: 'image',
      source,
      ...(generated.length > 0 && { generated }),
      selection: withoutPeople(selection),
      keptColumns: keepColumns,
      counts,
      signOffs: byRelevance(standingsOf(workspace, dataset, plan)).filter(({ judged }) => judged > 0),
    };
    await output.write(RELEASE_FILES.card, printCard(manifest, { license, description, splitNames }));
    const printed = printManifest(manifest, output);
    await output.write(RELEASE_FILES.manifest, printed);
    const notes = [
      `They are in ${resolve(out)}, with a manifest, the list of changes and a data card.`,
      ...manifest.signOffs.slice(0, 1).map(describeStanding),
      ...describeWithheld(trial.otherColumns, keepColumns),
      ...job.log.notes,
    ];
    const failed = unwritten.flatMap(({ key, why, reason }) =>
      why === 'failure' ? badItem(workspace, key, reason) : [],
    );
    return { dataset: name, format, out: resolve(out), counts, sha256: hashOf(printed), failed, ...job.log, notes };
  });
}

interface Written {
  splitNames: Map<string, string>;
  proofCount: number;
}

async function writeMembers(members: Planned[], format: ReleaseFormat, job: ExportJob): Promise<Written> {
  const { output, context, release } = job;
  const byKey = new Map(members.map((each) => [each.key, each]));
  const proofFile = output.open(RELEASE_FILES.proofs);
  let proofCount = 0;
  function read(key: number): Promise<ProblemVersions> {
    const versions = asReleased(context.workspace, byKey.get(key) as Planned).versions as ProblemVersions;
    return withShownProof(versions, job);
  }
  async function onWritten({ problem: { id, split }, proof }: ProblemVersions): Promise<void> {
    if (!proof || !release?.hasProofs) return;
    proofCount++;
    const { value, exact, proof: all } = proof.verdict;
    const steps = all.map(({ parts: _parts, ...step }) => step);
    await proofFile.add(`${JSON.stringify({ id, split, value, exact, steps })}\n`);
  }
  const supply = { keys: [...byKey.keys()], read, onWritten, step: 'Writing the release' };
  const splitNames = await writeProblems(supply, format, job);
  if (release?.hasProofs) await proofFile.close();
  return { splitNames, proofCount };
}

/** Returns the hash of the source, which takes the same walk through all problems. */
async function writeChanges(plan: Planned[], { output, context }: ExportJob): Promise<string> {
  const [file, sourceHash] = [output.open(RELEASE_FILES.changes), createHash('sha256')];
  // Without the mark, a spreadsheet misreads what is not ASCII.
  await file.add(`\ufeff${csvLine(CHANGE_COLUMNS)}`);
  for await (const planned of withProgress(plan, async (each) => each, context, 'Listing the changes')) {
    sourceHash.update(sourceLine(context.workspace, planned.key));
    if (!planned.omitted && !planned.isEdited && !planned.isResplit) continue;
    for (const change of asReleased(context.workspace, planned).changes)
      await file.add(csvLine(CHANGE_COLUMNS.map((column) => change[column] ?? '')));
  }
  await file.close();
  return sourceHash.digest('hex');
}
