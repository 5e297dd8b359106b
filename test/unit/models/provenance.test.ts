import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { testConnection } from '../../../src/engine/models/connection-test.ts';
import { saveProfile } from '../../../src/engine/models/profiles.ts';
import { reportRun } from '../../../src/engine/runs/report.ts';
import { SOLVE_RUN, solveConfigSchema } from '../../../src/engine/runs/solve-run.ts';
import { headlineFigures } from '../../../src/engine/runs/tables.ts';
import { scratchFolder } from '../../support/engine.ts';
import { lab, profileFor, serverFor } from '../../support/model-runs.ts';

const figure = (run, name: string) => headlineFigures(run).find((each) => each.name === name)?.value;

test('a reply is reused only for the same address and weights', async () => {
  const { workspace, server, evaluate } = await lab(() => 'A');
  server.root = '/weights/one';
  await evaluate();
  expect(figure(await evaluate(), 'Replies from the cache')).toBe('1');
  server.root = '/weights/two';
  expect((await evaluate()).usage).toMatchObject({ calls: 1, cached: 0 });

  const other = await serverFor(() => 'B');
  other.root = '/weights/two';
  saveProfile(workspace, profileFor(other));
  expect((await evaluate()).rows[0].answer).toBe('B');
});

test('no header comes from the environment', async () => {
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Team: secret-team\nAuthorization: Bearer secret-key');
  vi.stubEnv('OPENAI_ORG_ID', 'secret-org');
  onTestFinished(() => vi.unstubAllEnvs());
  const { server, evaluate } = await lab(() => 'A');
  await evaluate();
  expect(JSON.stringify(server.requests[0].headers)).not.toContain('secret');
});

test("a lab's own certificate is trusted once the endpoint names it", async () => {
  const [keyFile, caFile] = ['key.pem', 'ca.pem'].map((name) => join(scratchFolder(), name));
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=lab -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', caFile], { stdio: 'ignore' });
  const server = await serverFor(() => 'A', { tls: { key: readFileSync(keyFile), cert: readFileSync(caFile) } });
  expect(await testConnection(profileFor(server, { caFile }))).toMatchObject([{ ok: true }]);
  expect(await testConnection(profileFor(server))).toMatchObject([{ message: expect.stringContaining('not trusted') }]);
});

test('a run refuses formalizations without literals, and counts the problems that it leaves out', async () => {
  const { engine, workspace, start, evaluate } = await lab(() => '9');
  const literals = ['Equals(x, 9)', 'Find(x)'];
  const records = [
    { id: 'unit', split: 'mixed', choices: ['9米', '8米'], answer: 'A', literals },
    { id: 'words', split: 'mixed', choices: ['9', 'not enough information'], answer: 'B', literals },
    { id: 'keyless', split: 'mixed', literals },
    { id: 'bare', split: 'mixed', value: 9 },
    { id: 'bare', split: 'empty', value: 9 },
  ];
  const path = join(scratchFolder(), 'set.jsonl');
  writeFileSync(path, records.map((record) => JSON.stringify({ text: 'Find x.', ...record })).join('\n'));
  await engine.jobs.start(IMPORT_JOB, { path }).finished;

  expect(() => start({ dataset: 'set', split: 'empty', given: ['nothing', 'source'] })).toThrow(
    '"source" has no literals',
  );
  const run = await evaluate({
    dataset: 'set',
    split: 'mixed',
    given: 'source',
    mode: 'completion',
    sample: undefined,
  });
  expect([run.accuracy, figure(run, 'Without a key'), figure(run, 'Without a formalization')]).toEqual([0.5, '1', '1']);

  const { id, finished } = engine.jobs.start(SOLVE_RUN, solveConfigSchema.parse({ dataset: 'set', split: 'mixed' }));
  await finished;
  expect([(await reportRun(workspace, id)).accuracy, figure(await reportRun(workspace, id), 'Without a key')]).toEqual([
    1 / 3,
    '1',
  ]);
});
