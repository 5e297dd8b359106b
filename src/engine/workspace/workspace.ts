import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Database from 'better-sqlite3';
import { InputError } from '../errors.ts';
import { BlobStore } from './blobs.ts';
import { MIGRATIONS } from './migrations.ts';

const DATABASE_FILE = 'workspace.sqlite';

/** A folder with one SQLite file and the images, stored by content hash. */
export class Workspace {
  readonly folder: string;
  readonly db: Database.Database;
  readonly blobs: BlobStore;
  readonly #statements = new Map<string, Database.Statement>();

  /** Creates the folder on first use and brings its schema up to date. */
  constructor(folder: string, migrations: readonly string[] = MIGRATIONS) {
    this.folder = resolve(folder);
    this.blobs = new BlobStore(join(this.folder, 'images'));
    this.db = openDatabase(this.folder, migrations);
  }

  get<Row>(sql: string, ...params: unknown[]): Row | undefined {
    return this.#prepare(sql).get(...params) as Row | undefined;
  }

  all<Row>(sql: string, ...params: unknown[]): Row[] {
    return this.#prepare(sql).all(...params) as Row[];
  }

  run(sql: string, ...params: unknown[]): Database.RunResult {
    return this.#prepare(sql).run(...params);
  }

  /** Takes the write lock first, so that another process cannot change what the body reads. */
  transaction<Result>(body: () => Result): Result {
    return this.db.transaction(body).immediate();
  }

  close(): void {
    this.db.close();
  }

  #prepare(sql: string): Database.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.db.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

function openDatabase(folder: string, migrations: readonly string[]): Database.Database {
  let db: Database.Database | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    db = new Database(join(folder, DATABASE_FILE), { timeout: 10_000 });
    refuseNewerSchema(db, migrations);
    db.pragma('journal_mode = WAL');
    // An acknowledged edit must survive a power cut.
    db.pragma('synchronous = FULL');
    db.pragma('foreign_keys = ON');
    db.function('same_json', { deterministic: true }, sameJson);
    migrate(db, folder, migrations);
    return db;
  } catch (error) {
    db?.close();
    throw new InputError(`Cannot open the workspace ${folder}: ${(error as Error).message}`, { cause: error });
  }
}

/** Whatever the order of keys. */
function sameJson(a: unknown, b: unknown): number {
  return Number(a === b || isDeepStrictEqual(JSON.parse(String(a)), JSON.parse(String(b))));
}

function schemaOf(db: Database.Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

function refuseNewerSchema(db: Database.Database, migrations: readonly string[]): void {
  if (schemaOf(db) <= migrations.length) return;
  throw new Error(
    `a newer Geoform Studio wrote it (schema ${schemaOf(db)}; this one reads up to ${migrations.length}). Update the app.`,
  );
}

function migrate(db: Database.Database, folder: string, migrations: readonly string[]): void {
  const found = schemaOf(db);
  if (found === migrations.length) return;
  if (found > 0) {
    mkdirSync(join(folder, 'backups'), { recursive: true });
    db.prepare('VACUUM INTO ?').run(join(folder, 'backups', `schema-${found}-${Date.now()}-${process.pid}.sqlite`));
  }
  db.transaction(() => {
    // Read again under the lock: another process may have migrated meanwhile.
    for (const sql of migrations.slice(schemaOf(db))) db.exec(sql);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}
