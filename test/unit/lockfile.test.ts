import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/engine/store/paths.ts';

// `npm install` adds the mark to a package that has a binding.gyp, and `--package-lock-only` does not.
test('the lockfile marks every native package, so that installing leaves it unchanged', () => {
  const { packages } = JSON.parse(readFileSync(packagePath('package-lock.json'), 'utf8'));
  const native = Object.keys(packages).filter((folder) => existsSync(packagePath(folder, 'binding.gyp')));
  expect(native).toContain('node_modules/better-sqlite3');
  expect(native.filter((folder) => !packages[folder].hasInstallScript)).toEqual([]);
});
