import { type Judge, type Verdicts, verdictsOn } from '../../bench/vision/annotation.ts';
import { only } from '../../src/core/common/lists.ts';
import { pointsIn } from '../../src/core/language/rename.ts';
import { parseText } from '../../src/core/parsers/text/parse-text.ts';
import { type Cost, NO_COST } from '../../src/core/vision/costs.ts';
import { spanOf, type TracedFigure } from '../../src/core/vision/figure/traced.ts';
import type { Candidate } from '../../src/core/vision/meaning/assign.ts';
import * as marks from '../../src/core/vision/meaning/marks.ts';
import * as measures from '../../src/core/vision/meaning/measures.ts';
import { placesOfName } from '../../src/core/vision/meaning/names.ts';
import { lineTerm, measureTerm, type Part, partsOf } from '../../src/core/vision/meaning/parts.ts';
import { visibleFacts } from '../../src/core/vision/naming/facts.ts';
import { namingsOf } from '../../src/core/vision/naming/search.ts';
import type { Observation } from '../../src/core/vision/observe.ts';
import type { Reading } from '../../src/core/vision/reading.ts';
import type { Example } from './regression.ts';

/** Further candidates have next to no chance, and would only slow the fit. */
const MOST_CANDIDATES = 10;

type Lettering = Pick<Observation, 'texts' | 'marks' | 'em'>;

/** Where each name, measure and mark of a diagram belongs. */
export function placeExamples(traced: TracedFigure, seen: Lettering, judge: Judge): Example[] {
  const parts = partsOf(traced);
  const names = seen.texts.filter(({ kind }) => kind === 'point');
  const texts = measures.measureTexts(traced, parts, seen);
  const { perpendicular, angle, bar, parallel } = marks.placesOfMarks(traced, parts, seen.marks, seen.em);
  const ofMarks = <Target>(own: marks.PlaceableMark<Target>[], isRight: (target: Target) => boolean | undefined) =>
    sharedOut(own, (_, target) => isRight(target));
  const isMeasured = (part: Part): boolean =>
    texts.some(({ text }) => text.kind !== 'length' && judge.says(measures.literalFor(text, part)));
  return [
    ...sharedOut(
      names.map((text) => ({ name: text.text, options: placesOfName(traced, text, seen.em) })),
      ({ name }, point) => judge.bearerOf(name) === point,
    ),
    ...sharedOut(texts, ({ text }, part) => judge.says(measures.literalFor(measures.textOn(text, part), part))),
    ...ofMarks(perpendicular, (part) => judge.says(`Equals(${measureTerm(part, 'MeasureOf')}, 90)`)),
    ...ofMarks(angle, (part) => isMeasured(part) || judge.equates(measureTerm(part, 'MeasureOf'))),
    ...ofMarks(bar, (part) => judge.equates(measureTerm(part, 'LengthOf'))),
    ...ofMarks(parallel, (line) =>
      traced.lines.some((other) => judge.says(`Parallel(${lineTerm(spanOf(line))}, ${lineTerm(spanOf(other))})`)),
    ),
  ];
}

/**
 * The decisions of items that each need a target of their own. A target that is surely another item's is no rival. An item
 * without a right target is left out, since it may as well be misread, or missing from the annotation.
 */
function sharedOut<Item extends { options: Candidate<unknown>[] }>(
  items: readonly Item[],
  isRight: (item: Item, target: Item['options'][number]['target']) => boolean | undefined,
): Example[] {
  const judged = items.map((item) =>
    item.options
      .toSorted((a, b) => a.cost - b.cost)
      .slice(0, MOST_CANDIDATES)
      .map((option) => ({ ...option, isRight: isRight(item, option.target) === true })),
  );
  const taken = new Set(judged.map((ways) => only(ways.filter((way) => way.isRight))?.target));
  return judged
    .filter((ways) => ways.some((way) => way.isRight))
    .map((ways) => ways.filter((way) => way.isRight || !taken.has(way.target)));
}

/** Which point each letter of the question is. */
export function namingExamples(reading: Reading, question: string, judge: Judge): Example[] {
  const said = parseText(question);
  const wanted = [...new Set(said.flatMap((literal) => pointsIn(literal)))];
  const ways = namingsOf(reading, visibleFacts(said, [], reading), wanted, new Set()).map((naming) => ({
    ...naming,
    isRight: wanted.every((name) => reading.points[naming.placed.get(name)?.point ?? -1] === judge.bearerOf(name)),
  }));
  const kept = ways.filter(({ isRight }, index) => isRight || index < MOST_CANDIDATES);
  return kept.some(({ isRight }) => isRight) ? [kept] : [];
}

/** Whether each point, name and literal is right. */
export function riskExamples(reading: Reading, judge: Judge, kinds: readonly (keyof Verdicts)[]): Example[] {
  const verdicts = verdictsOn(reading, judge);
  const against = (risk: Cost, isRight: boolean): Example => [
    { ...risk, isRight },
    { ...NO_COST, isRight: !isRight },
  ];
  return kinds.flatMap((kind) => verdicts[kind]).flatMap(({ risk, isRight }) => (risk ? [against(risk, isRight)] : []));
}
