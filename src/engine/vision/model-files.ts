import { packagePath } from '../store/paths.ts';

const MODELS = ['detector', 'reader'] as const;

export function modelFile(name: (typeof MODELS)[number]): string {
  return packagePath('resources', 'models', `${name}.onnx`);
}
