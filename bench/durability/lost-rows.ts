import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { databaseFile } from '../../src/engine/workspace/database.ts';

/** The tables of which `migrated` lacks a row that the fixture has, value for value. */
export function lostRows(fixture: string, migrated: Database.Database): string[] {
  // In memory, so that no file appears beside the fixture. There SQLite has no WAL, which these two bytes ask for.
  const old = new Database(readFileSync(databaseFile(fixture)).fill(1, 18, 20));
  const tables = old.prepare(
    "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'",
  );
  const faults = (tables.pluck().all() as string[]).flatMap((table) => {
    const columns = old
      .prepare("SELECT group_concat('\"' || name || '\"') FROM pragma_table_info(?)")
      .pluck()
      .get(table);
    const rowsIn = (db: Database.Database): string[] =>
      db
        .prepare(`SELECT ${columns} FROM "${table}"`)
        .all()
        .map((row) => JSON.stringify(row));
    const kept = new Set(rowsIn(migrated));
    return rowsIn(old).every((row) => kept.has(row)) ? [] : `The migration lost rows of ${table}`;
  });
  old.close();
  return faults;
}
