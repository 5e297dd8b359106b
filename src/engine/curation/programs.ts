import { WORKING } from '../../core/problem/formalization.ts';
import { faultOfProgram, type Program, type ProgramRun, runProgram } from '../../core/programs/run.ts';
import { basisOf, programOf } from '../datasets/formats/pgps9k/program.ts';
import type { WorkContext } from '../jobs/context.ts';
import { readPart } from '../problems/parts.ts';
import { readProblem } from '../problems/problems.ts';
export interface ProgramView extends Program, ProgramRun {
  /** Why it is no label to train on. */
  problem?: string;
  /** A program made from the proof, where that runs to the key and differs. */
  offered?: string;
  /** To be stored with a new program, as `programBasis`. */
  basis: string;
}

/** A problem's program with its run. */
export async function viewProgram({ workspace, pool, signal }: WorkContext, key: number): Promise<ProgramView> {
  const problem = readProblem(workspace, key);
  const formalization = readPart(workspace, key, WORKING);
  const written = programOf(workspace, problem, formalization);
  const { expression, numbers } = written;
  const basis = basisOf(written);
  const proved = await pool.run('proveProgram', { formalization, operands: written }, { signal });
  const offered =
    proved !== expression && proved && !faultOfProgram({ expression: proved, numbers }, problem) ? proved : undefined;
  if (expression.trim() === '') return { expression, numbers, steps: [], value: null, offered, basis };
  return {
    expression,
    numbers,
    ...runProgram({ expression, numbers }),
    problem: faultOfProgram({ expression, numbers }, problem),
    offered,
    basis,
  };
}
