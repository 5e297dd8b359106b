import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/core/common/errors.ts';
import { randomStream } from '../../../src/core/common/random.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { SHARED_PARTS } from '../../../src/core/problem/parts.ts';
import { BULK_FIX_JOB } from '../../../src/engine/curation/bulk-fix.ts';
import { UNDO_BATCH_JOB } from '../../../src/engine/curation/change-batches.ts';
import { CLEAN_JOB } from '../../../src/engine/curation/cleaning.ts';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { listDatasets } from '../../../src/engine/datasets/overview.ts';
import { rename } from '../../../src/engine/housekeeping/rename.ts';
import { conflictKeys } from '../../../src/engine/problems/conflicts.ts';
import { machineMadeLines } from '../../../src/engine/problems/credits.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { problemKeys, readProblem, sourceFields } from '../../../src/engine/problems/problems.ts';
import { editFields, undoOrRedo, writePart } from '../../../src/engine/problems/revisions.ts';
import { changesPage } from '../../../src/engine/review/changes/export-changes.ts';
import { MERGE_JOB } from '../../../src/engine/review/changes/import-changes.ts';
import { settleAll } from '../../support/annotators.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';

// Three workspaces with two people each work at random on a table without ids, whose source keeps changing.
// Every edit is signed with a number that says who made it and on which problem.

const SHAPES = ['square', 'rhombus', 'kite', 'hexagon', 'trapezoid'];
const STEPS = 150;
const FIRST_SIGNATURE = 1000;

/** Each version has its rows in another order, lacks another row, and corrects the keys. */
function sourceVersion(version) {
  const rows = SHAPES.map((shape, row) => `Find the area of the ${shape}.,${10 * row + version}`);
  const kept = version === 0 ? rows : rows.toSpliced(version === 1 ? 0 : 4, 1);
  const path = join(scratchFolder(), 'bank.csv');
  writeFileSync(path, ['question,answer', ...(version % 2 ? kept.toReversed() : kept)].join('\n'));
  return path;
}

async function site(name, source) {
  const engine = openEngine();
  const { workspace } = engine;
  const run = (kind, config) => engine.jobs.start(kind, config).finished;
  await run(IMPORT_JOB, { path: source, name: 'bank' });
  const dataset = () => listDatasets(workspace)[0].name;
  const keys = problemKeys(workspace, listDatasets(workspace)[0]);
  return {
    ...{ engine, workspace, run, dataset, keys },
    people: [`${name}1`, `${name}2`],
    version: 0,
    /** The signatures on each problem. */
    signatures: () =>
      keys.map((key) => {
        const { text, value } = readProblem(workspace, key);
        const all = [text, value, ...literalTexts(readPart(workspace, key, 'working'))].join(' ');
        return (all.match(/\d{4}/g) ?? []).map(Number);
      }),
    send() {
      const path = join(scratchFolder(), 'changes.jsonl');
      writeFileSync(path, changesPage(workspace, dataset()).text);
      return path;
    },
    receive: (path) => run(MERGE_JOB, { path }),
  };
}

test.each([1, 2, 3, 4])(
  'workspaces converge, work stays on its problem, and no undo removes what another person did (seed %i)',
  async (seed) => {
    const random = randomStream(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const sources = [0, 1, 2].map(sourceVersion);
    const sites = await Promise.all(['a', 'b', 'c'].map((name) => site(name, sources[0])));
    const signed = new Map();
    const files = [];
    const done = { undo: 0, batch: 0, merge: 0, update: 0 };
    const update = async (at) => {
      await at.run(IMPORT_JOB, { path: sources[++at.version], name: at.dataset(), update: true });
      done.update++;
    };

    for (let step = 0; step < STEPS; step++) {
      const at = pick(sites);
      const { workspace, keys } = at;
      const [person, row] = [pick(at.people), pick([0, 2, 2, 3, 3])];
      const problem = keys[row];
      const signature = FIRST_SIGNATURE + step;
      const sign = () => signed.set(signature, { person, row }) && signature;
      const type = (text) => {
        const figure = readPart(workspace, problem, 'working');
        const others = figure.literals.filter((each) => !each.text.startsWith(text.split(',')[0]));
        const content = { ...figure, literals: [...others, { text, origin: 'text' }] };
        writePart(workspace, { problem, part: 'working', label: 'Edit', content }, person);
      };
      const takingBack = (act) => async () => {
        const before = at.signatures().flat();
        try {
          await act();
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
        const gone = before.filter((each) => !at.signatures().flat().includes(each));
        expect(
          gone.filter((each) => signed.get(each).person !== person),
          `step ${step}`,
        ).toEqual([]);
        done.undo += gone.length;
      };
      const undo = takingBack(() => undoOrRedo(workspace, problem, SHARED_PARTS, 'undo', person));
      const batch = async (kind, config) => {
        await at.run(kind, { dataset: at.dataset(), author: person, ...config });
        done.batch += keys.filter((key) => machineMadeLines(workspace, key).size > 0).length;
      };
      const exchange = async () => {
        files.push(pick(sites.filter((other) => other !== at)).send());
        const { skipped, merged } = await at.receive(pick(files.slice(-3)));
        for (const { message } of skipped) expect(message).toMatch(/another source/);
        done.merge += merged;
      };
      const settle = () => settleAll(workspace, at.dataset(), pick(['ours', 'theirs']), person);
      await pick([
        () => type(`Equals(LengthOf(Line(A, ${pick([...'BCD'])})), ${sign()})`),
        () => type(`Equals(MeasureOf(Angle(${pick([...'PQ'])})), ${sign()})`),
        // The bracket that is missing gives cleaning something to mend.
        () => type(`Equals(${pick([...'xyz'])}, ${sign()}`),
        () => editFields(workspace, problem, { text: `Reworded as ${sign()}.` }, person),
        () => editFields(workspace, problem, row === 2 ? { value: sign() } : { text: `Now ${sign()}.` }, person),
        undo,
        undo,
        undo,
        takingBack(() => at.run(UNDO_BATCH_JOB, { dataset: at.dataset(), author: person })),
        () => batch(BULK_FIX_JOB, { fixes: ['syntax'] }),
        () => random() < 0.3 && batch(CLEAN_JOB, { apply: 'likely' }),
        exchange,
        exchange,
        exchange,
        settle,
        () => exchange().then(settle).then(undo),
        () => at.version < (3 * step) / STEPS - 0.5 && at.version < 2 && update(at),
        () => rename({ workspace, pool: at.engine.batchPool }, { dataset: at.dataset(), to: `bank ${step}` }),
      ])();
      // Nobody edits these rows' keys, so they are always the source's.
      for (const key of [0, 1, 3].map((each) => keys[each]))
        expect(readProblem(workspace, key).value, `step ${step}`).toBe(sourceFields(workspace, key).value);
      for (const [row, signatures] of at.signatures().entries())
        expect(
          signatures.filter((each) => signed.get(each).row !== row),
          `step ${step}`,
        ).toEqual([]);
    }

    for (const at of sites) while (at.version < 2) await update(at);
    const [first, ...others] = sites;
    for (const other of others) expect((await first.receive(other.send())).skipped).toEqual([]);
    settleAll(first.workspace, first.dataset(), pick(['ours', 'theirs']), 'a1');
    const stateOf = ({ workspace, keys, dataset }) => ({
      parts: keys.map((key) => SHARED_PARTS.map((part) => readPart(workspace, key, part))),
      conflicts: conflictKeys(workspace, dataset()),
      datasets: listDatasets(workspace).length,
      problems: problemKeys(workspace, listDatasets(workspace)[0]).length,
    });
    for (const other of others) {
      await other.receive(first.send());
      expect(stateOf(other)).toEqual({ ...stateOf(first), conflicts: [], datasets: 1, problems: SHAPES.length });
      expect(await first.receive(other.send())).toMatchObject({ merged: 0, conflicts: 0, skipped: [] });
    }
    expect([0, 1, 3].map((row) => readProblem(first.workspace, first.keys[row]).value)).toEqual([2, 12, 32]);
    for (const [action, times] of Object.entries(done)) expect(times, action).toBeGreaterThan(0);
  },
);
