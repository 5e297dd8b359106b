import { closeSync, openSync, writeSync } from 'node:fs';
import Database from 'better-sqlite3';
import { databaseFile } from '../../src/engine/store/database.ts';

const PAGE_BYTES = 4096;

/** Overwrites the first page of a table in a closed workspace. Without a table, the file's header. */
export function damage(folder: string, table?: string) {
  const file = databaseFile(folder);
  // An engine that was slow to stop leaves pages in the log, which would hide the damaged one.
  const db = new Database(file);
  db.pragma('wal_checkpoint(TRUNCATE)');
  const page = table ? db.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table) : 1;
  db.close();
  const descriptor = openSync(file, 'r+');
  writeSync(descriptor, Buffer.alloc(PAGE_BYTES, 'x'), 0, PAGE_BYTES, (page - 1) * PAGE_BYTES);
  closeSync(descriptor);
}
