import type { Spent } from '../../../core/runs/evolution/budget.ts';
import type { Step } from '../../../core/runs/evolution/step.ts';
import type { Workspace } from '../../store/workspace.ts';

// This module owns the table `evolution_steps`.

export interface StoredStep extends Step {
  spent: Spent;
}

export function readSteps(workspace: Workspace, run: number): StoredStep[] {
  const sql = 'SELECT step FROM evolution_steps WHERE run = ? ORDER BY iteration';
  return workspace.column<string>(sql, run).map((step) => JSON.parse(step));
}

export function storeStep(workspace: Workspace, run: number, step: StoredStep): void {
  workspace.run('INSERT INTO evolution_steps VALUES (?, ?, ?)', run, step.iteration, JSON.stringify(step));
}

/** Resuming does these iterations again. Their finished calls are kept, and are not repeated. */
export function removeStepsFrom(workspace: Workspace, run: number, iteration: number): void {
  workspace.run('DELETE FROM evolution_steps WHERE run = ? AND iteration >= ?', run, iteration);
}

/** The evolutions in which a reflection wrote this policy. */
export function runsThatWrote(workspace: Workspace, policy: string): number[] {
  return workspace.column(
    "SELECT DISTINCT run FROM evolution_steps WHERE iteration > 0 AND step ->> 'policy' = ?",
    policy,
  );
}
