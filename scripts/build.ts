import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, succeeds } from './programs.ts';

/** The renderer is built last. */
const LAST_OUTPUT = join(ROOT, 'out/renderer/index.html');

export function build(): boolean {
  rmSync(join(ROOT, 'out/library'), { recursive: true, force: true });
  return (
    succeeds(['tsc', '-p', 'tsconfig.library.json'], {}, 2) &&
    succeeds(['electron-vite', 'build', '--logLevel', 'warn'], {}, 2)
  );
}

export function buildIfStale(): boolean {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }).map((path) =>
    join('src', path),
  );
  const changedAt = (path: string): number => statSync(path).mtimeMs;
  const isFresh =
    existsSync(LAST_OUTPUT) &&
    [...sources, 'package-lock.json', 'electron.vite.config.ts'].every(
      (path) => changedAt(join(ROOT, path)) < changedAt(LAST_OUTPUT),
    );
  if (!isFresh) console.error('Building …');
  return isFresh || build();
}
