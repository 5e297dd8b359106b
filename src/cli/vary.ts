import type { Command } from 'commander';
import { VARIANT_CHANGES, type VariantChange } from '../core/problem/variant.ts';
import { describeVarying, MOST_VARIANTS, VARY_DEFAULTS } from '../core/review/varying.ts';
import { startVarying } from '../engine/variants/start.ts';
import { type FilterOptions, withFilters } from './catalog.ts';
import { follow } from './open-engine.ts';
import { someOf, wholeNumber } from './options.ts';
import { printBadItems, printResult, reportFailures } from './output.ts';

interface VaryOptions extends FilterOptions {
  as: string;
  count: number;
  seed: number;
  change?: VariantChange[];
  separately?: true;
  credit?: string;
}

export function addVaryCommand(program: Command): void {
  withFilters(program.command('vary'))
    .description('make a data set of new problems from the verified ones; the same command resumes it')
    .requiredOption('--as <new>', "the new data set's name")
    .option('--count <n>', 'variants of each problem', wholeNumber(1, MOST_VARIANTS), VARY_DEFAULTS.count)
    .option('--seed <seed>', 'the same seed gives the same variants', wholeNumber(0), VARY_DEFAULTS.seed)
    .option('--change <kinds>', `some of ${VARIANT_CHANGES.join(', ')} (default: all)`, someOf(VARIANT_CHANGES))
    .option('--separately', 'give each variant just one of the changes, in turn')
    .option('--credit <text>', "whose data the originals are and under which licence, for a release's card")
    .option('--jobs <n>', 'worker threads (default: one for each core)', wholeNumber(1, 256))
    .withEngine(async (engine, originals: string, options: VaryOptions) => {
      const { as: dataset, count, seed, change: changes, separately, credit, json } = options;
      const job = startVarying(engine, {
        dataset,
        originals,
        filter: options,
        count,
        seed,
        changes,
        separately,
        credit,
      });
      const report = await follow(engine, job, job.id);
      printBadItems('Not varied', report.unvaried);
      printBadItems('Too few variants', report.short);
      reportFailures('Failed', report.failed);
      printResult(json, report, describeVarying(report));
      if (report.variants === 0) process.exitCode = 1;
    });
}
