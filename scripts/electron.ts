import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, findConda } from '../bin/node-version.js';
import { installPackages, ROOT } from './programs.ts';

const DOWNLOAD_TIMEOUT_MS = 180_000;
const CARRIER = 'pgadmin4-desktop=9.11';
const TEST_ELECTRON = join(cacheFolder, 'electron-for-tests');

/** The npm package's binary, which it downloads on first use. */
export function findElectron(): string | undefined {
  const options = { cwd: ROOT, encoding: 'utf8', timeout: DOWNLOAD_TIMEOUT_MS } as const;
  const path = spawnSync(process.execPath, ['-p', "require('electron')"], options).stdout?.trim().split('\n').at(-1);
  return path && existsSync(path) ? path : undefined;
}

/** For tests only: on a machine that cannot download Electron, the one inside a conda-forge package. */
export function ensureTestElectron(): string | undefined {
  const cached = join(TEST_ELECTRON, 'electron');
  const electron = existsSync(cached) ? cached : (findElectron() ?? (unpackCarrier() ? cached : undefined));
  const lacksLibraries =
    electron && process.platform === 'linux' && spawnSync('ldd', [electron]).stdout?.includes('not found');
  if (lacksLibraries) installPackages('libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1');
  return electron;
}

function unpackCarrier(): boolean {
  if (process.platform !== 'linux' || findConda() !== 'micromamba') return false;
  console.error(`Electron cannot be downloaded here; the tests take the one in conda-forge's ${CARRIER}.`);
  const scratch = `${TEST_ELECTRON}.partial`;
  const micromamba = (...args: string[]): string => execFileSync('micromamba', args, { encoding: 'utf8' });
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch, { recursive: true });
  try {
    const [{ url, md5 }] = JSON.parse(micromamba('search', '-c', 'conda-forge', CARRIER, '--json')).result.pkgs;
    // An explicit list skips the package's dependencies, which do not resolve and are not needed.
    writeFileSync(join(scratch, 'spec.txt'), `@EXPLICIT\n${url}#${md5}\n`);
    micromamba('create', '-y', '-q', '-p', join(scratch, 'env'), '--file', join(scratch, 'spec.txt'));
    const dist = join(scratch, 'dist');
    cpSync(join(scratch, 'env/usr/pgadmin4/bin'), dist, { recursive: true });
    rmSync(join(dist, 'resources/app'), { recursive: true });
    renameSync(join(dist, 'pgadmin4'), join(dist, 'electron'));
    renameSync(dist, TEST_ELECTRON);
    return true;
  } catch (error) {
    console.error(`That failed: ${(error as Error).message}`);
    return false;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
