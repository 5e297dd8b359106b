// Checks that a server with the OpenAI API does all that the studio asks of it. It runs the sample through the
// connection test, the formalizer, a grid and a short evolution, in a workspace of its own.
import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GEOFORM } from './serving.ts';

const USAGE = `Usage: npm run try-model -- ADDRESS [flags of "geoform endpoints add"]
For example: npm run try-model -- http://localhost:8000/v1 --concurrency 8`;
/** Short replies keep it to minutes, even on a CPU. */
const SHORT = '--max-tokens 96';
const STEPS = {
  'The connection test': 'endpoints test server',
  'The formalizer': `formalize --dataset sample --split val --sample 4 --as tried --rounds 1 ${SHORT}`,
  'An evaluation with the default limit of 4,096 tokens': 'evaluate --dataset sample --split val --sample 2',
  'A grid': `evaluate --dataset sample --split val --given nothing,source,policy:initial --mode choice,completion ${SHORT}`,
  'An evolution': `evolve --dataset sample --iterations 3 --minibatch 4 --validation-size 4 --hold-out 3 --final-report ${SHORT}`,
};

const [address, ...flags] = process.argv.slice(2);
if (!address || address.startsWith('-')) {
  console.error(USAGE);
  process.exit(2);
}
const workspace = mkdtempSync(join(tmpdir(), 'geoform-try-model-'));

function geoform(line: string, ...more: string[]): boolean {
  console.log(`\n$ geoform ${line}`);
  return (
    spawnSync(process.execPath, [GEOFORM, ...line.split(' '), ...more, '-w', workspace], { stdio: 'inherit' })
      .status === 0
  );
}

// The reflector and a policy's formalizer have the endpoint's limit, and a later flag overrides it.
if (!geoform('import --sample') || !geoform('endpoints add server --max-tokens 384', '--url', address, ...flags))
  process.exit(1);
const outcomes = Object.entries(STEPS).map(([name, line]) => {
  const started = performance.now();
  return { name, isFine: geoform(line), seconds: Math.round((performance.now() - started) / 1000) };
});
console.log();
for (const { name, isFine, seconds } of outcomes) console.log(`${isFine ? 'Works' : 'FAILS'}  ${name} (${seconds} s)`);
console.log(`\nThe scores are of a few short replies, and say nothing of the model.`);
console.log(`To look at the prompts and replies: npm start -- -w ${workspace}`);
process.exitCode = outcomes.every(({ isFine }) => isFine) ? 0 : 1;
