import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../scripts/programs.ts';
import { inScratch } from './workspace.ts';

/** The release that speed is compared with. Its solver had deduction alone, and its detector always looked twice. */
export const RELEASE = '409946a';

/** Runs `body` with a checkout of that release, which uses today's packages. */
export function withRelease<Result>(body: (checkout: string) => Promise<Result>): Promise<Result> {
  const run = promisify(execFile);
  return inScratch(async (scratch) => {
    await run(
      'git',
      ['archive', '--output', join(scratch, 'old.tar'), RELEASE, 'src', 'resources/models', 'package.json'],
      { cwd: ROOT },
    );
    await run('tar', ['-xf', 'old.tar'], { cwd: scratch });
    symlinkSync(join(ROOT, 'node_modules'), join(scratch, 'node_modules'));
    return body(scratch);
  });
}
