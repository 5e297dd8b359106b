import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditProblem } from '../../../src/core/audit/audit.ts';
import { FINDING_KINDS } from '../../../src/core/audit/kinds.ts';
import { renamePoints } from '../../../src/core/editing/figure-edits.ts';
import { originOf, unseenIn } from '../../../src/core/problem/origins.ts';
import { SHARED_PARTS } from '../../../src/core/problem/parts.ts';
import { CLEAN_JOB } from '../../../src/engine/curation/cleaning.ts';
import { FILL_JOB } from '../../../src/engine/curation/detect.ts';
import { readInputs } from '../../../src/engine/curation/inputs.ts';
import { offerRepairs } from '../../../src/engine/curation/repairs.ts';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { readOrigins } from '../../../src/engine/problems/credits.ts';
import { requireDataset } from '../../../src/engine/problems/datasets.ts';
import { problemKeys } from '../../../src/engine/problems/problems.ts';
import { markProblem, undoOrRedo, writePart } from '../../../src/engine/problems/revisions.ts';
import { annotator } from '../../support/annotators.ts';
import { openEngine } from '../../support/engine.ts';

const MARK = { text: 'Triangle(A, B, C)', origin: 'diagram' } as const;
const TYPED = { text: 'Circle(A)', origin: 'diagram' } as const;
const POINT = { name: 'Z', x: 5, y: 6 };

function byMachine({ workspace, problem, figure, author }, machine, isUnseen) {
  const content = { ...figure(), literals: [...figure().literals, MARK], points: [...figure().points, POINT] };
  writePart(workspace, { problem, part: 'working', label: 'Change', content, machine, isUnseen }, author);
}
const origin = ({ workspace, problem }, item) => originOf(readOrigins(workspace, problem), item);

test.each([
  ['diagram parser', true],
  ['formalizer', false],
  ['cleaning', true],
])('what %s made stays its own through undo, redo and a file of changes', async (maker, isUnseen) => {
  const [one, two] = await Promise.all([annotator('one'), annotator('two')]);
  const [published] = one.figure().literals;
  byMachine(one, maker, isUnseen);
  for (const kind of ['undo', 'redo'] as const) undoOrRedo(one.workspace, one.problem, SHARED_PARTS, kind, 'one');
  one.write({ ...one.figure(), literals: [...one.figure().literals, TYPED] });
  await two.receive(one.send());
  const made = { maker, isSeen: !isUnseen, isDraft: true };
  for (const each of [one, two])
    expect([published, TYPED, MARK, POINT].map((item) => origin(each, item))).toMatchObject([
      { maker: 'source', isSeen: true },
      { maker: 'person', isSeen: true },
      made,
      made,
    ]);
});

test("renaming a point does not make a machine's literals a person's", async () => {
  const one = await annotator('one');
  byMachine(one, 'diagram parser', true);
  one.write(renamePoints(one.figure(), new Map([['A', 'K']])));
  expect(unseenIn(one.figure(), readOrigins(one.workspace, one.problem))).toEqual({
    literals: [{ ...MARK, text: 'Triangle(K, B, C)' }],
    points: [POINT],
  });
});

test('an approval covers what its reviewer saw, and no later change by a machine', async () => {
  const one = await annotator('one');
  const { workspace, problem } = one;
  byMachine(one, 'cleaning', true);
  markProblem(workspace, problem, { state: 'accepted', reason: '' }, 'two');
  const content = { ...one.figure(), literals: [...one.figure().literals, TYPED] };
  writePart(
    workspace,
    { problem, part: 'working', label: 'Change', content, machine: 'cleaning', isUnseen: true },
    'one',
  );
  expect([MARK, TYPED].map((item) => origin(one, item))).toMatchObject([
    { maker: 'cleaning', isSeen: true, isDraft: false },
    { maker: 'cleaning', isSeen: false, isDraft: true },
  ]);
});

async function imported(file: string) {
  const engine = openEngine();
  const { workspace, jobs } = engine;
  await jobs.start(IMPORT_JOB, { path: join(import.meta.dirname, '../../fixtures/keys', file), name: 'set' }).finished;
  const keys = problemKeys(workspace, requireDataset(workspace, 'set'));
  const findings = (key: number) => auditProblem(readInputs(workspace, key).problem);
  return { workspace, jobs, keys, findings, context: { workspace, pool: engine.batchPool } };
}

test("the parser's draft is no witness against a key", async () => {
  const { jobs, keys, findings, context } = await imported('right-keys.jsonl');
  await jobs.start(FILL_JOB, { dataset: 'set', author: 'ann' }).finished;
  for (const key of keys) {
    const errors = findings(key).filter(({ kind, severity }) => severity === 'error' || kind === 'doubtful-key');
    expect(errors.filter(({ kind }) => FINDING_KINDS[kind].group === 'answers')).toEqual([]);
    const edits = (await offerRepairs(context, key)).flatMap((repair) => repair.edits);
    expect(edits.filter(({ kind }) => kind === 'answer')).toEqual([]);
  }
});

test('a draft that misses the key is in doubt until a reviewer approves it, and the key is then', async () => {
  const one = await annotator('one');
  const { workspace, problem } = one;
  const literals = ['Equals(x, 123)', 'Find(x)'].map((text) => ({ text, origin: 'text' as const }));
  const content = { ...one.figure(), literals };
  writePart(workspace, { problem, part: 'working', label: 'Draft', content, machine: 'formalizer' }, 'one');
  const kinds = () => auditProblem(readInputs(workspace, problem).problem).map(({ kind }) => kind);
  expect(kinds()).toContain('doubtful-draft');
  expect(kinds()).not.toContain('no-choice');
  markProblem(workspace, problem, { state: 'accepted', reason: '' }, 'one');
  expect(kinds()).toContain('no-choice');
});

test('a key is doubtful where a marked given that the labels lack would prove another choice', async () => {
  const { keys, findings, context, jobs } = await imported('wrong-key.jsonl');
  const report = await jobs.start(CLEAN_JOB, { dataset: 'set', apply: 'likely', author: 'ann' }).finished;
  expect(report).toMatchObject({
    applied: 0,
    doubtfulKeys: [{ id: 'tan', message: expect.stringContaining('choice D') }],
  });
  expect(await offerRepairs(context, keys[0] as number)).toMatchObject([
    { label: expect.stringMatching(/^Add Perpendicular/) },
  ]);
  expect(findings(keys[0] as number)).toContainEqual(
    expect.objectContaining({ kind: 'doubtful-key', message: expect.stringMatching(/choice D\. The key says A/) }),
  );
});
