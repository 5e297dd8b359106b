import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { accountOf } from '../../../src/core/audit/account/account.ts';
import { doubtsOf, withDoubts } from '../../../src/core/audit/account/doubts.ts';
import { auditProblem } from '../../../src/core/audit/audit.ts';
import { answerKey } from '../../../src/core/grading/value.ts';
import { preformalize } from '../../../src/core/parsers/text/preformalize.ts';
import { emptyFormalization, literalTexts } from '../../../src/core/problem/formalization.ts';
import { solverInput } from '../../../src/core/solver/input.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { packagePath } from '../../../src/engine/store/paths.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';
import { AC, type Changes, FOOT, RIGHT_ANGLE, readingWith, triangle } from './cases.ts';

const READ = [RIGHT_ANGLE, AC, FOOT];
const UNREAD = 'when the fence wobbles by 3';

function draft(changes: Changes, isDraft = true) {
  const problem = triangle({ reading: readingWith(READ, ['5'], 0.99), ...changes });
  const { formalization } = problem;
  const input = { ...problem, drafted: isDraft ? literalTexts(formalization) : [] };
  const all = doubtsOf(accountOf(input), formalization.literals, input.drafted);
  const { doubts } = withDoubts(solve(solverInput(formalization)), all, formalization.literals);
  const found = (key) => auditProblem({ ...input, key }).find(({ kind }) => kind === 'doubted')?.severity;
  return { all, doubts, withKey: found(problem.key), withoutKey: found(answerKey({})) };
}

describe('a draft', () => {
  test('that is read whole and surely has no doubt', () => {
    expect(draft({})).toEqual({ all: [], doubts: [], withKey: undefined, withoutKey: undefined });
  });

  test('with unread words has an answer in doubt, even if it is the key', () => {
    const { doubts, withKey, withoutKey } = draft({ text: `If AB = 12, find BC, ${UNREAD}.` });
    expect(doubts).toEqual([expect.stringContaining('fence')]);
    expect([withKey, withoutKey]).toEqual(['note', 'warning']);
  });

  test('with an unsure reading has an answer in doubt, until a key bears it out', () => {
    const { doubts, withKey, withoutKey } = draft({ reading: readingWith(READ, ['5'], 0.6) });
    expect(doubts).toContainEqual(expect.stringContaining(AC));
    expect([withKey, withoutKey]).toEqual([undefined, 'warning']);
  });

  test('that has nothing of the question or of the picture says what it left', () => {
    const text = 'Tom has a fence.';
    const account = accountOf({ text, formalization: emptyFormalization(), drafted: [] });
    expect(doubtsOf(account, [], [])).toEqual([{ message: expect.stringContaining('fence'), literals: null }]);
    const input = { text: 'If x + 1 = 3, find x.', reading: readingWith([], [], 0.99) };
    const formalization = preformalize(input.text, emptyFormalization());
    const drafted = literalTexts(formalization);
    const doubts = doubtsOf(accountOf({ ...input, formalization, drafted }), formalization.literals, drafted);
    expect(doubts).toContainEqual({ message: expect.stringContaining('ink'), literals: null });
  });

  test('keeps from its answer a doubt about a literal that the proof does without', () => {
    const { all, doubts } = draft({ diagram: [...READ, 'Equals(LengthOf(Line(A, D)), 4)'] });
    expect([all.length, doubts]).toEqual([1, []]);
  });
});

test("a gap in a person's labels is no doubt", () => {
  expect(draft({ text: `If AB = 12, find BC, ${UNREAD}.` }, false).all).toEqual([]);
});

test('doubts go from `parse` to `solve`, and reach the proofs and runs of a workspace', () => {
  const folder = scratchFolder();
  const write = (name, records) => {
    writeFileSync(join(folder, name), records.map((record) => JSON.stringify(record)).join('\n'));
    return join(folder, name);
  };
  copyFileSync(packagePath('resources/sample/images/right-triangle.png'), join(folder, 'a.png'));
  const file = write('bare.jsonl', [
    { id: 'sure', text: 'Find x.', image: 'a.png' },
    { id: 'unread', text: `Find x. It is so ${UNREAD}.`, image: 'a.png' },
  ]);
  const [sure, unread] = geoform('parse', file, '--from', 'both').lines;
  const ofFence = expect.stringContaining('fence');
  const drafts = [
    sure,
    unread,
    { ...sure, doubts: ['A smudge.'], doubted_literals: undefined },
    { ...sure, doubts: 7 },
  ];
  expect(geoform('solve', write('drafts.jsonl', drafts)).lines).toMatchObject([
    { value: 13, doubts: expect.not.arrayContaining([ofFence]) },
    { value: 13, doubts: expect.arrayContaining([ofFence]) },
    { value: 13, doubts: ['A smudge.'] },
    { status: 'invalid', message: expect.stringContaining('"doubts"') },
  ]);

  const run = (...args: string[]) => geoform(...args, '-w', join(folder, 'workspace'));
  run('import', file, '--name', 'own');
  run('detect', 'own');
  expect(run('proof', 'own', 'unread').stdout).toMatch(/In doubt.*fence/);
  run('import', write('parsed.jsonl', [unread]), '--name', 'parsed');
  expect(run('proof', 'parsed', 'unread').stdout).toMatch(/In doubt.*fence/);
  expect(run('solve', '--dataset', 'own').stdout).toMatch(/Answers in doubt\W+[12]\b/);
}, 120_000);
