import { type Command, Option } from 'commander';
import { MECHANICAL_FIX_NAMES, type MechanicalFix } from '../core/audit/mechanical.ts';
import { count } from '../core/common/numbers.ts';
import { describeEdit } from '../core/editing/edits.ts';
import { BULK_FIX_JOB, type BulkChange, previewBulkFix } from '../engine/curation/bulk-fix.ts';
import { refreshProblems } from '../engine/curation/refresh.ts';
import { acceptRepair, type OfferedRepair, offerRepairs } from '../engine/curation/repairs.ts';
import { describeBatch, printLeft, undoBatch } from './clean.ts';
import { onProblem, type ProblemOptions } from './edit.ts';
import { runJob, withEngine } from './open-engine.ts';
import { inWorkspace, someOf } from './options.ts';
import { print, printJson, printResult, reportFailures } from './output.ts';

interface BulkOptions extends ProblemOptions {
  only?: MechanicalFix[];
  apply?: true;
  undo?: true;
}

export function addRepairCommands(program: Command): void {
  onProblem(program.command('repairs'))
    .description("list one problem's suggested repairs, each with its proof; accept one")
    .option('--accept <code>')
    .withProblem(
      async ({ workspace, livePool: pool, author }, { key }, options: ProblemOptions & { accept?: string }) => {
        if (options.accept === undefined) {
          const repairs = await offerRepairs({ workspace, pool }, key);
          for (const repair of repairs) (options.json ? printJson : printRepair)(repair);
          if (repairs.length === 0)
            console.error(
              'The question, the diagram and the other formalizations support no change that leads to its key.',
            );
          return;
        }
        const repair = await acceptRepair({ workspace, pool }, key, options.accept, author);
        await refreshProblems({ workspace, pool }, [key]);
        printResult(options.json, repair, `Saved: ${repair.label}`);
      },
    );

  inWorkspace(program.command('bulk-fix').argument('<name>'))
    .description('preview the mechanical fixes for a data set; apply them, or undo the last batch')
    .option('--split <split>')
    .option('--only <fixes>', `some of ${MECHANICAL_FIX_NAMES.join(', ')}`, someOf(MECHANICAL_FIX_NAMES))
    .option('--apply')
    .addOption(new Option('--undo').conflicts(['apply', 'only', 'split']))
    .action(bulkFix);
}

function bulkFix(
  dataset: string,
  { split, only: fixes = MECHANICAL_FIX_NAMES, json, ...options }: BulkOptions,
): Promise<void> {
  return withEngine(options, async (engine) => {
    const { workspace, batchPool: pool, author } = engine;
    if (options.undo) {
      await undoBatch(engine, dataset, json);
    } else if (options.apply) {
      const report = await runJob(engine, BULK_FIX_JOB, { dataset, split, fixes, author });
      printLeft(report);
      printResult(json, { problems: report.problems, counts: report.counts }, describeBatch('Fixed', report));
    } else {
      const { problems, failed } = await previewBulkFix(
        { workspace, pool },
        { dataset, split, fixes },
        json ? printJson : printChange,
      );
      reportFailures('Failed', failed);
      console.error(
        problems > 0 ? `Nothing was changed. --apply fixes ${count(problems, 'problem')}.` : 'Nothing to fix.',
      );
    }
  });
}

function printRepair(repair: OfferedRepair): void {
  const steps = repair.proof.map(
    ({ number, conclusion, theorem }) => `    ${number}. ${conclusion.text}  (${theorem})`,
  );
  const lines = [
    `${repair.code}  ${repair.label}`,
    ...repair.edits.map((edit) => `  ${describeEdit(edit)}. ${edit.support}`),
    `  ${repair.outcome}`,
    ...steps,
  ];
  print(...lines);
}

function printChange({ split, id, fix, before, after }: BulkChange): void {
  print(`${split}/${id}  ${fix}  ${before}  →  ${after ?? '(removed)'}`);
}
