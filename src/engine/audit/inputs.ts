import { createHash } from 'node:crypto';
import type { AuditCase } from '../../core/audit/case.ts';
import { emptyFormalization, WORKING } from '../../core/model/formalization.ts';
import { storedReading } from '../vision/readings.ts';
import { readFormalization, readProblem, type StoredProblem } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Raise it when a check or the solver changes, and the next audit checks every problem again. */
const CHECKS_VERSION = 2;

export interface AuditInputs {
  stored: StoredProblem;
  problem: AuditCase;
  imagePath?: string;
  /** Of all that the problem's findings rest on. */
  hash: string;
}

export function readInputs(workspace: Workspace, key: number, forms = WORKING): AuditInputs {
  const stored = readProblem(workspace, key);
  const { text, choices, choiceValues, answer, value, valueText, image, split } = stored;
  const problem: AuditCase = {
    text,
    key: { choices, choiceValues, answer, value, valueText },
    formalization: readFormalization(workspace, key, forms)?.content ?? emptyFormalization(),
    reading: image ? storedReading(workspace, image.hash) : undefined,
  };
  const imagePath = image ? workspace.blobs.pathOf(image.hash) : undefined;
  return { stored, problem, imagePath, hash: digest([CHECKS_VERSION, problem, image?.hash, split]) };
}

export function digest(value: unknown, length = 24): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, length);
}

/** Short enough to type. It has to tell apart only the findings or repairs of one problem. */
export function codeOf(value: unknown): string {
  return digest(value, 8);
}
