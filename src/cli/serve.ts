import { createHash } from 'node:crypto';
import type { Command } from 'commander';
import { onStopSignal, workspaceFolder } from './open-engine.ts';
import { aList, inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printResult } from './output.ts';

interface ServeOptions extends WorkspaceOptions {
  port?: number;
  host?: string;
  allowHost?: string[];
}

export function addServeCommand(program: Command): void {
  inWorkspace(program.command('serve'))
    .description('serve the studio to a browser, and print its address')
    .option('--port <n>', 'the port (default: one that the workspace keeps, if it is free)', wholeNumber(0, 65535))
    .option('--host <address>', 'listen beyond this machine, such as on 0.0.0.0 (default: 127.0.0.1)')
    .option('--allow-host <names>', 'further names that people reach this machine by', aList)
    .addHelpText('after', '\nThe token is new at each start, unless GEOFORM_TOKEN sets it.')
    .action(serveAction);
}

async function serveAction({ port, host, allowHost, ...options }: ServeOptions): Promise<void> {
  const [{ WorkspaceHost }, { startServer }, { holdsWorkspace }] = await Promise.all([
    import('../engine/server/workspace-host.ts'),
    import('../engine/server/server.ts'),
    import('../engine/store/database.ts'),
  ]);
  const workspaceHost = new WorkspaceHost(workspaceFolder(options));
  try {
    const { folder, trouble } = workspaceHost.status;
    // The page can restore or copy a workspace, but not make one or update the app.
    if (trouble && (trouble.kind === 'newer' || !holdsWorkspace(folder))) throw workspaceHost.openFailure;
    const token = process.env.GEOFORM_TOKEN || undefined;
    const listen = (on: number) => startServer(workspaceHost, on, { host, allowHosts: allowHost, token });
    const server = await (port === undefined ? listen(usualPort(folder)).catch(() => listen(0)) : listen(port));
    if (trouble) console.error(`${workspaceHost.openFailure?.message} The page below helps with that.`);
    console.error(`Serving the workspace ${folder}. Ctrl+C stops it.`);
    if (host !== undefined)
      console.error('Whoever has this address can read and write files as you. It is not encrypted.');
    printResult(options.json, { url: server.address, origin: server.origin, token: server.token }, server.address);
    await new Promise<void>(onStopSignal);
    await server.close();
  } finally {
    await workspaceHost.close();
  }
}

/** A browser keeps a page's place and unsaved edits by its port, so a workspace keeps to one where it can. */
function usualPort(folder: string): number {
  return 20_000 + (createHash('sha256').update(folder).digest().readUInt16BE() % 10_000);
}
