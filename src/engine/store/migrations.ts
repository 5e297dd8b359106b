import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IS_BUILT, packagePath } from './paths.ts';

const FOLDER = packagePath(IS_BUILT ? 'out/main/schema' : 'src/engine/store/schema');

/** File N brings a workspace to schema N. A released file never changes: add the next one, and run `npm run schema`. */
export const MIGRATIONS: readonly string[] = readdirSync(FOLDER)
  .filter((name) => /^\d+\.sql$/.test(name))
  .sort()
  .map((name) => readFileSync(join(FOLDER, name), 'utf8'));
