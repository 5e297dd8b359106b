import { join } from 'node:path';
import { ROOT } from './programs.ts';

/** One workspace for each released schema, as that release wrote it. They never change. */
export const FIXTURES = join(ROOT, 'test/fixtures/workspaces');

/**
 * Command lines that fill each schema's tables after the sample's import, and some that read them back: later versions
 * must give the same answers. Arguments hold no spaces. MODELS is a scripted server's address.
 */
export const FIXTURE_STEPS = [
  {
    since: 2,
    writes: [
      'edit sample angle-sum --add Equals(MeasureOf(Angle(A,C,B)),70)',
      'edit sample right-triangle --place A=60,270 --rename C=D',
      'edit sample chord --add Circle(((',
      'edit sample chord --undo',
      'solve --dataset sample --split val',
      'endpoints add lab --url MODELS --model scripted',
      'endpoints role reasoner lab',
      'policies import brief.md',
      'evaluate --dataset sample --split val --sample 3',
      'runs rate 2 right-triangle',
      'evolve --dataset sample --iterations 2 --minibatch 3 --failures 1 --validation-size 3',
      'export sample --format jsonl --split val --out exported',
      'import exported/val.jsonl --into sample --as second',
    ],
    reads: [
      'datasets',
      'problems sample --state edited',
      'history sample chord',
      'history sample right-triangle',
      'runs list',
      'runs show 3',
      'endpoints list',
      'policies export brief',
    ],
  },
];
