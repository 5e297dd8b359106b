import { join } from 'node:path';
import { ROOT } from './programs.ts';

/** One workspace for each released schema, as that release wrote it. They never change. */
export const FIXTURES = join(ROOT, 'test/fixtures/workspaces');
export const FIXTURE_AUTHOR = 'fixture';

/**
 * Command lines that fill each schema's tables after the sample's import, and some that read them back: later versions
 * must give the same answers. Arguments hold no spaces. MODELS is a scripted server's address, and CODE is the first
 * `code` that the line before printed.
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
  {
    since: 3,
    writes: [
      'edit sample rhombus --add Equals(x,1) --add Equals(x,1)',
      'import --sample --name twin',
      'audit sample',
      'findings sample angle-sum',
      'findings sample angle-sum --dismiss CODE --reason Known',
      'bulk-fix sample --apply',
      'detect sample right-triangle',
      'review edit sample tangent --text Reworded --answer B',
      'review comment sample angle-sum Misprinted --point B',
      'review mark sample angle-sum discuss',
      'review mark sample diameter excluded --reason Unreadable',
      'review assign sample fixture --range 1-5',
      'edit sample chord --blind --place O=300,240 --add-text Find(x)',
      'import --sample -w elsewhere',
      'review edit sample tangent --text Otherwise -w elsewhere',
      'changes export sample --out changes.jsonl -w elsewhere',
      'changes import changes.jsonl',
    ],
    reads: [
      'review history sample tangent',
      'review history sample diameter',
      'review comment sample angle-sum',
      'history sample chord --blind',
      'changes conflicts sample',
    ],
  },
  {
    since: 4,
    writes: [
      'review mark sample chord accepted',
      'review assign sample fixture --range 5-5 --remove',
      'datasets rename sample renamed --problem rhombus',
      'datasets remove twin --problem diameter --yes',
      'runs rename 2 Baseline',
      'clean sample --split train',
      'clean sample --reject exterior-angle',
      'clean sample --split train --apply likely',
      'changes export sample --out ours.jsonl',
    ],
    reads: ['review history sample renamed', 'problems sample --review accepted', 'history sample rectangle-diagonal'],
  },
  {
    since: 6,
    writes: [
      'program twin right-triangle --from-proof',
      'paper --result autogps-table-4 --dataset sample --given source --sample 2 --title Ablation --notes Kept',
    ],
    reads: ['program twin right-triangle', 'review history twin right-triangle', 'experiments list'],
  },
  {
    since: 7,
    writes: [
      'repairs twin angle-sum',
      'repairs twin angle-sum --accept CODE',
      'review sample twin --size 20 --seed 1',
      'review mark twin tangent accepted',
      'datasets rename twin pair',
      'datasets rename pair twin',
      'changes export twin --out twin.jsonl',
      'vary twin --as varied --search right-triangle --count 2',
      'evaluate --dataset varied --with-originals --answerer solver --given source',
    ],
    reads: ['history twin angle-sum', 'problems varied'],
  },
];
