import { FINDING_KINDS } from '../../core/audit/kinds.ts';
import { count, firstFew } from '../../core/common/numbers.ts';
import { asMarkdownTable, markdownLine } from '../../core/common/table.ts';
import { REVIEW_STATES, stateName } from '../../core/problem/review.ts';
import { describeChanges } from '../../core/problem/variant.ts';
import { omissionsOf, remainingOf } from '../../core/release/counts.ts';
import { describeFilter } from '../../core/release/selection.ts';
import { describeResult, describeStanding, type SignOffStanding } from '../../core/review/sign-off.ts';
import { hubSplitNames } from '../datasets/export/names.ts';
import { RELEASE_FILES } from '../datasets/export/release-files.ts';
import { FORMATS } from '../datasets/formats/export-formats.ts';
import type { ReleaseSelection } from './config.ts';
import { loadingLines } from './loading-lines.ts';
import type { Manifest } from './manifest.ts';

export interface CardDetails {
  license?: string;
  description?: string;
  /** File names by split. */
  splitNames: Map<string, string>;
}

/** The formats in which `variant_of` is no key of the record itself. */
const VARIANT_PLACES: Partial<Record<Manifest['format'], string>> = {
  parquet: ' within `details`',
  verl: ' within `details`',
  pgps9k: ' in `*.geoform.jsonl`',
};

/** A README in the form that the Hugging Face Hub shows. */
export function printCard(manifest: Manifest, details: CardDetails): string {
  const { source, counts, generator, format } = manifest;
  const [omissions, remaining] = [omissionsOf(counts), remainingOf(counts)];
  const states = REVIEW_STATES.filter((state) => counts.states[state] > 0);
  const unwritten = counts.leftOut.format + counts.leftOut.failure;
  const origin =
    variantsReleased(manifest) === counts.released
      ? 'of the data set'
      : `imported from ${markdownLine(firstFew(source.imported))} (format: ${source.format})`;
  const blocks = [
    frontMatter(manifest, details),
    `# ${markdownLine(source.name)}`,
    ...(details.description ?? '').split(/\n\s*\n/).map(markdownLine),
    `${count(counts.released, 'plane-geometry problem')}, chosen from the ${counts.source.toLocaleString('en-US')} ` +
      `${origin} and released with ${generator}. ` +
      `${count(counts.edited, 'problem')} ${counts.edited === 1 ? 'was' : 'were'} edited. The source's licence and credit still apply.`,
    asMarkdownTable({
      caption: 'Splits',
      heads: ['Split', 'In the source', 'Released'],
      rows: counts.splits.map(Object.values),
    }),
    ...generatedLines(manifest),
    '## Selection',
    rulesOf(manifest.selection)
      .map((rule) => `- ${markdownLine(rule)}`)
      .join('\n'),
    omissions.length > 0 && asMarkdownTable({ caption: 'Left out', heads: ['Reason', 'Problems'], rows: omissions }),
    '## What remains',
    remaining.length > 0
      ? asMarkdownTable({ caption: 'Released all the same', heads: ['Doubt', 'Problems'], rows: remaining })
      : 'The audit has no open error or warning for these problems, and no diagram is in two splits.',
    '## Review',
    `${counts.verified.toLocaleString('en-US')} of the ${count(counts.released, 'problem')} ${counts.verified === 1 ? 'is' : 'are'} verified: the labels prove the key, and either agree with the question and the picture as the studio reads${manifest.generated ? ' or drew' : ''} them, or were approved by a reviewer. Each problem has \`verified\`, its state in \`review\`, and the kinds of its open findings in \`warnings\`. \`theorems\` and \`proof_steps\` are those of its checked proof, where it has one.`,
    asMarkdownTable({
      caption: 'Released problems',
      heads: ['State', 'Problems'],
      rows: states.map((state) => [stateName(state), counts.states[state]]),
    }),
    counts.states.unchecked > 0 &&
      "No reviewer has approved the unchecked problems; they may hold the source's errors.",
    counts.machineEdited > 0 &&
      `${count(counts.machineEdited, 'problem')} had labels changed by a machine, not by a person: by cleaning, or by the diagram parser. No reviewer has approved ${counts.machineEditedUnchecked.toLocaleString('en-US')} of them. The column \`made_by\` of \`${RELEASE_FILES.changes}\` marks each such change.`,
    '## Sign-off',
    ...signOffLines(manifest.signOffs),
    ...loadingLines(format, [...details.splitNames.values()], counts.released === counts.source),
    '## Files',
    `${FORMATS[format].layout} Keypoints are pixels of the upright image, with the origin at the top left.`,
    manifest.keptColumns.length > 0 &&
      markdownLine(`These columns of the source are released too: ${manifest.keptColumns.join(', ')}.`),
    [
      `- \`${RELEASE_FILES.changes}\`: every difference from the source, and why each problem was left out.`,
      unwritten > 0 &&
        `- \`${RELEASE_FILES.leftOut}\`: ${count(unwritten, 'problem')} that this format's readers cannot take, or that could not be written, and why.`,
      counts.proofs !== undefined &&
        `- \`${RELEASE_FILES.proofs}\`: ${count(counts.proofs, 'proof')} by a symbolic solver, each confirmed by a checker and none against its key.`,
      `- \`${RELEASE_FILES.manifest}\`: the counts, the source, the selection and each file's SHA-256.`,
    ]
      .filter(Boolean)
      .join('\n'),
  ];
  return `${blocks.flatMap((block) => (block ? block.trim() : [])).join('\n\n')}\n`;
}

function variantsReleased({ generated = [] }: Manifest): number {
  return generated.reduce((sum, { variants }) => sum + variants, 0);
}

function generatedLines(manifest: Manifest): string[] {
  const { generated = [], counts, format } = manifest;
  if (generated.length === 0) return [];
  const total = variantsReleased(manifest);
  const which =
    total === counts.released
      ? 'Every problem here is'
      : `Of these problems, ${total.toLocaleString('en-US')} ${total === 1 ? 'is' : 'are'}`;
  const sources = generated.map(({ dataset, credit, variants, originals, changes }) => {
    const made = [
      `${count(variants, 'variant')} of ${count(originals, 'problem')}`,
      dataset && ` of ${dataset}`,
      changes.length > 0 && `, with ${describeChanges(changes)}`,
    ];
    return `- ${markdownLine(`${made.filter(Boolean).join('')}. ${credit ?? 'The credit and licence of the originals were not recorded.'}`)}`;
  });
  return [
    '## Generated problems',
    `${which} generated: a program made each from an original, whose id is in \`variant_of\`${VARIANT_PLACES[format] ?? ''}. The originals' credit and licence apply to the variants too. A variant is not independent of its original, so keep the two in one split.`,
    sources.join('\n'),
  ];
}

/** Every sample that was judged is named, so that drawing again cannot hide a bad result. */
function signOffLines([first, ...others]: SignOffStanding[]): string[] {
  if (!first) return ['Nobody has judged a random sample of these problems.'];
  return [
    describeStanding(first),
    "A sampled problem counts as faulty if it had to be corrected or excluded, whatever became of it afterwards. The interval is Wilson's.",
    ...(others.length > 0 ? ['Other samples:', others.map((each) => `- ${describeResult(each)}`).join('\n')] : []),
  ];
}

/** `datasets` would guess the types from the first split, and then refuse the others if that one has no warning. */
function chatFeatures(optional: string[]): string[] {
  const text = (name: string): object => ({ name, dtype: 'string' });
  const features = [
    ...['id', 'split', 'problem', 'answer', 'review', ...optional].map(text),
    ...['images', 'choices', 'warnings', 'theorems'].map((name) => ({ name, sequence: 'string' })),
    { name: 'messages', list: ['role', 'content'].map(text) },
    { name: 'verified', dtype: 'bool' },
    { name: 'proof_steps', dtype: 'int32' },
  ];
  return ['dataset_info:', '  features:', ...features.map((feature) => `  - ${JSON.stringify(feature)}`)];
}

function frontMatter(
  { source, format, keptColumns, generated }: Manifest,
  { license, splitNames }: CardDetails,
): string {
  // A JSON string is a YAML string, once the characters that YAML takes for line breaks are gone.
  const quoted = (text: string): string => JSON.stringify(text.replace(/[\p{Cc}\u2028\u2029\ufffe\uffff]/gu, ' '));
  const hubNames = hubSplitNames([...splitNames.values()]);
  // `datasets` reads a path as a pattern.
  const files = [...splitNames.values()].flatMap((name) => [
    `  - split: ${quoted(hubNames.get(name) ?? name)}`,
    `    path: ${quoted(`${name.replaceAll('[', '[[]')}.${format === 'chat' ? 'jsonl' : 'parquet'}`)}`,
  ]);
  const configs = ['parquet', 'verl', 'chat'].includes(format)
    ? ['configs:', '- config_name: default', '  data_files:', ...files]
    : [];
  const optional = [...(keptColumns.length > 0 ? ['other_columns'] : []), ...(generated ? ['variant_of'] : [])];
  const features = format === 'chat' ? chatFeatures(optional) : [];
  const licence = license ? [`license: ${quoted(license)}`] : [];
  return [
    '---',
    `pretty_name: ${quoted(source.name)}`,
    ...licence,
    'tags:',
    '- geometry',
    ...(generated ? ['- synthetic'] : []),
    ...configs,
    ...features,
    '---',
  ].join('\n');
}

function rulesOf(selection: ReleaseSelection): string[] {
  const { states, filter, dropFindings, dropKinds, dropConflicts, dropDuplicates, dropLeaks, apartFrom, resplit } =
    selection;
  const conditions = describeFilter(filter);
  return [
    `Review states: ${states.map(stateName).join(', ')}.`,
    conditions && `Filter: ${conditions}.`,
    dropFindings
      ? `No problem with an open ${dropFindings === 'error' ? 'error' : 'error or warning'} in the audit.`
      : 'Problems with an open error in the audit are kept.',
    dropKinds.length > 0 &&
      `None of these open findings: ${dropKinds.map((kind) => FINDING_KINDS[kind].label).join('; ')}.`,
    dropConflicts && 'No problem with an unsettled merge conflict.',
    selection.dropUnverified && 'Only verified problems.',
    dropDuplicates ? 'Of equal or nearly equal problems, one is kept.' : 'Duplicates are kept.',
    !dropLeaks && !resplit && 'A problem may be in several splits.',
    dropLeaks && !resplit && `No ${dropLeaks} is in two splits: it stays in the most held-out one.`,
    apartFrom.length > 0 && `No diagram is shared with ${apartFrom.join(', ')}.`,
    resplit &&
      `Split anew (${resplit.shares}; seed ${resplit.seed}), each diagram in one split. Results on these splits do not compare with results on the source's.`,
  ].flatMap((rule) => rule || []);
}
