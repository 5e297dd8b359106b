import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tryLibrary } from '../../../scripts/consumer.ts';
import { ROOT } from '../../../scripts/programs.ts';
import { scratchFolder } from '../../support/engine.ts';

test('another project type-checks against the built library, and gets the right results from it', () => {
  const project = scratchFolder();
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(ROOT, join(project, 'node_modules/geoform-studio'), 'junction');
  expect(() => tryLibrary(project)).not.toThrow();
});
