import { writeFileSync } from 'node:fs';
// Writes the schema that all migrations add up to, for reading: npm run schema

import { join } from 'node:path';
import Database from 'better-sqlite3';
import { bringUpToDate } from '../src/engine/store/database.ts';
import { MIGRATIONS } from '../src/engine/store/migrations.ts';
import { ROOT } from './programs.ts';

export const CURRENT_SCHEMA = join(ROOT, 'src/engine/store/schema/current.sql');

/** Each table with its indexes and triggers, then the views. */
export function printSchema(): string {
  const db = new Database(':memory:');
  bringUpToDate(db);
  const statements = db
    .prepare(`SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%'
      ORDER BY type = 'view', tbl_name, type <> 'table', type, name`)
    .pluck()
    .all() as string[];
  db.close();
  // SQLite writes an added column on the line of the one before.
  const tidied = statements.map((sql) =>
    sql.startsWith('CREATE TABLE')
      ? `\n${sql.replace(/\s*, (?=[a-z_]+ (?:TEXT|INTEGER|REAL))/g, ',\n  ')};`
      : `${sql};`,
  );
  return `-- Schema ${MIGRATIONS.length}, as the numbered files leave it. "npm run schema" writes this file, and nothing runs it.\n${tidied.join('\n')}\n`;
}

if (process.argv[1] === import.meta.filename) writeFileSync(CURRENT_SCHEMA, printSchema());
