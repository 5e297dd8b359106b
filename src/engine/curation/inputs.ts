import type { AuditCase } from '../../core/audit/case.ts';
import { emptyFormalization, WORKING } from '../../core/problem/formalization.ts';
import { statedProgram } from '../datasets/formats/pgps9k/program.ts';
import { draftedAmong } from '../problems/credits.ts';
import { drawingOf } from '../problems/drawings.ts';
import { readFormalization } from '../problems/formalizations.ts';
import { missingImageOf, readProblem, type StoredProblem } from '../problems/problems.ts';
import { hashOf } from '../store/blobs.ts';
import { checksVersion } from '../store/code-versions.ts';
import type { Workspace } from '../store/workspace.ts';
import { storedReading } from '../vision/readings.ts';

export interface AuditInputs {
  stored: StoredProblem;
  problem: AuditCase;
  imagePath?: string;
  /** A hash of all that the problem's findings rest on. */
  hash: string;
}

export function readInputs(workspace: Workspace, key: number, forms = WORKING): AuditInputs {
  const stored = readProblem(workspace, key);
  const { text, choices, choiceValues, answer, value, valueText, image, split } = stored;
  const formalization = readFormalization(workspace, key, forms)?.content ?? emptyFormalization();
  const drawing = drawingOf(workspace, stored, formalization);
  const problem: AuditCase = {
    text,
    key: { choices, choiceValues, answer, value, valueText },
    formalization,
    drafted: draftedAmong(workspace, key, forms, formalization.literals),
    program: statedProgram(workspace, stored, formalization),
    drawing,
    reading: image && !drawing ? storedReading(workspace, image.hash) : undefined,
    isTextOnly: !image && !missingImageOf(stored),
  };
  const imagePath = image ? workspace.blobs.pathOf(image.hash) : undefined;
  return { stored, problem, imagePath, hash: digest([checksVersion(), problem, image?.hash, split]) };
}

export function digest(value: unknown, length = 24): string {
  return hashOf(JSON.stringify(value)).slice(0, length);
}

/** Short enough to type. It has to tell apart only the findings or repairs of one problem. */
export function codeOf(value: unknown): string {
  return digest(value, 8);
}
