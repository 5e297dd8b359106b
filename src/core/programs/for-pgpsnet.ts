import { arrange, isSameResult } from './arrange.ts';
import { execute, type Step } from './executor.ts';
import { isOperand, type Operands } from './loading.ts';
import { type Program, runProgram } from './run.ts';

/**
 * The program as PGPSNet can take it: as it is, or with its steps in another order. One that was published with PGPS9K
 * was made for that executor, and is trusted beyond our cautious model of it. One that does not run at all is the audit's matter.
 */
export function forPgpsnet(program: Program & Operands, isPublished: boolean): string | undefined {
  const { steps: run, value } = runProgram(program);
  const steps = run.map(({ operator, operands }): Step => ({ operator, operands: operands.map(({ name }) => name) }));
  const names = steps.flatMap(({ operands }) => operands);
  if (value === null)
    return names.every((name) => !/^[a-z]$/.test(name) || isOperand(name, program)) ? program.expression : undefined;
  if (isPublished && names.every((name) => isOperand(name, program))) return program.expression;
  if (isSameResult(execute(steps, program), value)) return program.expression.trim().replace(/\s+/g, ' ');
  return arrange(steps, names.at(-1) ?? '', value, program);
}
