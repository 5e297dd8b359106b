import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/common/errors.ts';
import { drawSample, seededRandom } from '../../core/common/random.ts';
import { validated } from '../../core/common/validation.ts';
import { kept } from '../../core/release/selection.ts';
import { resultOf, type SignOff, type SignOffResult, type SignOffStanding } from '../../core/review/sign-off.ts';
import type { WorkContext } from '../jobs/context.ts';
import { inSlices } from '../jobs/slices.ts';
import { allDatasets, type Dataset, formerNames, requireDataset } from '../problems/datasets.ts';
import {
  contentHash,
  identityOf,
  readSignOffs,
  type SampleRow,
  sampleRows,
  shortHash,
  storeSignOff,
  withPopulation,
} from '../problems/sign-offs.ts';
import type { Workspace } from '../store/workspace.ts';
import { type SampleConfig, type SampledRelease, sampledSchema, sampleSchema, settled } from './config.ts';
import { type Planned, requireSome } from './plan.ts';
import { planAfterAudit } from './selecting.ts';

/** A sign-off as far as it is judged. Whether it is stale is known only beside a release. */
export interface SignOffView extends SignOffResult {
  release: SampledRelease;
  problems: SampleRow[];
}

export interface SampleReport extends SignOffView, SignOffStanding {
  dataset: string;
  /** It was drawn just now. */
  isNew: boolean;
}

/** The latest first. */
export function viewSignOffs(workspace: Workspace, name: string): SignOffView[] {
  const dataset = requireDataset(workspace, name);
  return readSignOffs(workspace, dataset.key)
    .map((signOff) => viewOf(workspace, dataset, signOff))
    .reverse();
}

function viewOf(workspace: Workspace, dataset: Dataset, signOff: SignOff): SignOffView {
  const problems = sampleRows(workspace, dataset.key, signOff);
  const verdicts = problems.map(({ verdict }) => verdict);
  return { ...resultOf(signOff, verdicts), release: releaseOf(workspace, signOff), problems };
}

/** The data sets that it was kept apart from may have been renamed or removed since. */
function releaseOf(workspace: Workspace, signOff: SignOff): SampledRelease {
  const release = validated(sampledSchema, signOff.release, 'The sign-off');
  const datasets = allDatasets(workspace);
  const apartFrom = release.selection.apartFrom.flatMap((name) => {
    const now = datasets.find((each) => each.name === name);
    return (now ?? datasets.find((each) => formerNames(workspace, each).includes(name)))?.name ?? [];
  });
  return { ...release, selection: { ...release.selection, apartFrom } };
}

/** Draws a sample, unless this size and seed have been drawn from this selection before. */
export async function sampleRelease(config: SampleConfig, context: WorkContext): Promise<SampleReport> {
  const { workspace } = context;
  const { dataset: name, size, seed, ...given } = settled(validated(sampleSchema, config, 'The sample'));
  const dataset = requireDataset(workspace, name);
  // JSON drops the filters that are not set, as storing does.
  const asked: SampledRelease = JSON.parse(JSON.stringify(given));
  const known = readSignOffs(workspace, dataset.key).findLast(
    (each) =>
      size === undefined ||
      (each.size === size && each.seed === seed && isDeepStrictEqual(releaseOf(workspace, each), asked)),
  );
  if (!known && size === undefined) throw new InputError(`No sample of "${name}" has been drawn. Give its size.`);
  const { plan } = await planAfterAudit(context, dataset, known ? releaseOf(workspace, known) : asked);
  const members: Member[] = [];
  await inSlices(kept(plan), (each) => members.push(memberOf(workspace, each)), context.signal);
  if (!known) requireSome(plan);
  const signOff = known ?? draw(workspace, dataset, members, { size: size as number, seed, release: asked });
  const standing = standingOf(workspace, dataset, signOff, members);
  return { dataset: name, isNew: !known, ...viewOf(workspace, dataset, signOff), ...standing };
}

/** A problem of a release, as a sign-off knows it. */
type Member = SignOff['sample'][number];

function memberOf(workspace: Workspace, { key, isEdited }: Planned): Member {
  return { ...identityOf(workspace, key), content: contentHash(workspace, key), wasEdited: isEdited };
}

function draw(
  workspace: Workspace,
  dataset: Dataset,
  members: Member[],
  request: Pick<SignOff, 'size' | 'seed' | 'release'>,
): SignOff {
  // Workspaces may list their problems in different orders.
  const ordered = members.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const population = Object.fromEntries(ordered.map(({ name, content }) => [shortHash(name), content]));
  const id = shortHash([request, population]);
  const sample = drawSample(ordered, request.size, seededRandom(request.seed));
  const createdAt = new Date().toISOString();
  const signOff = { id, createdAt, ...request, drawnFrom: members.length, sample, judgements: [] };
  storeSignOff(workspace, dataset.key, { ...signOff, population });
  return signOff;
}

/** Each sign-off of the data set, set against this release. The oldest comes first. */
export function standingsOf(workspace: Workspace, dataset: Dataset, plan: Planned[]): SignOffStanding[] {
  const signOffs = readSignOffs(workspace, dataset.key);
  const members = signOffs.length > 0 ? kept(plan).map((each) => memberOf(workspace, each)) : [];
  return signOffs.map((signOff) => standingOf(workspace, dataset, signOff, members));
}

function standingOf(workspace: Workspace, dataset: Dataset, signOff: SignOff, members: Member[]): SignOffStanding {
  const verdicts = sampleRows(workspace, dataset.key, signOff).map(({ verdict }) => verdict);
  const before = new Map(Object.entries(withPopulation(workspace, dataset.key, signOff).population));
  const now = new Map(members.map(({ name, content }) => [shortHash(name), content]));
  // Correcting or excluding the sample's faulty problems is part of judging it, and the rate counts them all the same.
  for (const { name } of signOff.sample.filter((_, index) => verdicts[index] !== 'right'))
    for (const side of [before, now]) side.delete(shortHash(name));
  const since = {
    changed: [...now].filter(([name, content]) => (before.get(name) ?? content) !== content).length,
    added: [...now.keys()].filter((name) => !before.has(name)).length,
    dropped: [...before.keys()].filter((name) => !now.has(name)).length,
  };
  return { ...resultOf(signOff, verdicts), stale: Object.values(since).some(Boolean), since };
}
