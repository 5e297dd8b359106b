import { type Command, Option } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { count, score } from '../core/common/numbers.ts';
import { type Formalization, WORKING } from '../core/problem/formalization.ts';
import { describeOrigins, ORIGINS } from '../core/similarity/coverage.ts';
import { histogramLabel } from '../core/similarity/histogram.ts';
import { SIMILARITY_MODES, type SimilarityMode, similarity, usualMode } from '../core/similarity/similarity.ts';
import { compareSplit, type SplitComparison } from '../engine/datasets/comparison/split.ts';
import { readExchangeLines } from '../engine/datasets/formats/exchange/lines.ts';
import { withEngine } from './open-engine.ts';
import { inWorkspace, type WorkspaceOptions } from './options.ts';
import { printJson, printNote, printTable, reportFailures } from './output.ts';

const WORST_SHOWN = 20;
const BAR_WIDTH = 40;

interface Options extends WorkspaceOptions {
  mode?: SimilarityMode;
  dataset?: string;
  split?: string;
  forms: string;
  against?: string;
}

export function addSimilarityCommand(program: Command): void {
  inWorkspace(program.command('similarity'))
    .description('Jaccard similarity of two files in the exchange format, or of two formalizations of a data set')
    .argument('[file]', 'the formalizations to score')
    .argument('[reference]', 'the ground truth')
    .addOption(
      new Option(
        '--mode <mode>',
        'default: aligned where the two name their points differently, else canonical',
      ).choices(SIMILARITY_MODES),
    )
    .option('--dataset <name>')
    .option('--split <split>')
    .option('--forms <forms>', 'the formalizations to score', WORKING)
    .option('--against <forms>', 'the reference (default: ground-truth; for working, source)')
    .action((file: string | undefined, reference: string | undefined, { dataset, ...options }: Options) => {
      if (file && reference && !dataset) return compareFiles(file, reference, options.mode);
      if (file || !dataset) throw new InputError('Give either two files or --dataset.');
      return withEngine(options, async ({ workspace, batchPool }) => {
        const comparison = await compareSplit({ workspace, pool: batchPool }, { ...options, dataset });
        if (options.json) printJson(comparison);
        else printComparison(comparison);
        reportFailures('Not compared', comparison.failed);
      });
    });
}

async function compareFiles(file: string, referenceFile: string, mode?: SimilarityMode): Promise<void> {
  const references = new Map<string, { split: string; formalization: Formalization }[]>();
  const faults = new Map<string | null, string>();
  for await (const entry of readExchangeLines(referenceFile)) {
    if ('error' in entry) {
      faults.set(entry.id, entry.error);
      printNote(`${referenceFile}:${entry.line}: ${entry.error}`);
    } else {
      const { problem, formalization } = entry.record;
      references.set(problem.id, [...(references.get(problem.id) ?? []), { split: problem.split, formalization }]);
    }
  }
  const refuse = (id: string | null, message: string): void =>
    printJson({ id, jaccard: null, missing: [], extra: [], message });
  for await (const entry of readExchangeLines(file)) {
    if ('error' in entry) {
      refuse(entry.id, `Line ${entry.line}: ${entry.error}`);
      continue;
    }
    const { id, split } = entry.record.problem;
    const sameId = references.get(id) ?? [];
    const [match, rival] = sameId.length > 1 ? sameId.filter((each) => each.split === split) : sameId;
    if (match && !rival) {
      const pair = [entry.record.formalization, match.formalization] as const;
      try {
        const { jaccard, missing, extra } = similarity(...pair, mode ?? usualMode(...pair));
        printJson({ id, jaccard, missing: missing.map(({ text }) => text), extra: extra.map(({ text }) => text) });
      } catch (error) {
        refuse(id, `The comparison failed: ${(error as Error).message}`);
        process.exitCode = 1;
      }
    } else
      refuse(
        id,
        faults.get(id) ?? `${referenceFile} has ${sameId.length > 1 ? 'several records' : 'no record'} with this id.`,
      );
  }
}

function printComparison({ mode, compared, mean, histogram, skipped, problems }: SplitComparison): void {
  const without = skipped > 0 ? `; ${skipped} more lack one of the two formalizations` : '';
  console.log(
    `Mean ${mean === null ? '–' : score(mean, 3)} over ${count(problems.length, 'problem')}${without}. Mode: ${mode}.`,
  );
  console.log(compared.length < ORIGINS.length ? `${describeOrigins(compared)}\n` : '');
  const tallest = Math.max(1, ...histogram);
  printTable(
    ['jaccard', 'problems', ''],
    histogram.map((amount, bin) => [
      histogramLabel(bin),
      amount,
      '█'.repeat(Math.ceil((amount / tallest) * BAR_WIDTH)),
    ]),
  );
  const worst = problems.slice(0, WORST_SHOWN).filter(({ jaccard }) => jaccard < 1);
  if (worst.length === 0) return;
  console.log();
  printTable(
    ['worst', 'split', 'jaccard', 'missing', 'extra'],
    worst.map(({ id, split, jaccard, missing, extra }) => [id, split, score(jaccard), missing.length, extra.length]),
  );
}
