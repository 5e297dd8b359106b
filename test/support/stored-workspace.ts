import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURES } from '../../scripts/fixture-steps.ts';
import { writePart } from '../../src/engine/problems/revisions.ts';
import { scratchFolder } from './engine.ts';
import { figureOf } from './figures.ts';

/** A copy of a workspace that a release wrote, which is quicker than an import. */
export function storedWorkspace(fixture = 'schema-2') {
  const folder = join(scratchFolder(), 'workspace');
  cpSync(join(FIXTURES, fixture), folder, { recursive: true });
  return folder;
}

export function editIn(workspace, label: string, literals = [label]) {
  const edit = { problem: 3, part: 'working', label };
  return writePart(workspace, { ...edit, content: figureOf(literals) }, 'tester');
}

export function labelsIn(workspace) {
  return workspace
    .all("SELECT label FROM revisions WHERE problem = 3 AND part = 'working' ORDER BY key")
    .map(({ label }) => label);
}
