import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { databaseFile, schemaOf } from '../../src/engine/store/database.ts';

/** Where the rows of a table are now, if a migration has moved them or added to their JSON. */
const MOVED: Record<string, string> = {
  revisions:
    "SELECT number AS key, problem, edit_id, kind, label, author, created_at, content FROM revisions WHERE part = 'working'",
  part_revisions: `SELECT number AS key, problem, part, edit_id, kind, label, author, created_at,
    json_remove(content, '$.id', '$.seen') AS content FROM revisions WHERE part <> 'working'`,
  exchanged_versions:
    'SELECT problem, part, id AS edit_id FROM shared_versions UNION ALL SELECT problem, kind, name FROM withdrawals',
};
const ADDED_TO_JSON: Record<string, string> = {
  'problems.source_fields': "json_remove(source_fields, '$.id') AS source_fields",
  'conflicts.version': "json_remove(version, '$.content.id') AS version",
};

/** The tables of which `migrated` lacks a row that the fixture has, value for value. */
export function lostRows(fixture: string, migrated: Database.Database): string[] {
  // In memory, so that no file appears beside the fixture. There SQLite has no WAL, which these two bytes ask for.
  const old = new Database(readFileSync(databaseFile(fixture)).fill(1, 18, 20));
  // `search_blocks` has only random numbers, by which a cache knows that it is stale.
  const tables = old.prepare(
    "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'search_blocks'",
  );
  const faults = (tables.pluck().all() as string[]).flatMap((table) => {
    const isConverted = schemaOf(old) < 4;
    const now = `(${(isConverted && MOVED[table]) || `SELECT * FROM "${table}"`})`;
    const remaining = migrated
      .prepare(`SELECT * FROM ${now}`)
      .columns()
      .map(({ name }) => name);
    const columns = old
      .prepare(`SELECT * FROM "${table}"`)
      .columns()
      .map(({ name }) => name)
      .filter((name) => table !== 'exchanged_versions' || remaining.includes(name))
      .map((name) => (isConverted && ADDED_TO_JSON[`${table}.${name}`]) || `"${name}"`);
    const rowsIn = (db: Database.Database, from: string): string[] =>
      db
        .prepare(`SELECT ${columns} FROM ${from}`)
        .all()
        .map((row) => JSON.stringify(row));
    const kept = new Set(rowsIn(migrated, now));
    return rowsIn(old, `"${table}"`).every((row) => kept.has(row)) ? [] : `The migration lost rows of ${table}`;
  });
  old.close();
  return faults;
}
