// Writes test/fixtures/workspaces/schema-N through the command line alone, so that any build can be the writer:
//   npm run fixture [-- PATH/TO/bin/geoform.js]
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { databaseFile, schemaOf } from '../src/engine/store/database.ts';
import { FIXTURE_AUTHOR, FIXTURE_STEPS, FIXTURES } from './fixture-steps.ts';
import { ROOT } from './programs.ts';
import { GEOFORM } from './serving.ts';

const writer = resolve(process.argv[2] ?? GEOFORM);
const scratch = mkdtempSync(join(tmpdir(), 'geoform-fixture-'));
const workspace = join(scratch, 'workspace');

async function geoform(args: string[]): Promise<string> {
  const options = { cwd: scratch, env: { ...process.env, GEOFORM_AUTHOR: FIXTURE_AUTHOR } };
  const place = args.includes('-w') ? [] : ['-w', workspace];
  return (await promisify(execFile)(process.execPath, [writer, ...args, ...place, '--json'], options)).stdout;
}

/** The tests' scripted models. Their files are not type-checked, so they are not imported by name. */
async function startModels(): Promise<{ url: string; close(): void }> {
  const { scriptedServer } = await import(join(ROOT, 'test/support/model-server.ts'));
  const { policySensitiveModels } = await import(join(ROOT, 'test/support/scripted-models.ts'));
  return scriptedServer(policySensitiveModels(workspace));
}

function inDatabase<Result>(body: (db: Database.Database) => Result): Result {
  const db = new Database(databaseFile(workspace));
  try {
    return body(db);
  } finally {
    db.close();
  }
}

/** Jobs and exports name folders of this machine. Returns the tables that have no rows. */
function scrub(db: Database.Database): string[] {
  const swap = (column: string): string =>
    `${column} = replace(replace(${column}, @package, '/app'), @scratch, '/data')`;
  const paths = { package: dirname(dirname(writer)), scratch };
  db.prepare(`UPDATE jobs SET ${swap('config')}, ${swap('result')}`).run(paths);
  db.prepare(`UPDATE exported_files SET ${swap('folder')}`).run(paths);
  db.exec('VACUUM');
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all() as string[];
  return tables.filter((table) => !db.prepare(`SELECT 1 FROM "${table}"`).get());
}

await geoform(['import', '--sample']);
writeFileSync(join(scratch, 'brief.md'), 'Describe the figure briefly.\n');
const models = await startModels();
try {
  const schema = inDatabase(schemaOf);
  const stages = FIXTURE_STEPS.filter(({ since }) => since <= schema);
  let printed = '';
  for (const line of stages.flatMap(({ writes }) => writes)) {
    const code = /"code":"([^"]+)"/.exec(printed)?.[1] ?? '';
    printed = await geoform(line.replace('MODELS', models.url).replace('CODE', code).split(' '));
  }
  const empty = inDatabase(scrub);
  const answers: Record<string, unknown[]> = {};
  for (const line of stages.flatMap(({ reads }) => reads)) {
    const lines = (await geoform(line.split(' '))).split('\n').filter(Boolean);
    // Whether a result is stale changes with every version.
    answers[line] = lines.map((json) =>
      JSON.parse(json, (name, value) => (/^is\w*Stale$/.test(name) ? undefined : value)),
    );
  }
  const fixture = join(FIXTURES, `schema-${schema}`);
  rmSync(fixture, { recursive: true, force: true });
  cpSync(workspace, fixture, { recursive: true, filter: (path) => !path.endsWith('backups') });
  writeFileSync(join(fixture, 'answers.json'), `${JSON.stringify(answers, null, 1)}\n`);
  console.log(`Wrote ${fixture}. Tables without rows: ${empty.join(', ') || 'none'}.`);
} finally {
  models.close();
  rmSync(scratch, { recursive: true, force: true });
}
