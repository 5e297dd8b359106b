import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GEOFORM } from '../scripts/studio.ts';

export const DATASET = 'geometry3k';

/** A workspace with Geometry3K in it, in a scratch folder that is removed afterwards. */
export async function withGeometry3k<Result>(
  dataFolder: string,
  body: (workspace: string, scratch: string) => Promise<Result>,
): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), 'geoform-bench-'));
  const workspace = join(scratch, 'workspace');
  try {
    execFileSync(process.execPath, [GEOFORM, 'import', join(dataFolder, DATASET), '--name', DATASET, '-w', workspace], {
      stdio: 'ignore',
    });
    return await body(workspace, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
