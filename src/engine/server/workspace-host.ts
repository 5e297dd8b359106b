import { EventEmitter } from 'node:events';
import { resolve } from 'node:path';
import { InputError } from '../../core/common/errors.ts';
import { Engine } from '../api/engine.ts';
import { requireBackup, requireWorkspace } from '../backups/backups.ts';
import { backUpIfDue, runBackupTask } from '../backups/in-thread.ts';
import type { Restored } from '../backups/restore.ts';
import type { Job } from '../jobs/records.ts';
import { firstImportTime } from '../problems/datasets.ts';
import { holdsWorkspace } from '../store/database.ts';
import { type Trouble, troubleOf, WorkspaceError } from '../store/trouble.ts';

const BACKUP_CHECK_MS = 60_000;

export interface WorkspaceStatus {
  folder: string;
  isOpen: boolean;
  trouble: Trouble | null;
  backupFailure: string | null;
}

/**
 * Holds a server's engine, backs its workspace up, and opens it again after trouble. It works when the workspace
 * cannot be opened, so that the window can say why and offer a way on.
 */
export class WorkspaceHost extends EventEmitter<{ opened: []; progress: [Job] }> {
  /** Why there is no engine. */
  openFailure: Error | undefined;
  #folder: string;
  #engine: Engine | undefined;
  #backupFailure: string | undefined;
  #backingUp: Promise<void> | undefined;
  readonly #timer = setInterval(() => void this.backUp(), BACKUP_CHECK_MS).unref();

  /** With `mustExist`, a folder that is gone is trouble and not a new workspace. */
  constructor(place: string | Engine, { mustExist = false } = {}) {
    super();
    this.setMaxListeners(0);
    this.#folder = typeof place === 'string' ? resolve(place) : place.workspace.folder;
    try {
      this.#hold(typeof place === 'string' ? openEngine(this.#folder, mustExist) : place);
    } catch (error) {
      this.openFailure = error as Error;
    }
  }

  get engine(): Engine {
    if (!this.#engine) throw this.openFailure;
    return this.#engine;
  }

  get status(): WorkspaceStatus {
    const trouble = this.#engine ? this.#engine.workspace.trouble : describe(this.openFailure);
    const backupFailure = this.#backupFailure ?? null;
    return { folder: this.#folder, isOpen: this.#engine !== undefined, trouble: trouble ?? null, backupFailure };
  }

  backUp(): Promise<void> {
    this.#backingUp ??= Promise.resolve(this.#engine && backUpIfDue(this.#engine.workspace)).then((failure) => {
      this.#backupFailure = failure;
      this.#backingUp = undefined;
    });
    return this.#backingUp;
  }

  /** Opens the same folder again, or the one that the workspace is in now. If that fails, things stay as they are. */
  async reopen(folder = this.#folder, { mustExist = true } = {}): Promise<void> {
    const previous = this.#engine;
    if (folder !== this.#folder && mustExist) requireWorkspace(folder);
    const engine = openEngine(folder, mustExist);
    // A window may hold unsaved edits, which must not land on another workspace's problems.
    if (
      previous &&
      folder !== this.#folder &&
      firstImportTime(previous.workspace) !== firstImportTime(engine.workspace)
    ) {
      await engine.close();
      throw new InputError(`${folder} holds another workspace, not the one that was in ${this.#folder}.`);
    }
    this.#hold(engine);
    await previous?.close();
  }

  async restore(name: string, { withoutImages = false } = {}): Promise<Restored> {
    const folder = this.#folder;
    const file = requireBackup(folder, name).path;
    // Windows cannot move a file that is open.
    if (this.status.trouble?.kind === 'damaged') await this.#closeEngine(new WorkspaceError('damaged'));
    const restored = await runBackupTask('restoreBackup', { folder, file, withoutImages });
    await this.reopen();
    return restored;
  }

  /** Copies the workspace, and goes on in the copy. */
  async moveTo(to: string): Promise<void> {
    await this.#engine?.jobs.stopAll('interrupted');
    const db = this.#engine?.workspace.db;
    // An edit that was acknowledged now would stay behind. One that is refused is sent again.
    db?.pragma('query_only = ON');
    try {
      await runBackupTask('copyWorkspace', { folder: this.#folder, to });
      await this.reopen(to);
    } finally {
      if (db?.open) db.pragma('query_only = OFF');
    }
  }

  async stopBackups(): Promise<void> {
    clearInterval(this.#timer);
    await this.#backingUp;
  }

  async close(): Promise<void> {
    await this.#closeEngine(new Error('The workspace is closed.'));
    await this.stopBackups();
  }

  #hold(engine: Engine): void {
    this.#engine = engine;
    this.#folder = engine.workspace.folder;
    this.#backupFailure = undefined;
    engine.jobs.on('progress', (job) => this.emit('progress', job));
    this.emit('opened');
  }

  async #closeEngine(reason: Error): Promise<void> {
    const engine = this.#engine;
    this.#engine = undefined;
    this.openFailure = reason;
    await engine?.close();
  }
}

function openEngine(folder: string, mustExist: boolean): Engine {
  if (mustExist && !holdsWorkspace(folder)) throw new WorkspaceError('missing');
  return new Engine(folder, { interactive: true });
}

function describe(failure: unknown): Trouble {
  return troubleOf(failure) ?? new WorkspaceError('failing', (failure as Error).message).trouble;
}
