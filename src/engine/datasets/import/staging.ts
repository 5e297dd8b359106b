import Database from 'better-sqlite3';

/**
 * Rows that wait in a temporary database until all of an import is read. They take neither memory nor the workspace's
 * write lock meanwhile, and a crash leaves none behind.
 */
export class Staging<Row> {
  readonly #db = new Database('').exec('PRAGMA journal_mode = OFF; CREATE TABLE staged (row TEXT); BEGIN');
  readonly #insert = this.#db.prepare('INSERT INTO staged VALUES (?)');
  #count = 0;

  get count(): number {
    return this.#count;
  }

  add(row: Row): void {
    this.#insert.run(JSON.stringify(row));
    this.#count++;
  }

  *rows(): Generator<Row> {
    const select = this.#db.prepare('SELECT row FROM staged WHERE rowid = ?').pluck();
    for (let number = 1; number <= this.#count; number++) yield JSON.parse(select.get(number) as string);
  }

  discard(): void {
    this.#db.close();
  }
}
