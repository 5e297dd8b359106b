import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type UtilityProcess, utilityProcess } from 'electron';
import { packagePath } from '../engine/store/paths.ts';
import type { EngineReply } from './engine-process.ts';
import { storedKeys } from './secrets.ts';
import type { WorkspaceChoice } from './workspaces.ts';

const STOP_TIMEOUT_MS = 5000;

type Connection = Exclude<EngineReply, { error: string }>;

/** Starts, watches and stops the engine's process. After a crash, the next request starts it again. */
export class EngineHost {
  #workspace: WorkspaceChoice;
  readonly #onOpened: (folder: string) => void;
  #running: { child: UtilityProcess; connection: Promise<Connection> } | undefined;
  #isStopped = false;

  /** `onOpened` is also told when the user goes on in another folder after trouble. */
  constructor(workspace: WorkspaceChoice, onOpened: (folder: string) => void) {
    this.#workspace = workspace;
    this.#onOpened = onOpened;
  }

  async connect(): Promise<Connection> {
    if (this.#isStopped) throw new Error('The workspace is closed.');
    this.#running ??= this.#start();
    return this.#running.connection;
  }

  async sendKeys(): Promise<void> {
    await this.connect();
    const { child } = this.#running ?? {};
    child?.postMessage({ keys: await storedKeys() });
    if (child) await once(child, 'message');
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    const child = this.#running?.child;
    if (!child) return;
    child.postMessage('stop');
    await Promise.race([once(child, 'exit'), sleep(STOP_TIMEOUT_MS)]);
    child.kill();
  }

  #start(): { child: UtilityProcess; connection: Promise<Connection> } {
    const child = utilityProcess.fork(packagePath('out/main/engine.js'), [], {
      serviceName: 'Geoform engine',
    });
    child.once('spawn', async () => child.postMessage({ ...this.#workspace, keys: await storedKeys() }));
    child.on('message', (reply: EngineReply) => {
      if ('error' in reply || reply.opened === null) return;
      this.#workspace = { folder: reply.opened, mustExist: true };
      this.#onOpened(reply.opened);
    });
    const connection = new Promise<Connection>((resolve, reject) => {
      child.once('message', (reply: EngineReply) => {
        if (!('error' in reply)) return resolve(reply);
        reject(new Error(reply.error));
        child.kill();
      });
      child.once('exit', (code) => {
        this.#running = undefined;
        reject(new Error(`The engine stopped with status ${code}.`));
      });
    });
    return { child, connection };
  }
}
