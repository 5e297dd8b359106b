import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../scripts/programs.ts';
import { inScratch } from './workspace.ts';

/**
 * Runs `body` with a checkout of a release, which uses today's packages. It comes from the repository's history or, where
 * that is cut short, from the folder of that name in GEOFORM_RELEASES.
 */
export function withRelease<Result>(commit: string, body: (checkout: string) => Promise<Result>): Promise<Result> {
  if (process.env.GEOFORM_RELEASES) return body(resolve(process.env.GEOFORM_RELEASES, commit));
  const run = promisify(execFile);
  return inScratch(async (scratch) => {
    await run(
      'git',
      ['archive', '--output', join(scratch, 'old.tar'), commit, 'src', 'resources/models', 'package.json'],
      { cwd: ROOT },
    );
    await run('tar', ['-xf', 'old.tar'], { cwd: scratch });
    symlinkSync(join(ROOT, 'node_modules'), join(scratch, 'node_modules'));
    return body(scratch);
  });
}
