// Installs the package outside the checkout, as a user would, and uses it:  npm run test:install [-- tarball|git]
// The git URL takes the last commit. Both fetch the dependencies from the registry.
import { ok, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tryLibrary } from './consumer.ts';
import { ROOT } from './programs.ts';
import { startServing } from './serving.ts';

const scratch = mkdtempSync(join(tmpdir(), 'geoform install '));

const SOURCES: Record<string, () => string> = {
  tarball() {
    run(ROOT, 'npm', 'pack', '--pack-destination', scratch);
    return join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz')) ?? '');
  },
  git: () => `git+${pathToFileURL(ROOT)}#${run(ROOT, 'git', 'rev-parse', 'HEAD').trim()}`,
};

function run(cwd: string, program: string, ...args: string[]): string {
  // A compiler that always fails: no dependency may need one.
  const env = { ...process.env, CC: 'false', CXX: 'false', npm_config_loglevel: 'error' };
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function tryCommands(project: string, installed: string): void {
  const geoform = (...args: string[]): Record<string, unknown>[] =>
    run(project, join(project, 'node_modules/.bin/geoform'), ...args)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const [problem] = geoform('parse', firstSampleProblem(project, installed), '--from', 'diagram');
  ok(Object.keys(problem?.points ?? {}).length >= 3, 'Detection finds no triangle.');
  strictEqual(geoform('import', '--sample', '-w', 'work', '--json')[0]?.added, 20);
  strictEqual(geoform('solve', join(installed, 'resources/sample/problems.jsonl'))[0]?.value, 13);
  const unwell = geoform('doctor', '-w', 'work', '--json').filter(({ status }) => status === 'failed');
  strictEqual(unwell.length, 0);
}

/** The picture alone, so that the points can only come from detection. */
function firstSampleProblem(project: string, installed: string): string {
  writeFileSync(join(project, 'p.png'), readFileSync(join(installed, 'resources/sample/images/right-triangle.png')));
  writeFileSync(join(project, 'p.jsonl'), JSON.stringify({ id: 'p', image: 'p.png' }));
  return 'p.jsonl';
}

async function tryServing(project: string, installed: string): Promise<void> {
  const serving = startServing(join(project, 'work'), { geoform: join(installed, 'bin/geoform.js') });
  try {
    const server = await serving.ready;
    ok(server, 'geoform serve ended.');
    const get = async (path: string): Promise<string> => {
      const response = await fetch(new URL(path, server.origin), {
        headers: { authorization: `Bearer ${server.token}` },
      });
      strictEqual(response.status, 200, path);
      return response.text();
    };
    const script = /<script[^>]* src="([^"]+)"/.exec(await get('/'))?.[1];
    ok(script && (await get(script)).length > 0, 'The page has no script.');
    ok((await get('/api/trpc/catalog.datasets')).includes('"sample"'));
  } finally {
    await serving.stop();
  }
}

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
    const source = SOURCES[name];
    ok(source, `Choose among: ${Object.keys(SOURCES).join(', ')}.`);
    const project = join(scratch, name);
    const installed = join(project, 'node_modules/geoform-studio');
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{"private": true}');
    run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source());
    ok(!['src', 'training', 'test'].some((folder) => existsSync(join(installed, folder))), 'Sources were packed.');
    tryCommands(project, installed);
    await tryServing(project, installed);
    tryLibrary(project);
    console.log(`${name}: the command line, detection, serve and the library work.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
