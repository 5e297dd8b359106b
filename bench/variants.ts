import { join } from 'node:path';
import { leastBy } from '../src/core/common/lists.ts';
import { drawSample, randomStream } from '../src/core/common/random.ts';
import { goldValue, judgeValue } from '../src/core/grading/value.ts';
import { choiceIndex } from '../src/core/problem/fields.ts';
import { VARIANT_CHANGES } from '../src/core/problem/variant.ts';
import type { MadeVariant, Original } from '../src/core/variants/variant.ts';
import { makeVariants } from '../src/core/variants/vary.ts';
import { pngOf } from '../src/engine/images/diagram.ts';
import { readDiagram } from '../src/engine/vision/task.ts';
import { atMost, type Figure } from './figure.ts';
import { shareOf } from './share.ts';
import { FITTED, guessingScores } from './variants/guessing.ts';
import { checkKey } from './variants/keys.ts';
import { verifiedIn } from './variants/originals.ts';
import { endToEnd } from './vision/score.ts';

const COUNT = Number(process.env.GEOFORM_COUNT ?? 10_000);
const SEED = 28;
const EACH = 10;
/** The parsers read this share of the variants. */
const READ_SHARE = 0.05;
/** Some originals run out of variants, so the others are asked for more. */
const SURPLUS = 1.2;

type Made = MadeVariant & { family: string };

export async function benchVariants(data: string): Promise<Figure[]> {
  const [val, geoqa] = [await verifiedIn(join(data, 'geometry3k/val')), await verifiedIn(join(data, 'geoqa'))];
  return variantFigures({ "Geometry3K's val": val, GeoQA: geoqa });
}

export async function variantFigures(sets: Record<string, Original[]>): Promise<Figure[]> {
  const originals = Object.values(sets).flat();
  const count = Math.ceil((SURPLUS * COUNT) / originals.length);
  const started = process.cpuUsage();
  const all = originals.flatMap((original, at) =>
    makeVariants(original, { seed: SEED + at, count, changes: VARIANT_CHANGES }).variants.map((variant): Made => {
      pngOf(variant.picture);
      return { ...variant, family: String(at) };
    }),
  );
  const { user, system } = process.cpuUsage(started);
  const perMinute = Math.round(all.length / ((user + system) / 60e6));
  const variants = drawSample(all, COUNT, randomStream(SEED));
  return [
    ...Object.entries(sets).flatMap(([title, own]) => coverageFigures(title, own)),
    ...VARIANT_CHANGES.map((change, at) =>
      shareOf(`${at === 0 ? 'With all changes asked for:' : '…'} new ${change}`, variants, ({ changes }) =>
        changes.includes(change),
      ),
    ),
    ...keyFigures(variants),
    ...guessingFigures(variants),
    await parserFigure(variants.slice(0, Math.ceil(READ_SHARE * COUNT))),
    {
      measure: 'Variants with images, in a minute of processor time',
      ours: String(perMinute),
      target: { text: '≥ 1000', met: perMinute >= 1000 },
    },
  ];
}

function coverageFigures(title: string, originals: readonly Original[]): Figure[] {
  const made = originals.map((original, at) => ({
    old: goldValue(original.key) as number,
    ...makeVariants(original, { seed: SEED + at, count: EACH, changes: ['numbers'] }),
  }));
  const short = Map.groupBy(
    made.flatMap(({ shortfall }) => shortfall ?? []),
    ({ kind }) => kind,
  );
  const isKeyNew = made.flatMap(({ old, variants, shortfall }) =>
    shortfall ? [] : variants.map(({ key }) => !judgeValue(old, key)),
  );
  return [
    shareOf(`${title}: verified problems with ten variants of new numbers`, made, ({ shortfall }) => !shortfall, 0.9),
    { measure: '… the others', ours: [...short].map(([kind, own]) => `${own.length} ${kind}`).join(', ') },
    shareOf('… of their variants, with a new key', isKeyNew, Boolean, 0.9),
  ];
}

function keyFigures(variants: readonly Made[]): Figure[] {
  const checks = variants.map(checkKey);
  return [
    shareOf('The key, and no other choice, is what the keypoints measure', checks, (check) => check === 'right', 1),
    shareOf('… the goal could not be measured', checks, (check) => check === 'unmeasured'),
  ];
}

function guessingFigures(variants: readonly Made[]): Figure[] {
  const scores = guessingScores(
    variants.map(({ family, key: { choices, choiceValues, answer } }) => ({
      family,
      choices: choices.map((text, at) => ({ text, value: choiceValues[at] as number })),
      right: choiceIndex(answer),
    })),
  );
  const { rules = [], fitted = [] } = Object.groupBy(scores, ([name]) => (name === FITTED ? 'fitted' : 'rules'));
  const [name, score] = leastBy(rules, ([, share]) => -share) as [string, number];
  return [
    atMost(`From the choices alone: the best of ${rules.length} rules (${name})`, 100 * score, 28, '%', 1),
    ...fitted.map(([, share]) => atMost('… a fitted model, cross-validated', 100 * share, 28, '%', 1)),
  ];
}

async function parserFigure(variants: readonly Made[]): Promise<Figure> {
  const outcomes: string[] = [];
  for (const { picture, text, key } of variants)
    outcomes.push(endToEnd(await readDiagram({ bytes: pngOf(picture) }), { ...key, text }));
  return shareOf('Proved by the parsers, from image and question alone', outcomes, (each) => each === 'right', 0.9);
}
