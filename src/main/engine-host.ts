import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type UtilityProcess, utilityProcess } from 'electron';
import { packagePath } from '../engine/paths.ts';
import type { EngineReply } from './engine-process.ts';
import { storedKeys } from './secrets.ts';

const STOP_TIMEOUT_MS = 5000;

type Connection = Exclude<EngineReply, { error: string }>;

/** Starts, watches and stops the engine's process. After a crash, the next request starts it again. */
export class EngineHost {
  readonly workspace: string;
  #running: { child: UtilityProcess; connection: Promise<Connection> } | undefined;
  #isStopped = false;

  constructor(workspace: string) {
    this.workspace = workspace;
  }

  async connect(): Promise<Connection> {
    if (this.#isStopped) throw new Error('The workspace is closed.');
    this.#running ??= this.#start();
    return this.#running.connection;
  }

  async sendKeys(): Promise<void> {
    await this.connect();
    const { child } = this.#running ?? {};
    child?.postMessage({ keys: storedKeys() });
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
    const child = utilityProcess.fork(packagePath('out/main/engine.js'), [this.workspace], {
      serviceName: 'Geoform engine',
    });
    child.once('spawn', () => child.postMessage({ keys: storedKeys() }));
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
