import { type Command, Option } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { WORKING } from '../core/problem/formalization.ts';
import { solverInput } from '../core/solver/input.ts';
import { PROOF_FORMATS, type ProofFormat } from '../core/solver/proof/export.ts';
import { requireProblemKey } from '../engine/datasets/search.ts';
import { solveInPool } from '../engine/jobs/solve-in-pool.ts';
import { readFormalization, readProblem } from '../engine/problems/problems.ts';
import { onProblem, type ProblemOptions } from './edit.ts';
import { withEngine } from './open-engine.ts';
import { printDocument } from './output.ts';

export function addProofCommand(program: Command): void {
  onProblem(program.command('proof'))
    .description("print one problem's proof")
    .option('--forms <forms>', 'the formalization to solve', WORKING)
    .addOption(new Option('--format <format>').choices(Object.keys(PROOF_FORMATS)).default('markdown'))
    .action((name: string, id: string, options: ProblemOptions & { forms: string; format: ProofFormat }) =>
      withEngine(options, async ({ workspace, livePool }) => {
        const key = requireProblemKey(workspace, name, id, options.split);
        const stored = readFormalization(workspace, key, options.forms);
        if (!stored) throw new InputError(`Problem ${id} has no formalization named "${options.forms}".`);
        const input = solverInput(stored.content);
        const proved = {
          id,
          text: readProblem(workspace, key).text,
          literals: input.literals,
          verdict: await solveInPool(livePool, input),
        };
        printDocument(PROOF_FORMATS[options.json ? 'json' : options.format].write(proved));
      }),
    );
}
