import { type Command, Option } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { omit } from '../core/common/lists.ts';
import { decimal } from '../core/common/numbers.ts';
import { viewProgram } from '../engine/curation/programs.ts';
import { refreshProblems } from '../engine/curation/refresh.ts';
import { editFields } from '../engine/problems/revisions.ts';
import { onProblem, type ProblemOptions } from './edit.ts';
import { print, printJson } from './output.ts';

type ProgramOptions = ProblemOptions & { set?: string; fromProof?: true };

export function addProgramCommand(program: Command): void {
  onProblem(program.command('program'))
    .description("run one problem's solution program, step by step; change it")
    .option('--set <expression>', 'such as "Sum N0 N1 V0 Get V0"')
    .addOption(new Option('--from-proof', 'take the program that is made from the proof').conflicts('set'))
    .withProblem(async ({ workspace, livePool: pool, author }, { key, id }, options: ProgramOptions) => {
      const before = await viewProgram({ workspace, pool }, key);
      const fromProof = before.offered ?? (before.problem ? undefined : before.expression);
      const chosen = options.fromProof ? fromProof : options.set?.trim();
      if (options.fromProof && !chosen)
        throw new InputError(`The literals of problem ${id} give no proof of its key that the operators can say.`);
      if (chosen !== undefined) {
        editFields(
          workspace,
          key,
          { program: chosen, programBasis: before.basis },
          author,
          options.fromProof && { machine: 'cleaning', reason: 'Its steps are those of the checked proof.' },
        );
        await refreshProblems({ workspace, pool }, [key]);
      }
      const view = chosen === undefined ? before : await viewProgram({ workspace, pool }, key);
      if (options.json) return printJson(omit(view, ['basis']));
      const lines = [
        view.expression || 'The problem has no program.',
        ...view.numbers.map((number, index) => `  N${index} = ${number}`),
        ...view.steps.map(
          ({ operator, operands }, index) =>
            `  ${index + 1}. ${operator} ${operands.map(({ name: own, value }) => `${own} (${value === null ? '?' : decimal(value)})`).join(' ')}`,
        ),
        view.problem ?? (view.value === null ? '' : `It gives ${decimal(view.value)}.`),
        view.offered ? `From the proof: ${view.offered}` : '',
      ];
      print(...lines.filter(Boolean));
    });
}
