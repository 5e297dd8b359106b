import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IS_BUILT, packagePath } from './paths.ts';

/** What stored results are computed by. A change to these files, or to any that they import, makes the results stale. */
const ENTRIES = {
  verdict: [
    'src/core/solver/solve.ts',
    'src/core/solver/input.ts',
    'src/core/grading/outcome.ts',
    'src/core/grading/reply.ts',
  ],
  findings: ['src/engine/curation/check-task.ts', 'src/core/audit/twins.ts'],
  proposals: ['src/core/cleaning/proposal.ts'],
  reading: ['src/engine/vision/task.ts', 'resources/models/detector.onnx', 'resources/models/reader.onnx'],
};

type CodeVersions = Record<keyof typeof ENTRIES, string>;

/** The build has no source, so it gets the versions as a file. */
export const VERSIONS_FILE = 'code-versions.json';

const VALUE_IMPORT = /^(?:import|export) (?!type )[^;]*?from '(\.[^']*)';|import\('(\.[^']*)'\)/gm;

let known: CodeVersions | undefined;

export function codeVersion(of: keyof CodeVersions): string {
  known ??= IS_BUILT
    ? (JSON.parse(readFileSync(packagePath('out/main', VERSIONS_FILE), 'utf8')) as CodeVersions)
    : hashSources();
  return known[of];
}

export function hashSources(root = packagePath()): CodeVersions {
  const hashOf = (entries: string[]): string => {
    const hash = createHash('sha256');
    const files = new Set(entries.map((entry) => join(root, entry)));
    for (const file of files) {
      const bytes = readFileSync(file);
      hash.update(bytes);
      if (!file.endsWith('.ts')) continue;
      for (const [, imported, loaded] of bytes.toString().matchAll(VALUE_IMPORT))
        files.add(join(file, '..', imported ?? loaded ?? ''));
    }
    return hash.digest('hex').slice(0, 12);
  };
  return Object.fromEntries(Object.entries(ENTRIES).map(([name, entries]) => [name, hashOf(entries)])) as CodeVersions;
}
