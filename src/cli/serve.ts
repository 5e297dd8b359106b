import type { Command } from 'commander';
import { onStopSignal, withEngine } from './open-engine.ts';
import { inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printJson } from './output.ts';

export function addServeCommand(program: Command): void {
  inWorkspace(program.command('serve'))
    .description('serve the studio to a browser on this machine, and print its address')
    .option('--port <n>', 'the port (default: any free one)', wholeNumber(0, 65535))
    .action((options: WorkspaceOptions & { port?: number }) =>
      withEngine({ ...options, interactive: true }, async (engine) => {
        const { startServer } = await import('../engine/server/server.ts');
        const server = await startServer(engine, options.port);
        console.error(`Serving the workspace ${engine.workspace.folder}. Ctrl+C stops it.`);
        if (options.json) printJson({ url: server.address, origin: server.origin, token: server.token });
        else console.log(server.address);
        await new Promise<void>(onStopSignal);
        await server.close();
      }),
    );
}
