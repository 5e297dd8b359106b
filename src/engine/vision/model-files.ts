import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../paths.ts';

const MODELS = ['detector', 'reader'] as const;
/** Raise it when a change to `src/core/vision` should make stored readings stale. */
const RULES_VERSION = 1;

let version: string | undefined;

export function modelFile(name: (typeof MODELS)[number]): string {
  return packagePath('resources', 'models', `${name}.onnx`);
}

/** Names the weights and the rules together. */
export function parserVersion(): string {
  if (version === undefined) {
    const hash = createHash('sha256').update(String(RULES_VERSION));
    for (const name of MODELS) hash.update(readFileSync(modelFile(name)));
    version = hash.digest('hex').slice(0, 12);
  }
  return version;
}
