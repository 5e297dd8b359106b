import { randomUUID } from 'node:crypto';
import type { Workspace } from '../../workspace/workspace.ts';

/**
 * Rows that wait in a temporary table until an import is complete. They take neither memory nor the workspace's
 * write lock meanwhile, and a crash leaves none behind.
 */
export class Staging<Row> {
  readonly #workspace: Workspace;
  readonly #batch = randomUUID();
  #count = 0;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    workspace.db.exec(
      'CREATE TEMP TABLE IF NOT EXISTS staged (batch TEXT, position INTEGER, row TEXT, PRIMARY KEY (batch, position))',
    );
  }

  get count(): number {
    return this.#count;
  }

  add(row: Row): void {
    this.#workspace.run('INSERT INTO staged VALUES (?, ?, ?)', this.#batch, this.#count++, JSON.stringify(row));
  }

  *rows(): Generator<Row> {
    for (let position = 0; position < this.#count; position++) {
      const sql = 'SELECT row FROM staged WHERE batch = ? AND position = ?';
      const staged = this.#workspace.get<{ row: string }>(sql, this.#batch, position);
      if (staged) yield JSON.parse(staged.row);
    }
  }

  discard(): void {
    this.#workspace.run('DELETE FROM staged WHERE batch = ?', this.#batch);
  }
}
