import { readFile } from 'node:fs/promises';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import type { Networks } from '../../core/vision/networks.ts';
import type { Planes } from '../../core/vision/picture.ts';
import { modelFile } from './model-files.ts';

let loading: Promise<Networks> | undefined;

/** Each worker thread loads its own, on first use. WebAssembly runs the same on every platform, and in Electron. */
export function loadNetworks(): Promise<Networks> {
  loading ??= load();
  return loading;
}

async function load(): Promise<Networks> {
  // The pool already keeps every core busy.
  env.wasm.numThreads = 1;
  const detector = await InferenceSession.create(await readFile(modelFile('detector')));
  const reader = await InferenceSession.create(await readFile(modelFile('reader')));
  return {
    detect: (darkness) => run(detector, darkness),
    read: async (strip) => (await run<'frames'>(reader, strip)).frames,
  };
}

async function run<Output extends string>(
  session: InferenceSession,
  { width, height, values }: Planes,
): Promise<Record<Output, Float32Array>> {
  const outputs = await session.run({ darkness: new Tensor(values, [1, 3, height, width]) });
  return Object.fromEntries(Object.entries(outputs).map(([name, { data }]) => [name, data])) as Record<
    Output,
    Float32Array
  >;
}
