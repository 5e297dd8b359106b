import type Database from 'better-sqlite3';
import type { Profile } from '../../core/chat/profile.ts';
import { schemaOf } from '../store/database.ts';

// Backups and workspaces under inspection are read as they are, at any schema, so the tables' owners cannot serve them.

/** The first column of a query whose tables exist from schema `since` on. */
function column<Value>(db: Database.Database, sql: string, since: number): Iterable<Value> {
  return schemaOf(db) < since ? [] : db.prepare<[], Value>(sql).pluck().iterate();
}

/** Throws for a file that is no workspace's database. */
export function countContents(db: Database.Database): { problems: number; edits: number } {
  const rows = (table: string): number => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get() as number;
  return { problems: rows('problems'), edits: rows('revisions') + (schemaOf(db) === 3 ? rows('part_revisions') : 0) };
}

export interface ProblemImage {
  /** Its data set and its id. */
  problem: string;
  hash: string;
}

export function problemImages(db: Database.Database): ProblemImage[] {
  const sql = `SELECT d.name || '/' || p.id AS problem, p.image AS hash FROM problems p JOIN datasets d ON d.key = p.dataset
    WHERE p.image IS NOT NULL ORDER BY p.key`;
  return schemaOf(db) === 0 ? [] : db.prepare<[], ProblemImage>(sql).all();
}

export function storedProfiles(db: Database.Database): Profile[] {
  return [...column<string>(db, 'SELECT profile FROM endpoints ORDER BY rowid', 2)].map((json) => JSON.parse(json));
}

/** Every column that can name a stored file, and the first schema that has it. The cheapest to read come first. */
const MENTIONS: [sql: string, since: number][] = [
  ['SELECT image FROM problems WHERE image IS NOT NULL', 1],
  ['SELECT blob FROM dataset_files', 1],
  ["SELECT record -> 'files' FROM source_records", 1],
  ['SELECT step FROM evolution_steps', 2],
  ["SELECT record -> 'request' FROM calls", 2],
];

/** Takes the files that the database names out of `unused`. */
export function dropMentioned(db: Database.Database, unused: Set<string>): void {
  for (const [sql, since] of MENTIONS) {
    for (const text of unused.size > 0 ? column<string | null>(db, sql, since) : [])
      for (const [hash] of text?.matchAll(/[0-9a-f]{64}/g) ?? []) unused.delete(hash);
  }
}
