import { readdirSync, readFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { fitWeights } from '../../../scripts/fit-weights/regression.ts';
import { rateMarks, rateText } from '../../../src/core/vision/confidence.ts';
import { cheapest, NO_COST, total, weigh } from '../../../src/core/vision/costs.ts';
import WEIGHTS from '../../../src/core/vision/weights.json' with { type: 'json' };

const SHIPPED = structuredClone(WEIGHTS);
afterEach(() => void Object.assign(WEIGHTS, structuredClone(SHIPPED)));

/** Of `count` texts that the reader is this sure of, the given share is right. */
function texts(confidence, count, shareRight) {
  const { risk } = rateText({ confidence });
  return Array.from({ length: count }, (_, index) => [
    { ...risk, isRight: index < shareRight * count },
    { ...NO_COST, isRight: index >= shareRight * count },
  ]);
}

test('a cost is the sum of its features times their weights', () => {
  const { gap, isOnArc } = WEIGHTS.tick;
  const [near, far] = [0.5, 2].map((away) => weigh('tick', { gap: away, isOnArc: true, isBeyondEnds: false }));
  expect(total(near, far).cost).toBeCloseTo(2.5 * gap.fitted + 2 * isOnArc.fitted);
  expect(cheapest([far, near]).cost).toBe(near.cost);
});

test('fitted confidences are the shares that are right, and other weights stay', () => {
  fitWeights([...texts(0.99, 2000, 0.9), ...texts(0.5, 2000, 0.3)]);
  expect(rateText({ confidence: 0.99 }).confidence).toBeCloseTo(0.9, 1);
  expect(rateText({ confidence: 0.5 }).confidence).toBeCloseTo(0.3, 1);
  expect(WEIGHTS.tick).toEqual(SHIPPED.tick);
});

test('a feature that marks the right place loses its cost, but not on the word of one example', () => {
  const example = [true, false].map((isOnArc) => ({ ...weigh('tick', { isOnArc }), isRight: isOnArc }));
  fitWeights([example]);
  expect(WEIGHTS.tick.isOnArc.fitted).toBeGreaterThan(0);
  fitWeights(Array(100).fill(example));
  expect(WEIGHTS.tick.isOnArc.fitted).toBeLessThan(-2);
});

test('a mark on a part that the parser did not choose has no confidence', () => {
  const mark = { symbol: { family: 'perpendicular', confidence: 1, variants: [] }, count: 0, cost: 1 };
  expect(rateMarks([{ ...mark, share: 0 }]).confidence).toBe(0);
  expect(rateMarks([{ ...mark, share: 1 }]).confidence).toBeGreaterThan(0.9);
});

test('every weight belongs to a feature that the parser computes', () => {
  const folder = new URL('../../../src/core/vision/', import.meta.url);
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const words = new Set(files.flatMap((name) => readFileSync(new URL(name, folder), 'utf8').match(/\w+/g)));
  const names = Object.entries(WEIGHTS).flatMap(([group, features]) => [group, ...Object.keys(features)]);
  expect(names.filter((name) => !words.has(name))).toEqual([]);
});
