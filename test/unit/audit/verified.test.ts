import { expect, test } from 'vitest';
import { addLiterals } from '../../../src/core/editing/literal-edits.ts';
import { filteredProblems } from '../../../src/engine/curation/filtered.ts';
import { readInputs } from '../../../src/engine/curation/inputs.ts';
import { IMPORT_JOB, SAMPLE } from '../../../src/engine/datasets/jobs.ts';
import { requireProblemKey } from '../../../src/engine/problems/problems.ts';
import { markProblem, writePart } from '../../../src/engine/problems/revisions.ts';
import { storedStandings } from '../../../src/engine/problems/standings.ts';
import { geoform } from '../../support/cli.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';

const UNPRINTED = 'Equals(LengthOf(Line(B, C)), 13)';

test('the filter reads the diagrams, and follows edits and approvals', async () => {
  const folder = scratchFolder();
  const engine = openEngine(folder);
  const { workspace } = engine;
  await engine.jobs.start(IMPORT_JOB, SAMPLE).finished;
  const problem = requireProblemKey(workspace, 'sample', 'right-triangle');
  const source = readInputs(workspace, problem).problem.formalization;
  const write = (author: string, ...texts: string[]) => {
    const content = addLiterals(
      source,
      texts.map((text) => ({ text, origin: 'diagram' })),
    );
    writePart(workspace, { problem, part: 'working', label: 'Edit', content }, author);
  };
  const inState = (state) => filteredProblems(engine, { dataset: 'sample', split: 'val', state });
  const stored = () => storedStandings(workspace, [problem])[0];
  const standing = async () => {
    const lists = [await inState('verified'), await inState('unverified'), await inState('unproved')];
    expect(lists.flat().sort()).toEqual((await inState(undefined)).sort());
    return [lists.findIndex((keys) => keys.includes(problem)), stored().standing];
  };
  expect(stored()).toMatchObject({ standing: null, gaps: null });
  expect(await standing()).toEqual([0, 'verified']);

  write('ann', UNPRINTED);
  expect(stored()).toMatchObject({ standing: null, gaps: null });
  expect(await standing()).toEqual([1, 'proved']);
  expect(stored().gaps).toMatchObject([{ kind: 'unsupported', edits: [{ kind: 'remove' }] }]);

  markProblem(workspace, problem, { state: 'accepted', reason: '' }, 'bo');
  expect(await standing()).toEqual([0, 'approved']);
  const [evidence] = geoform('evidence', 'sample', 'right-triangle', '--json', '-w', folder).lines;
  expect(evidence).toMatchObject({ verified: true, standing: 'approved', gaps: [{ kind: 'unsupported' }] });
  expect(evidence.literals.slice(-2)).toMatchObject([
    { literal: 'Find(x)', support: 'stated', origin: 'source', span: { from: 0, to: 8 } },
    { literal: UNPRINTED, support: 'unsupported', origin: 'person' },
  ]);

  write('ann', UNPRINTED, 'Equals(x, 13)');
  expect(await standing()).toEqual([1, 'proved']);
  write('ann');
  expect(await standing()).toEqual([0, 'verified']);
}, 120_000);
