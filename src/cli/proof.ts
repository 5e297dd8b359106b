import { type Command, Option } from 'commander';
import { PICTURE_FORMATS, type PictureFormat } from '../core/common/chart.ts';
import { InputError } from '../core/common/errors.ts';
import { PROOF_FORMATS, type ProofFormat } from '../core/narration/export.ts';
import { WORKING } from '../core/problem/formalization.ts';
import { solverInput } from '../core/solver/input.ts';
import { FOR_READERS } from '../core/solver/verdict.ts';
import { accountFor } from '../engine/curation/accounts.ts';
import { solveInPool } from '../engine/jobs/solve-in-pool.ts';
import { draftedAmong } from '../engine/problems/credits.ts';
import { readFormalization } from '../engine/problems/formalizations.ts';
import { readProblem } from '../engine/problems/problems.ts';
import { withDoubtsOfDraft } from '../engine/vision/doubts.ts';
import { onProblem, type ProblemOptions } from './edit.ts';
import { printDocument, printPicture } from './output.ts';

type ProofOptions = ProblemOptions & { forms: string; format: ProofFormat | PictureFormat };

export function addProofCommand(program: Command): void {
  onProblem(program.command('proof'))
    .description("print one problem's proof, or its graph as svg or png")
    .option('--forms <forms>', 'the formalization to solve', WORKING)
    .addOption(
      new Option('--format <format>').choices([...Object.keys(PROOF_FORMATS), ...PICTURE_FORMATS]).default('markdown'),
    )
    .withProblem(async ({ workspace, livePool }, { key, id }, options: ProofOptions) => {
      const stored = readFormalization(workspace, key, options.forms);
      if (!stored) throw new InputError(`Problem ${id} has no formalization named "${options.forms}".`);
      const [problem, formalization] = [readProblem(workspace, key), stored.content];
      const input = solverInput(formalization);
      const verdict = await solveInPool(livePool, input, FOR_READERS);
      const drafted = draftedAmong(workspace, key, options.forms, formalization.literals);
      const proved = {
        id,
        text: problem.text,
        choices: problem.choices,
        formalization,
        verdict: await withDoubtsOfDraft({ workspace, pool: livePool }, problem, { formalization, drafted, verdict }),
      };
      const format = options.json ? 'json' : options.format;
      if (format !== 'svg' && format !== 'png') {
        const isTold = format !== 'json' && verdict.proof.length > 0;
        const account = isTold ? await accountFor({ workspace, pool: livePool }, key, { formalization }) : undefined;
        return printDocument(PROOF_FORMATS[format].write({ ...proved, account }));
      }
      if (proved.verdict.proof.length === 0)
        throw new InputError(`Problem ${id} has no proof to draw. ${proved.verdict.message}`);
      printPicture(await livePool.run('drawProofGraph', { proof: proved.verdict.proof, format }));
    });
}
