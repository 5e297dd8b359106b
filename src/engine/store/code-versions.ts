import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from './paths.ts';

/** What stored results are computed by. A change to these files, or to any that they import, makes the results stale. */
const ENTRIES = {
  verdict: [
    'src/core/solver/solve.ts',
    'src/core/solver/input.ts',
    'src/core/grading/outcome.ts',
    'src/core/grading/reply.ts',
  ],
  findings: ['src/engine/curation/check-task.ts', 'src/core/audit/twins.ts'],
  proposals: ['src/engine/curation/cleaning-task.ts'],
  reading: ['src/engine/vision/task.ts', 'resources/models/detector.onnx', 'resources/models/reader.onnx'],
};

type Result = keyof typeof ENTRIES;
/** A hash for each result, and the files that went into it. */
type CodeVersions = Record<Result, string> & { files: Record<string, string[]> };

/** The build writes the versions into this file. Tests and scripts, which run the source, read it too. */
export const VERSIONS_FILE = 'code-versions.json';

let known: CodeVersions | undefined;

export function builtVersions(): CodeVersions {
  known ??= JSON.parse(readFileSync(packagePath('out/main', VERSIONS_FILE), 'utf8')) as CodeVersions;
  return known;
}

export function codeVersion(of: Result): string {
  return builtVersions()[of];
}

/** Findings rest on the checks, and on the parser that read the diagram. */
export function checksVersion(): string {
  return `${codeVersion('findings')} ${codeVersion('reading')}`;
}

/** For the build. `importsOf` gives the source files that a file imports, from the bundler's graph. */
export function computeVersions(importsOf: (file: string) => string[]): CodeVersions {
  const files = Object.entries(ENTRIES).map(([result, entries]): [string, string[]] => {
    const reached = new Set(entries);
    for (const file of reached) if (file.endsWith('.ts')) for (const imported of importsOf(file)) reached.add(imported);
    return [result, [...reached].sort()];
  });
  const hashes = files.map(([result, own]) => [result, hashFiles(packagePath(), own)]);
  return { ...Object.fromEntries(hashes), files: Object.fromEntries(files) };
}

export function hashFiles(root: string, files: readonly string[]): string {
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(join(root, file)));
  return hash.digest('hex').slice(0, 12);
}
