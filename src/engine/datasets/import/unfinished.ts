import { randomUUID } from 'node:crypto';
import { InputError } from '../../../core/common/errors.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import type { JobContext } from '../../jobs/context.ts';
import { deleteDataset, storeDatasetName } from '../../problems/datasets.ts';
import { deleteFormalization } from '../../problems/formalizations.ts';
import { allKeys } from '../../problems/lists.ts';
import { deleteProblem } from '../../problems/storing.ts';
import { isAlive } from '../../store/scratch.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Rows } from './staging.ts';

/** Covers a process id that has since been given to another program. */
const SILENCE_MS = 10 * 60_000;
/** In place of an import's token, once its rows are being removed. */
const ABANDONED = '';

interface Hidden {
  dataset: number;
  forms: string;
  token: string;
  owner_pid: number;
  heartbeat: number;
}

/** Rows that are stored in short transactions, hidden, and then shown in one. */
class UnfinishedImport {
  readonly token = randomUUID();
  readonly #context: JobContext;

  constructor(context: JobContext) {
    this.#context = context;
  }

  /** Hides the formalizations of this name, or with `source` the whole data set. Call it in a transaction. */
  hide(dataset: number, forms: string): void {
    const sql = 'INSERT OR IGNORE INTO unfinished_imports VALUES (?, ?, ?, ?, ?)';
    const { changes } = this.#context.workspace.run(sql, dataset, forms, this.token, process.pid, Date.now());
    if (changes === 0) throw new InputError(`Another import is adding "${forms}" just now. Wait for it to end.`);
  }

  async store<Item>(items: Rows<Item>, write: (item: Item) => void): Promise<void> {
    const { workspace, progress } = this.#context;
    let done = 0;
    const writeAndCount = (item: Item): void => {
      write(item);
      progress(++done, items.length, 'Storing');
    };
    await inShortTransactions(workspace, items, writeAndCount, () => this.#confirm());
  }

  /** Shows all that was hidden, in the same transaction as `settle`. */
  reveal(settle: () => void): void {
    const { workspace } = this.#context;
    workspace.transaction(() => {
      this.#confirm();
      settle();
      workspace.run('DELETE FROM unfinished_imports WHERE token = ?', this.token);
    });
  }

  /** Throws if the job was stopped, or if another process took it for dead. */
  #confirm(): void {
    const { workspace, signal } = this.#context;
    signal.throwIfAborted();
    const sql = 'UPDATE unfinished_imports SET heartbeat = ? WHERE token = ?';
    if (workspace.run(sql, Date.now(), this.token).changes > 0) return;
    throw new Error('The import stood still for so long that another one cleared it away. Import again.');
  }
}

/** Whatever `body` leaves hidden is removed, and so is what imports that were killed have left. */
export async function storeUnseen<Result>(
  context: JobContext,
  body: (unfinished: UnfinishedImport) => Promise<Result>,
): Promise<Result> {
  await removeAbandoned(context.workspace);
  const unfinished = new UnfinishedImport(context);
  try {
    return await body(unfinished);
  } catch (error) {
    // On a full disk this fails too. The first cause is the one to report, and the rows stay hidden.
    await removeAbandoned(context.workspace, unfinished.token).catch(() => {});
    throw error;
  }
}

/** Hides a data set at once and frees its name. `removeAbandoned` then deletes its rows, now or after a crash. */
export function abandonDataset(workspace: Workspace, dataset: number): void {
  storeDatasetName(workspace, dataset, randomUUID());
  workspace.run('INSERT OR REPLACE INTO unfinished_imports VALUES (?, ?, ?, 0, 0)', dataset, SOURCE, ABANDONED);
}

export async function removeAbandoned(workspace: Workspace, ownToken = ABANDONED): Promise<void> {
  const isAbandoned = ({ token, owner_pid, heartbeat }: Hidden): boolean =>
    [ABANDONED, ownToken].includes(token) || !isAlive(owner_pid) || Date.now() - heartbeat > SILENCE_MS;
  const abandoned = workspace.transaction(() => {
    const found = workspace.all<Hidden>('SELECT * FROM unfinished_imports').filter(isAbandoned);
    for (const { token } of found)
      workspace.run('UPDATE unfinished_imports SET token = ? WHERE token = ?', ABANDONED, token);
    return found;
  });
  for (const hidden of abandoned) await remove(workspace, hidden);
}

async function remove(workspace: Workspace, { dataset, forms }: Hidden): Promise<void> {
  const [condition, values] = ['dataset = ? AND forms = ? AND token = ?', [dataset, forms, ABANDONED]];
  // Another process may finish the removal first, and a new import may then be given the same keys.
  const isStillAbandoned = (): unknown =>
    workspace.value(`SELECT 1 FROM unfinished_imports WHERE ${condition}`, values);
  await inShortTransactions(workspace, allKeys(workspace, dataset), (key) => {
    if (!isStillAbandoned()) return;
    if (forms === SOURCE) deleteProblem(workspace, dataset, key);
    else deleteFormalization(workspace, key, forms);
  });
  workspace.transaction(() => {
    if (forms === SOURCE && isStillAbandoned()) deleteDataset(workspace, dataset);
    workspace.run(`DELETE FROM unfinished_imports WHERE ${condition}`, values);
  });
}
