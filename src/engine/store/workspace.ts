import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type Database from 'better-sqlite3';
import { BlobStore } from './blobs.ts';
import { databaseFile, openDatabase } from './database.ts';
import { MIGRATIONS } from './migrations.ts';
import { explained, type Trouble, troubleOf, WorkspaceError } from './trouble.ts';

/** A folder with one SQLite file and the images, stored by content hash. */
export class Workspace {
  readonly folder: string;
  readonly db: Database.Database;
  readonly blobs: BlobStore;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #inode: bigint | undefined;
  #trouble: Trouble | undefined;

  /** Creates the folder on first use and brings its schema up to date. */
  constructor(folder: string, migrations: readonly string[] = MIGRATIONS) {
    this.folder = resolve(folder);
    this.blobs = new BlobStore(join(this.folder, 'images'));
    this.db = openDatabase(this.folder, migrations);
    this.#inode = inodeOf(this.db.name);
  }

  /** What keeps the workspace from working now. Damage stays; the rest passes with the next write that succeeds. */
  get trouble(): Trouble | undefined {
    return this.#isInPlace() ? this.#trouble : new WorkspaceError('missing').trouble;
  }

  get<Row>(sql: string, ...params: unknown[]): Row | undefined {
    return this.#execute(sql, (statement) => statement.pluck(false).get(...params) as Row | undefined);
  }

  all<Row>(sql: string, ...params: unknown[]): Row[] {
    return this.#execute(sql, (statement) => statement.pluck(false).all(...params) as Row[]);
  }

  /** The first column of the first row. NULL and no row are both undefined. */
  value<Value>(sql: string, ...params: unknown[]): Value | undefined {
    return this.#execute(sql, (statement) => (statement.pluck().get(...params) ?? undefined) as Value | undefined);
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...params: unknown[]): Value[] {
    return this.#execute(sql, (statement) => statement.pluck().all(...params) as Value[]);
  }

  run(sql: string, ...params: unknown[]): Database.RunResult {
    return this.#execute(sql, (statement) => statement.run(...params));
  }

  /** Takes the write lock first, so that another process cannot change what the body reads. */
  transaction<Result>(body: () => Result): Result {
    return this.#write(() => this.db.transaction(body).immediate());
  }

  /** Keeps what an error says about the workspace, for the window to show. Returns the error to throw. */
  noteFailure(error: unknown): unknown {
    const trouble = troubleOf(error);
    const lasts = trouble && trouble.kind !== 'busy' && trouble.kind !== 'missing';
    if (lasts && this.#trouble?.kind !== 'damaged') this.#trouble = trouble;
    return explained(error);
  }

  close(): void {
    this.db.close();
  }

  #execute<Result>(sql: string, use: (statement: Database.Statement) => Result): Result {
    try {
      let statement = this.#statements.get(sql);
      if (!statement) {
        statement = this.db.prepare(sql);
        this.#statements.set(sql, statement);
      }
      return statement.readonly ? use(statement) : this.#write(() => use(statement));
    } catch (error) {
      throw this.noteFailure(error);
    }
  }

  #write<Result>(write: () => Result): Result {
    if (this.db.inTransaction) return write();
    try {
      // SQLite goes on writing to a file that was deleted, and what it acknowledged would be gone.
      if (!this.#isInPlace()) throw new WorkspaceError('missing');
      const result = write();
      if (this.#trouble?.kind !== 'damaged') this.#trouble = undefined;
      return result;
    } catch (error) {
      throw this.noteFailure(error);
    }
  }

  #isInPlace(): boolean {
    return inodeOf(databaseFile(this.folder)) === this.#inode;
  }
}

function inodeOf(file: string): bigint | undefined {
  try {
    return statSync(file, { bigint: true }).ino;
  } catch {
    return undefined;
  }
}
