import { InputError } from '../../../core/common/errors.ts';
import type { Workspace } from '../../store/workspace.ts';
import { readRun } from '../results.ts';
import { type Evolution, evolutionOf } from './report.ts';

export function readEvolution(workspace: Workspace, id: number): Evolution {
  const run = readRun(workspace, id);
  if (run.kind !== 'evolve') throw new InputError(`Run ${id} is no evolution.`);
  return evolutionOf(workspace, run);
}
