import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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
