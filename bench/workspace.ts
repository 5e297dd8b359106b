import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { GEOFORM } from '../scripts/serving.ts';

export const DATASET = 'geometry3k';

/** The folder is removed afterwards. */
export async function inScratch<Result>(body: (scratch: string) => Promise<Result>): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), 'geoform-bench-'));
  try {
    return await body(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** At any depth, relative to the folder. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)));
}

export function withGeometry3k<Result>(
  dataFolder: string,
  body: (workspace: string, scratch: string) => Promise<Result>,
): Promise<Result> {
  return inScratch((scratch) => {
    const workspace = join(scratch, 'workspace');
    execFileSync(process.execPath, [GEOFORM, 'import', join(dataFolder, DATASET), '--name', DATASET, '-w', workspace], {
      stdio: 'ignore',
    });
    return body(workspace, scratch);
  });
}
