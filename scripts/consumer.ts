import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, succeeds } from './programs.ts';

const EXPECTED = {
  printed: 'Equals(LengthOf(Line(A, B)), 4)',
  faults: 1,
  value: 5,
  outcome: 'right',
  jaccard: 0.25,
  correct: true,
};

/** Type-checks, compiles and runs a small program in a project that has the package installed. Throws if that fails. */
export function tryLibrary(project: string): void {
  copyFileSync(join(ROOT, 'test/fixtures/consumer/main.ts'), join(project, 'main.mts'));
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', types: [], skipLibCheck: false };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['main.mts'] }));
  if (!succeeds(['tsc', '-p', project])) throw new Error('The consumer does not type-check.');
  const printed = execFileSync(process.execPath, [join(project, 'main.mjs')], { encoding: 'utf8' });
  deepStrictEqual(JSON.parse(printed), EXPECTED);
}
