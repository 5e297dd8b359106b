import { getOrInsert } from '../../src/core/common/lists.ts';
import { drawSample, seededRandom } from '../../src/core/common/random.ts';

/** A problem as a guesser sees it. Problems of one `family` are never on both sides of a fitted model's test. */
export interface Quiz {
  family: string;
  choices: { text: string; value: number }[];
  right: number;
}

/** Scores each choice. The guess is the best one, and ties are split. */
type Rule = (value: number, values: number[], text: string, place: number) => number;

const isSame = (a: number, b: number): boolean => Math.abs(a - b) < 1e-6;
const rankOf = (value: number, values: number[]): number => values.filter((other) => other < value).length;
const divides = (divisor: number, value: number): boolean => isSame(value / divisor, Math.round(value / divisor));
const roundness = (value: number): number => [0.5, 1, 2, 5, 10, 30].findLastIndex((each) => divides(each, value));
const divisors = (value: number): number => [2, 3, 4, 5, 6, 8, 9, 10, 12].filter((each) => divides(each, value)).length;

const RELATIONS: Record<string, (value: number, other: number) => boolean> = {
  complement: (value, other) => isSame(value + other, 90),
  supplement: (value, other) => isSame(value + other, 180),
  'rest of 360': (value, other) => isSame(value + other, 360),
  half: (value, other) => isSame(2 * value, other),
  double: (value, other) => isSame(value, 2 * other),
  'other root': (value, other) => isSame(value ** 2 / other ** 2, 1.5) || isSame(other ** 2 / value ** 2, 1.5),
};

function relationsOf(value: number, values: number[]): string[] {
  return Object.entries(RELATIONS).flatMap(([name, holds]) =>
    values.some((other) => other !== value && holds(value, other)) ? name : [],
  );
}

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;
const eachOfFour = (title: string, of: Rule): [string, Rule][] =>
  [0, 1, 2, 3].map((at) => [`${title} ${at + 1}`, (...seen) => Number(of(...seen) === at)]);

const RULES: [string, Rule][] = [
  ...eachOfFour('place', (_value, _values, _text, place) => place),
  ...eachOfFour('rank', rankOf),
  ['median', (value, values) => -Math.abs(rankOf(value, values) - (values.length - 1) / 2)],
  ['nearest the mean', (value, values) => -Math.abs(value - mean(values))],
  ['roundest', roundness],
  ['least round', (value) => -roundness(value)],
  ['most divisors', divisors],
  ['shortest', (_value, _values, text) => -text.length],
  ['longest', (_value, _values, text) => text.length],
  ['most related', (value, values) => relationsOf(value, values).length],
  ['least related', (value, values) => -relationsOf(value, values).length],
  ['smallest related', (value, values) => relationsOf(value, values).length - value / 1e6],
  ['largest related', (value, values) => relationsOf(value, values).length + value / 1e6],
];

function credit(scores: number[], right: number): number {
  const best = Math.max(...scores);
  return scores[right] === best ? 1 / scores.filter((score) => score === best).length : 0;
}

/** The share of right guesses by each rule, and by a fitted model. */
export function guessingScores(quizzes: readonly Quiz[]): [string, number][] {
  const byRule = RULES.map(([name, rule]): [string, number] => {
    const credits = quizzes.map(({ choices, right }) => {
      const values = choices.map(({ value }) => value);
      const scores = choices.map(({ value, text }, place) => rule(value, values, text, place));
      return credit(scores, right);
    });
    return [name, mean(credits)];
  });
  return [...byRule, [FITTED, fittedScore(quizzes)]];
}

export const FITTED = 'fitted model';
const FIT = { folds: 5, passes: 6, rate: 0.1 };

function featuresOf({ choices }: Quiz): string[][] {
  const values = choices.map(({ value }) => value);
  const sorted = values.toSorted((a, b) => a - b);
  const gaps = sorted.slice(1).map((value, at) => value - (sorted[at] as number));
  const pattern = gaps.map((gap) => Math.round((3 * gap) / Math.max(...gaps))).join('');
  return choices.map(({ text, value }, place) => {
    const [rank, related] = [rankOf(value, values), relationsOf(value, values).join()];
    const [form, size] = [text.replace(/\d+/g, '9'), Math.round(3 * Math.log2(value))];
    const singles = { place, rank, form, size, text, round: roundness(value), divisors: divisors(value), related };
    return [
      ...Object.entries(singles).map((entry) => entry.join()),
      ...[form, related, pattern, size].map((each, at) => `rank ${rank} with ${at} ${each}`),
      `${related} at ${size}`,
      `${related} as round as ${roundness(value)}`,
      `${form} at ${size}`,
    ];
  });
}

/** A conditional logit on all that the rules see and on pairs of it, cross-validated by family. */
function fittedScore(quizzes: readonly Quiz[]): number {
  const families = [...new Set(quizzes.map(({ family }) => family))];
  const cases = quizzes.map((quiz) => ({
    features: featuresOf(quiz),
    right: quiz.right,
    fold: families.indexOf(quiz.family) % FIT.folds,
  }));
  const random = seededRandom(1);
  const credits = Array.from({ length: FIT.folds }, (_, fold) => {
    const weights = new Map<string, { weight: number; squares: number }>();
    const scoreOf = (features: string[]): number =>
      features.reduce((sum, feature) => sum + (weights.get(feature)?.weight ?? 0), 0);
    const training = cases.filter((each) => each.fold !== fold);
    for (let pass = 0; pass < FIT.passes; pass++) {
      for (const { features, right } of drawSample(training, training.length, random)) {
        const odds = features.map((own) => Math.exp(scoreOf(own)));
        features.forEach((own, at) => {
          const slope = Number(at === right) - (odds[at] as number) / (mean(odds) * odds.length);
          for (const feature of own) {
            const entry = getOrInsert(weights, feature, () => ({ weight: 0, squares: 25 }));
            entry.squares += slope ** 2;
            entry.weight += (FIT.rate * slope) / Math.sqrt(entry.squares);
          }
        });
      }
    }
    return cases
      .filter((each) => each.fold === fold)
      .map(({ features, right }) => credit(features.map(scoreOf), right));
  });
  return mean(credits.flat());
}
