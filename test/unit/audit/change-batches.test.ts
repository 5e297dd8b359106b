import { describe, expect, test, vi } from 'vitest';
import { BULK_FIX_JOB, previewBulkFix } from '../../../src/engine/curation/bulk-fix.ts';
import { lastBatch } from '../../../src/engine/curation/change-batches.ts';
import {
  acceptProposal,
  refreshProposal,
  rejectProposal,
  takeBackRejection,
} from '../../../src/engine/curation/proposals.ts';
import { takeBackAcceptance } from '../../../src/engine/curation/take-back.ts';
import { readStanding } from '../../../src/engine/problems/parts.ts';
import { undoOrRedo } from '../../../src/engine/problems/revisions.ts';
import { named, setWithTypos } from '../../support/cleaning.ts';

const ids = (rows) => rows.map(({ id }) => id);
const retyped = (text: string) => (figure) => ({
  ...figure,
  literals: figure.literals.with(0, { ...figure.literals[0], text }),
});

describe('a button applies what is listed', () => {
  test('proposals that the queue did not list are not made', async () => {
    const { clean, queue, isMended, addLiteral } = await setWithTypos(['a', 'b']);
    await clean();
    addLiteral('b', 'bob');
    expect(ids(queue())).toEqual(['a']);
    expect(await clean({ listed: queue() })).toMatchObject({ applied: 1, left: [] });
    expect(['a', 'b'].map(isMended)).toEqual([true, false]);
  });

  test('a listed proposal that was changed, rejected or reviewed meanwhile is left, and named', async () => {
    const { workspace, clean, queue, key, isMended, edit, approve } = await setWithTypos(['a', 'b', 'c', 'd']);
    await clean();
    const listed = queue();
    edit('b', 'bob', retyped('Equals(x+1, 4'));
    rejectProposal(workspace, key('c'), 'bob');
    approve('d', 'bob');
    const { applied, left } = await clean({ listed });
    expect([applied, ids(left), ids(listed).filter(isMended)]).toEqual([1, ['b', 'c', 'd'], ['a']]);
    for (const { key, code } of listed.slice(1))
      expect(() => acceptProposal(workspace, key, 'ann', code)).toThrow(/left as it is.*after its proposal was listed/);
  });

  test("a proposal that would undo a person's edit is marked in the queue, and named by a batch", async () => {
    const { clean, queue, edit } = await setWithTypos(['a', 'b']);
    edit('b', 'bob', retyped('Equals(x+1, 4'));
    await clean();
    expect(queue().map(({ overrulesPerson }) => overrulesPerson)).toEqual([false, true]);
    expect(await clean({ apply: 'likely' })).toMatchObject({ applied: 1, left: [{ id: 'b' }] });
  });

  test('mechanical fixes are those of the preview', async () => {
    const sound = { id: 'c', literals: ['Equals(x+2, 5)', 'Find(x)'] };
    const { context, jobs, dataset, edit, isMended } = await setWithTypos(['a', 'b', sound]);
    const scope = { dataset, fixes: ['syntax' as const] };
    const { listed } = await previewBulkFix(context, scope);
    for (const id of ['b', 'c']) edit(id, 'bob', retyped('Equals(x+1, 4'));
    const report = await jobs.start(BULK_FIX_JOB, { ...scope, listed, author: 'ann' }).finished;
    expect(report).toMatchObject({ problems: 1, left: [{ id: 'b' }] });
    expect(['a', 'b', 'c'].map(isMended)).toEqual([true, false, false]);
  });
});

describe('undoing a batch', () => {
  test('leaves what others have edited, approved or made again, says why, and lists the rest again', async () => {
    const set = await setWithTypos(['a', 'edited', 'approved', 'remade', 'undone']);
    const { workspace, key } = set;
    const before = set.content('remade');
    await set.clean({ apply: 'likely' });
    set.addLiteral('edited', 'bob');
    set.approve('approved', 'cat');
    set.edit('remade', 'bob', () => before);
    await refreshProposal(set.context, key('remade'));
    acceptProposal(workspace, key('remade'), 'bob');
    set.addLiteral('undone', 'bob');
    undoOrRedo(workspace, key('undone'), ['working'], 'undo', 'bob');

    const { undone, kept } = await set.undo();
    expect(named(kept)).toEqual([
      'edited: It was changed since, last by bob.',
      'approved: cat has marked it accepted since.',
      'remade: bob has made the same change since.',
    ]);
    expect([undone, ids(kept).every(set.isMended), ids(set.queue())]).toEqual([2, true, ['a', 'undone']]);
    expect(readStanding(workspace, key('approved')).state).toBe('accepted');
  });

  test('lists a proposal again though its problem was looked at after the batch, or still is', async () => {
    const { context, key, clean, undo, queue } = await setWithTypos(['a', 'b']);
    await clean({ apply: 'likely' });
    await refreshProposal(context, key('a'));
    await Promise.all([refreshProposal(context, key('b')), undo()]);
    expect(ids(queue())).toEqual(['a', 'b']);
  });

  test('gives back an approval that the batch made lapse', async () => {
    const { workspace, jobs, dataset, key, approve, undo } = await setWithTypos(['a']);
    approve('a', 'cat');
    await jobs.start(BULK_FIX_JOB, { dataset, fixes: ['syntax'], author: 'ann' }).finished;
    expect(await undo()).toMatchObject({ undone: 1 });
    expect(readStanding(workspace, key('a')).state).toBe('accepted');
  });

  test("takes back one's own, and only the one that was shown", async () => {
    const { workspace, dataset, clean, queue, undo, isMended } = await setWithTypos(['a', 'b', 'c']);
    await clean();
    const [a, b, c] = queue();
    await clean({ listed: [a] });
    const shown = lastBatch(workspace, dataset, 'ann').job;
    await clean({ listed: [b] });
    await clean({ listed: [c], author: 'bob' });
    await expect(undo('cat')).rejects.toThrow(/Only your own batches.*"bob"/);
    await expect(undo('ann', shown)).rejects.toThrow(/another one by now/);
    await undo();
    expect(['a', 'b', 'c'].map(isMended)).toEqual([true, false, true]);
  });

  test('takes back a run that was cut short together with the run that finished it', async () => {
    const all = Array.from({ length: 230 }, (_, index) => `p${index}`);
    const { engine, jobs, dataset, undo, isMended, edit } = await setWithTypos(all);
    const fix = () => jobs.start(BULK_FIX_JOB, { dataset, fixes: ['syntax'], author: 'ann' }).finished;
    const run = engine.batchPool.run.bind(engine.batchPool);
    const spy = vi.spyOn(engine.batchPool, 'run').mockImplementation((...args) => {
      if (isMended('p0')) void jobs.stopAll('interrupted');
      return run(...args);
    });
    await expect(fix()).rejects.toThrow(/interrupted/);
    spy.mockRestore();
    const first = all.filter(isMended).length;
    expect(first).toBeGreaterThan(0);
    expect(await fix()).toMatchObject({ applied: 230 - first, undoable: 230 });

    edit('p0', 'ann', retyped('Equals(x+1, 4'));
    expect(await fix()).toMatchObject({ applied: 1, undoable: 1 });
    await undo();
    expect(await undo()).toMatchObject({ undone: 229, kept: [{ id: 'p0' }] });
    expect(all.filter(isMended)).toEqual([]);
  });
});

describe('taking a decision back', () => {
  test('undoes the acceptance alone, whoever has edited since', async () => {
    const { workspace, clean, key, addLiteral, literals } = await setWithTypos(['ann', 'bob']);
    await clean();
    for (const person of ['ann', 'bob']) {
      const revision = acceptProposal(workspace, key(person), 'ann');
      addLiteral(person, person);
      takeBackAcceptance(workspace, key(person), revision, 'ann');
      expect(literals(person).sort()).toEqual(['Equals(x+2, 5', 'Equals(y, 1)', 'Find(x)']);
    }
  });

  test("says why it cannot, and never touches another person's", async () => {
    const { workspace, clean, key, edit, approve, queue, isMended } = await setWithTypos(['a', 'b', 'c', 'd']);
    await clean();
    const [a, b, c] = ['a', 'b', 'c'].map((id) => acceptProposal(workspace, key(id), 'ann'));
    rejectProposal(workspace, key('d'), 'ann');
    edit('b', 'bob', retyped('Equals(x+1, 4)'));
    approve('c', 'cat');
    expect(() => takeBackAcceptance(workspace, key('a'), a, 'bob')).toThrow(/not among the changes that "bob"/);
    expect(() => takeBackAcceptance(workspace, key('b'), b, 'ann')).toThrow(/changed the same thing since/);
    expect(() => takeBackAcceptance(workspace, key('c'), c, 'ann')).toThrow(/cat has marked it accepted/);
    expect(() => takeBackRejection(workspace, key('d'), 'bob')).toThrow(/"bob" has rejected no proposal/);
    expect([['a', 'b', 'c'].every(isMended), queue()]).toEqual([true, []]);

    takeBackAcceptance(workspace, key('a'), a, 'ann');
    takeBackRejection(workspace, key('d'), 'ann');
    expect(ids(queue())).toEqual(['a', 'd']);
  });
});
