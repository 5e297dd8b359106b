import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import { linesOf } from '../../core/problem/items.ts';
import { hashOf } from '../store/blobs.ts';
import type { Workspace } from '../store/workspace.ts';
import { readFormalization } from './formalizations.ts';
import { readProblem, type StoredProblem } from './problems.ts';

// The studio draws a variant's page from its labels, so the two agree until someone changes either.

/** What the studio knows of a page that it drew. */
export interface Drawing {
  /** Of the question, the labels and the picture, as they were made. */
  hash: string;
}

type Page = Pick<StoredProblem, 'key' | 'text' | 'image'>;

/** Marks a new variant, as it is stored now, as drawn here from this original. */
export function storeDrawing(workspace: Workspace, problem: number, original: number, labels: Formalization): void {
  const drawing: Drawing = { hash: hashOfPage(readProblem(workspace, problem), labels) };
  workspace.run(
    'UPDATE problems SET original = ?, drawing = ? WHERE key = ?',
    original,
    JSON.stringify(drawing),
    problem,
  );
}

/** Whether the studio drew this very page from these labels. Without `labels`, the working ones are meant. */
export function isGenerated(workspace: Workspace, page: Page, labels?: Formalization): boolean {
  const drawing = readDrawing(workspace, page.key);
  const given = drawing && (labels ?? readFormalization(workspace, page.key, WORKING)?.content);
  return given !== undefined && drawing?.hash === hashOfPage(page, given);
}

function readDrawing(workspace: Workspace, problem: number): Drawing | undefined {
  const stored = workspace.value<string>('SELECT drawing FROM problems WHERE key = ?', problem);
  return stored ? JSON.parse(stored) : undefined;
}

function hashOfPage({ text, image }: Page, labels: Formalization): string {
  return hashOf(JSON.stringify([text, image?.hash, [...linesOf(labels)].sort()]));
}
