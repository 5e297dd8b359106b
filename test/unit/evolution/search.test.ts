import { describe, expect, test } from 'vitest';
import { CallFailed } from '../../../src/core/chat/chat.ts';
import { budgetWarnings, exhausted } from '../../../src/core/runs/evolution/budget.ts';
import { finalReport } from '../../../src/core/runs/evolution/final-report.ts';
import { chooseParent, paretoTickets } from '../../../src/core/runs/evolution/parents.ts';
import { findQuotes } from '../../../src/core/runs/evolution/quotes.ts';
import { readReflection } from '../../../src/core/runs/evolution/reflection.ts';
import { nextStep } from '../../../src/core/runs/evolution/search.ts';
import { bestOf, poolOf, SEARCH_DEFAULTS } from '../../../src/core/runs/evolution/step.ts';

const TRAINING = [...Array(100).keys()];
const VALIDATION = [...Array(10).keys()].map((key) => key + 1000);
const tooLong = () => new CallFailed('too long', { kind: 'too-long' });

/** A policy such as "policy 20 5" is right on 20 problems of any minibatch and on 5 validation problems. */
async function search(replies, more = {}) {
  const log = { rollouts: [], reflections: [] };
  const settings = {
    ...{
      ...SEARCH_DEFAULTS,
      tau: 1,
      training: TRAINING,
      validation: VALIDATION,
      initialPolicy: 'policy 10 5',
      reflectorPrompt: 'Reflect.',
    },
    async rollOut(policy, problems) {
      if (policy === 'endless') throw tooLong();
      log.rollouts.push({ policy, problems });
      const right = Number(policy.split(' ')[problems === VALIDATION ? 2 : 1]);
      const about = {
        text: 'the question',
        choices: [],
        picture: { image: 'hash' },
        description: 'the description',
        trace: 'the trace',
        prediction: 'P',
        gold: 'G',
        feedback: [],
      };
      return problems.map((problem, index) => ({
        ...about,
        problem,
        id: String(problem),
        score: Number(index < right),
      }));
    },
    async reflector(question) {
      const reply = replies[log.reflections.push(question) - 1];
      if (reply instanceof Error) throw reply;
      return {
        call: 'c',
        reasoning: '',
        adjustments: [],
        truncated: false,
        ...(typeof reply === 'string' ? { text: `Why.<policy>${reply}</policy>` } : reply),
      };
    },
    ...more,
  };
  const steps = [];
  while (steps.length <= replies.length) steps.push(await nextStep(settings, steps));
  return { ...log, steps, results: steps.slice(1).map(({ result }) => result) };
}

describe('Algorithm 1', () => {
  test.each([
    ['worse on the minibatch', 'policy 9 9', 'rejected', 1, 0],
    ['tied on the minibatch', 'policy 10 9', 'rejected', 1, 0],
    ['better there, worse on validation', 'policy 11 4', 'accepted', 2, 0],
    ['better there, tied on validation', 'policy 11 5', 'best', 2, 1],
    ['better on both', 'policy 11 6', 'best', 2, 1],
  ])('a child that is %s', async (_, child, result, poolSize, best) => {
    const { steps, results, rollouts } = await search([child]);
    expect([results, poolOf(steps).length, bestOf(steps).iteration]).toEqual([[result], poolSize, best]);
    expect(rollouts.filter(({ problems }) => problems === VALIDATION)).toHaveLength(poolSize);
  });

  test("the bar is the best score so far, not the parent's or the first", async () => {
    expect((await search(['policy 11 8', 'policy 12 7', 'policy 13 7', 'policy 14 8'])).results).toEqual([
      'best',
      'accepted',
      'accepted',
      'best',
    ]);
  });

  test('parent and child share a fresh minibatch of 32, drawn by the seed', async () => {
    const batches = async (more) =>
      (await search(['policy 1 1', 'policy 2 2'], more)).rollouts.slice(1).map(({ problems }) => problems);
    const [parent, child, next] = await batches();
    expect([new Set(parent).size, child]).toEqual([32, parent]);
    expect(next).not.toEqual(parent);
    expect((await batches())[0]).toEqual(parent);
    expect((await batches({ seed: 7 }))[0]).not.toEqual(parent);
  });

  test('a reflection gets the policy and at most 16 whole failures', async () => {
    const { parts } = (await search(['policy 1 1'])).reflections[0].messages[0];
    expect(parts.filter((part) => part.image)).toHaveLength(16);
    expect(parts.join()).toMatch(/policy 10 5.*the question.*the description.*the trace.*Predicted: P.*Right: G/s);
  });

  test('below τ the parent is the best; from τ up it is any of the pool', () => {
    const steps = ['initial', 'rejected', 'best', 'accepted'].map((result, iteration) => ({
      iteration,
      result,
      validation: result === 'rejected' ? undefined : [],
    }));
    const parent = (...draws) => chooseParent(steps, { tau: 0.8, parents: 'best' }, () => draws.shift()).iteration;
    expect([parent(0.79, 0), parent(0.8, 0), parent(0.8, 0.5), parent(0.99, 0.9)]).toEqual([2, 0, 2, 3]);
  });
});

describe('iterations that give no child', () => {
  test('no failures: nothing is reflected on', async () => {
    expect(await search(['unused'], { initialPolicy: 'policy 32 5' })).toMatchObject({
      results: ['no-failures'],
      reflections: [],
    });
  });

  test.each([
    [{ text: 'I have no advice.' }, 'no-policy'],
    [{ text: '<policy>policy 20', truncated: true }, 'no-policy'],
    [' policy  10 5\n', 'unchanged'],
    [tooLong(), 'too-large'],
    ['endless', 'too-long'],
    [new CallFailed('filtered', { kind: 'other' }), 'refused'],
  ])('%j ends as %s, and the search goes on', async (reply, result) => {
    expect((await search([reply, 'policy 11 6'])).results).toEqual([result, 'best']);
  });

  test('any other failed call is not scored', async () => {
    await expect(search([new CallFailed('HTTP 500')])).rejects.toThrow('HTTP 500');
  });
});

test.each([
  ['Put it between <policy> and </policy>, you said.\n<policy>\nBe brief.\n</policy>', 'Be brief.'],
  ['<policy>Write:\n```\nFind(x)\n```\nand stop.</policy>', 'Write:\n```\nFind(x)\n```\nand stop.'],
  ['<policy>\n```text\nBe brief.\n```\n</policy>', 'Be brief.'],
  ['<policy>```\nOne\n```\nor\n```\nTwo\n```</policy>', '```\nOne\n```\nor\n```\nTwo\n```'],
  ['Why.\n```markdown\nWrite:\n```text\nFind(x)\n```\nand stop.\n```', 'Write:\n```text\nFind(x)\n```\nand stop.'],
  ['<policy> ... </policy>', undefined],
  ['It goes between <policy> and </policy>.', undefined],
])('the policy in %j', (reply, policy) => expect(readReflection(reply).policy).toBe(policy));

test('the Pareto front leaves out the dominated, and weighs the rest by the problems they lead on', () => {
  const pool = [
    [1, 0, 0, 0],
    [1, 1, 1, 0],
    [0, 0, 0, 1],
  ].map((validation, iteration) => ({ iteration, validation }));
  expect(paretoTickets(pool).map(({ iteration }) => iteration)).toEqual([1, 1, 1, 2]);
  expect(chooseParent(pool, { tau: 1, parents: 'pareto' }, () => 0.9).iteration).toBe(2);
});

test('a child that quotes a training problem or its answer is flagged, and general advice is not', () => {
  const shown = [
    {
      id: '7',
      text: 'Find the area of the shaded part of the kite.',
      description: 'Equals(x, 17) Equals(y, 23)',
      gold: 'B (117.5)',
    },
  ];
  const quotes = (policy, parent = 'Describe it.') => findQuotes(policy, parent, shown).join(' ');
  expect(quotes('If asked to find the AREA of the shaded part of it, say so.')).toMatch(/words of problem 7/);
  expect(quotes('Kites come to 117.5.')).toMatch(/answer of problem 7/);
  expect(quotes('For example Equals(a, 17), Equals(b, 23).')).toMatch(/numbers of problem 7/);
  expect(quotes('17. Angles on a line add up to 180.\n23. Find the area.')).toBe('');
  expect(quotes('Still 117.5.', 'Say 117.5.')).toBe('');
});

test('a budget warns before the start, and stops before it could be passed', () => {
  const costs = {
    start: { calls: 100, tokens: 1000, minutes: 1 },
    iteration: { calls: 229, tokens: 2290, minutes: 2 },
  };
  expect(budgetWarnings({ calls: 786, minutes: 7 }, costs, 20)).toEqual([
    expect.stringMatching(/786 calls is too small for three proposals/),
  ]);
  const history = [costs.start, { calls: 229, tokens: 4000, minutes: 3 }];
  const stop = (budget) => exhausted(budget, history, 229);
  expect([{}, { calls: 458 }, { calls: 457 }, { tokens: 6999 }, { minutes: 4.9 }].map(stop)).toEqual([
    undefined,
    undefined,
    'calls',
    'tokens',
    'minutes',
  ]);
});

test('the final report says when a gain is within noise', () => {
  const scores = (right) => Array.from({ length: 40 }, (_, index) => Number(index < right));
  expect(finalReport({ nothing: scores(10), initial: scores(18), best: scores(20) }).gains).toMatchObject([
    { over: 'nothing', gain: 0.25, verdict: expect.stringContaining('better than no formalization') },
    { over: 'initial', p: 0.5, verdict: expect.stringContaining('within noise') },
  ]);
});

test('fractional scores are tested by their mean, not by how many rose', () => {
  const gainOf = (best) => finalReport({ initial: Array(20).fill(0.9), best }).gains[0];
  expect(gainOf([...Array(17).fill(0.92), 0, 0, 0])).toMatchObject({
    better: 17,
    verdict: expect.stringContaining('within noise'),
  });
  expect(gainOf(Array(20).fill(0.8)).verdict).toContain('is worse');
});
