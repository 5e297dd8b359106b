// Packages the Linux app around the tests' Electron, and runs end-to-end tests in it:  npm run test:packaged [-- FILE…]
// That Electron may be a stand-in, and the build lets Playwright attach, so it is never one to hand out.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build, Platform } from 'electron-builder';
import { ROOT, succeeds } from './programs.ts';

const TESTS = ['story.spec', 'recovery.spec', 'security.spec'];

const electron = process.env.GEOFORM_ELECTRON;
if (!electron || process.platform !== 'linux') throw new Error('This needs Linux, Electron and a display.');

const output = mkdtempSync(join(tmpdir(), 'geoform-packaged-'));
try {
  await build({
    projectDir: ROOT,
    targets: Platform.LINUX.createTarget('dir'),
    publish: 'never',
    config: {
      extends: join(ROOT, 'electron-builder.yml'),
      directories: { output },
      electronDist: dirname(electron),
      electronVersion: readFileSync(join(dirname(electron), 'version'), 'utf8').trim(),
      electronFuses: { enableNodeCliInspectArguments: true },
    },
  });
  const app = join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
  succeeds(['du', '-sh', join(app, 'resources/app')]);
  const tests = process.argv.length > 2 ? process.argv.slice(2) : TESTS;
  const env = { GEOFORM_ELECTRON: join(app, 'geoform-studio') };
  process.exitCode = succeeds(['playwright', 'test', ...tests, '--project', 'electron'], env) ? 0 : 1;
} finally {
  rmSync(output, { recursive: true, force: true });
}
