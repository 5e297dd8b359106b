import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { propose } from '../../../src/core/cleaning/proposal.ts';
import { applyEdits, describeEdit } from '../../../src/core/editing/edits.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';
import { figureOf } from '../../support/figures.ts';
import { AB, AC, type Changes, FOOT, GOAL, POINTS, RIGHT_ANGLE, readingWith, triangle } from './cases.ts';

const LONG_AC = AC.replace('5', '9');
const READ = [RIGHT_ANGLE, AC, FOOT];

function proposalFor(changes: Changes, others = []) {
  const { key, ...problem } = triangle(changes);
  const proposal = propose({ ...problem, others }, key);
  return (
    proposal && {
      ...proposal,
      said: proposal.edits.map(describeEdit),
      after: applyEdits(problem.formalization, proposal.edits),
    }
  );
}

/** Another annotation, in names of its own. With `by` 0 it has the labels' very keypoints. */
function other(name: string, literals: string[], by: number) {
  const own = { A: 'W', B: 'X', C: 'Y', D: 'Z' };
  const points = Object.fromEntries(Object.entries(POINTS).map(([point, [x, y]]) => [own[point], [x + by, y]]));
  return {
    name,
    content: figureOf(
      literals.map((text) => text.replace(/\b[A-D]\b/g, (point) => own[point])),
      points as never,
      ['WX', 'XY', 'WY', 'YZ'],
    ),
  };
}

describe('a proposal', () => {
  test('has as many edits as the problem needs', () => {
    const wrong = 'Perpendicular(Line(A, B), Line(B, C))';
    const marked = 'Perpendicular(Line(A, C), Line(A, D))';
    const { grade, after } = proposalFor({
      diagram: [wrong, LONG_AC, FOOT],
      question: [GOAL],
      reading: readingWith(READ, ['5'], 0.99),
    });
    expect([grade, literalTexts(after).sort()]).toEqual(['sure', [marked, AC, FOOT, AB, GOAL].sort()]);
  });

  test('has no doubtful edit that the proof does without', () => {
    const reading = readingWith([...READ, 'Equals(LengthOf(Line(A, D)), 4)'], ['5', '4'], 0.6);
    expect(proposalFor({ diagram: [RIGHT_ANGLE, FOOT], reading })).toMatchObject({
      grade: 'likely',
      said: [`Add ${AC}`],
    });
  });

  test("renames a misnamed point, and leaves the question's literals as they are", () => {
    const { key, formalization, ...problem } = triangle({
      reading: readingWith(READ, ['5'], 0.99, { A: 'A', B: 'B', C: 'C' }),
    });
    const misnamed = applyEdits(formalization, [
      {
        kind: 'rename',
        rename: {
          names: [
            ['C', 'E'],
            ['D', 'C'],
          ],
          kept: ['C'],
        },
      },
    ]);
    const { edits } = propose({ ...problem, formalization: misnamed }, key);
    const after = applyEdits(misnamed, edits);
    expect(edits).toHaveLength(1);
    expect(after.points.find(({ name }) => name === 'C')).toMatchObject({ x: 20, y: 20 });
    expect(literalTexts(after)).toEqual(expect.arrayContaining([AC, AB, GOAL]));
  });

  test('mends a label that the proof does not use', () => {
    const [wrong, right] = ['3', '4'].map((value) => `Equals(LengthOf(Line(A, D)), ${value})`);
    const changes = { diagram: [...READ, wrong], reading: readingWith([...READ, right], ['5', '4'], 0.99) };
    expect(proposalFor(changes)).toMatchObject({ grade: 'likely', said: [`Replace ${wrong} with ${right}`] });
    expect(proposalFor(changes, [other('imp', [...READ, right], 2)]).grade).toBe('sure');
    expect(proposalFor(changes, [other('imp', [...READ, wrong], 2)])).toBeUndefined();
  });

  test('counts readings that were copied from the labels as the labels', () => {
    const [wrong, right] = ['3', '4'].map((value) => `Equals(LengthOf(Line(A, D)), ${value})`);
    const copies = ['one', 'two'].map((name) => other(name, [...READ, wrong], 0));
    expect(
      proposalFor({ diagram: [...READ, wrong], reading: readingWith([...READ, right], ['5', '4'], 0.99) }, copies).said,
    ).toEqual([`Replace ${wrong} with ${right}`]);
  });

  test('is withheld by a key that it misses, and never bent to reach one', () => {
    // The other annotation would lead to 15. The parser and a third reading outweigh it.
    const others = [other('one', [RIGHT_ANGLE, LONG_AC, FOOT], 2), other('two', READ, -2)];
    const changes = { diagram: [RIGHT_ANGLE, FOOT], reading: readingWith(READ, ['5'], 0.9) };
    expect(proposalFor(changes, others).said).toEqual([`Add ${AC}`]);
    expect(proposalFor({ ...changes, answer: 'C' }, others)).toBeUndefined();
  });
});

test('the command line proposes, rejects, applies a batch, marks it in a release, adopts and undoes', () => {
  const folder = scratchFolder();
  const run = (...args: string[]) => {
    const result = geoform(...args, '-w', join(folder, 'workspace'), '--json');
    expect(result.status, result.stderr).toBe(0);
    return result.lines;
  };
  run('import', '--sample');
  const proposed = run('clean', 'sample');
  expect(proposed.map(({ id }) => id).sort()).toEqual([
    'angle-sum',
    'exterior-angle',
    'parallelogram',
    'rectangle-diagonal',
  ]);
  expect(proposed.find(({ id }) => id === 'angle-sum').edits).toMatchObject([
    { kind: 'replace', remove: { origin: 'diagram' }, add: { text: expect.stringContaining('48') } },
  ]);
  run('clean', 'sample', '--reject', 'exterior-angle');
  run('review', 'mark', 'sample', 'parallelogram', 'accepted');
  run('edit', 'sample', 'right-triangle', '--area', '120,200');
  expect(run('clean', 'sample', '--apply', 'likely')).toMatchObject([{ applied: 2 }]);
  expect(run('history', 'sample', 'angle-sum')).toMatchObject([{ author: 'cleaning' }]);

  const out = join(folder, 'release');
  run('release', 'sample', '--format', 'jsonl', '--out', out);
  expect(readFileSync(join(out, 'changes.csv'), 'utf8')).toMatch(/^angle-sum,.*48.*,machine\r?$/m);
  expect(readFileSync(join(out, 'README.md'), 'utf8')).toMatch(
    /2 problems had labels changed by a machine.* approved 2 of them/,
  );

  expect(run('adopt', 'sample', '--forms', 'source', '--id', 'angle-sum')).toEqual([{ problems: 1 }]);
  expect(run('clean', 'sample', '--undo')).toEqual([{ undone: 1, kept: [] }]);
  expect(run('clean', 'sample', '--undo')).toEqual([{ undone: 2, kept: [] }]);
  expect(
    run('clean', 'sample')
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['angle-sum', 'rectangle-diagonal', 'right-triangle']);
});
