import type { PageDrawing } from '../../core/audit/account/generated.ts';
import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import { linesOf } from '../../core/problem/items.ts';
import { hashOf } from '../store/blobs.ts';
import type { Workspace } from '../store/workspace.ts';
import { readFormalization } from './formalizations.ts';
import { readProblem, type StoredProblem } from './problems.ts';

// The studio draws a variant's page from its labels, so the two agree until someone changes either.

interface StoredDrawing extends PageDrawing {
  /** Of the question, the labels and the picture, as they were made. */
  hash: string;
}

type Page = Pick<StoredProblem, 'key' | 'text' | 'image'>;

/** Marks a new variant, as it is stored now, as drawn here from this original. */
export function storeDrawing(workspace: Workspace, problem: number, original: number, drawing: PageDrawing): void {
  const stored: StoredDrawing = { ...drawing, hash: hashOfPage(workspace, readProblem(workspace, problem)) };
  workspace.run(
    'UPDATE problems SET original = ?, drawing = ? WHERE key = ?',
    original,
    JSON.stringify(stored),
    problem,
  );
}

/** Undefined unless the studio drew this very page from these labels. Without `labels`, the working ones are meant. */
export function drawingOf(workspace: Workspace, page: Page, labels?: Formalization): PageDrawing | undefined {
  const stored = workspace.value<string>('SELECT drawing FROM problems WHERE key = ?', page.key);
  if (!stored) return undefined;
  const { hash, ...drawing }: StoredDrawing = JSON.parse(stored);
  return hash === hashOfPage(workspace, page, labels) ? drawing : undefined;
}

function hashOfPage(workspace: Workspace, { key, text, image }: Page, given?: Formalization): string {
  const labels = given ?? readFormalization(workspace, key, WORKING)?.content;
  return hashOf(JSON.stringify([text, image?.hash, labels && [...linesOf(labels)].sort()]));
}
