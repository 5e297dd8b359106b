// Runs formalize, evaluate and evolve against a real vision model that is small enough for a CPU.
import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cacheFolder, findConda } from '../bin/node-version.js';
import { succeeds } from './programs.ts';
import { GEOFORM } from './serving.ts';

const MODEL = 'HuggingFaceTB/SmolVLM-256M-Instruct';
const PACKAGES =
  'python=3.12 pytorch-cpu torchvision transformers>=5 accelerate fastapi uvicorn python-multipart openai pillow num2words requests rich';
const PORT = process.env.GEOFORM_MODEL_PORT ?? '8651';
const START_SECONDS = 300;

const environment = join(cacheFolder, 'small-model');
const weights = join(cacheFolder, 'SmolVLM-256M-Instruct');
const program = (name: string): string => join(environment, 'bin', name);

function must(...command: string[]): void {
  if (!succeeds(command)) throw new Error(`This failed: ${command.join(' ')}`);
}

function install(): void {
  if (!existsSync(program('transformers'))) {
    const conda = findConda();
    if (!conda) throw new Error('This needs micromamba, mamba or conda, to install transformers from conda-forge.');
    must(
      conda,
      'create',
      '-y',
      '-q',
      '-p',
      environment,
      '--override-channels',
      '-c',
      'conda-forge',
      ...PACKAGES.split(' '),
    );
  }
  if (!existsSync(join(weights, 'model.safetensors')))
    must(program('hf'), 'download', MODEL, '--exclude', 'onnx/*', '--local-dir', weights);
  // By default the model cuts a diagram into as many as 17 tiles, which is too slow on a CPU.
  const settings = join(weights, 'preprocessor_config.json');
  writeFileSync(settings, JSON.stringify({ ...JSON.parse(readFileSync(settings, 'utf8')), do_image_splitting: false }));
}

async function waitForServer(): Promise<void> {
  for (let second = 0; second < START_SECONDS && server.exitCode === null; second++) {
    if (
      await fetch(`http://127.0.0.1:${PORT}/health`).then(
        ({ ok }) => ok,
        () => false,
      )
    )
      return;
    await sleep(1000);
  }
  throw new Error('The model server did not start.');
}

install();
const serve = ['serve', weights, '--host', '127.0.0.1', '--port', PORT, '--device', 'cpu', '--dtype', 'float32'];
const server = spawn(program('transformers'), serve, { stdio: ['ignore', 'ignore', 'inherit'] });
process.on('exit', () => server.kill());
await waitForServer();

const workspace = mkdtempSync(join(tmpdir(), 'geoform-try-model-'));
const geoform = (line: string, ...more: string[]): void => {
  console.log(`\n$ geoform ${line}`);
  must(process.execPath, GEOFORM, ...line.split(' '), ...more, '-w', workspace);
};
geoform('import --sample');
// This server ignores max_completion_tokens without a word.
geoform(
  `endpoints add small --url http://127.0.0.1:${PORT} --concurrency 1 --token-field max_tokens --max-tokens 96 --temperature 0 --idle-seconds 280`,
  '--model',
  weights,
);
geoform('endpoints test small');
geoform('formalize --dataset sample --split val --sample 4 --as small --rounds 1');
geoform('evaluate --dataset sample --split val --given nothing,source --max-tokens 96');
geoform(
  'evolve --dataset sample --iterations 3 --minibatch 4 --failures 2 --validation-size 4 --hold-out 3 --final-report --max-tokens 96',
);
console.log(`\nTo look at the prompts and replies: npm start -- -w ${workspace}`);
process.exit(0);
