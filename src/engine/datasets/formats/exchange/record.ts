import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { InputError } from '../../../../core/common/errors.ts';
import { digitsOf, numericValue } from '../../../../core/grading/written-number.ts';
import type { Formalization, Keypoint, Literal } from '../../../../core/problem/formalization.ts';
import { literalTexts } from '../../../../core/problem/formalization.ts';
import { DEFAULT_SPLIT, type Problem } from '../../../../core/problem/problem.ts';
import * as field from '../fields.ts';
import {
  centresOf,
  circlesFrom,
  furtherFields,
  guessOrigin,
  type PointPair,
  printArcs,
  printPoints,
  printRadii,
  splitSegment,
  textsOf,
} from '../figure-fields.ts';
import { type JsonObject, parseRecord } from '../json.ts';
import { printVariant, readVariant, variantFields } from '../variant-fields.ts';

const joinedOrPair = z.union([z.string(), z.tuple([field.requiredName, field.requiredName])], 'expected ["A", "B"]');

const recordSchema = z.object({
  id: field.requiredName,
  split: field.name,
  text: field.question,
  image: field.text,
  choices: field.list(field.text),
  answer: field.letter,
  value: field.quantity,
  points: field.keypoints,
  lines: field.list(joinedOrPair),
  circles: field.names,
  literals: field.texts,
  ...furtherFields,
  text_literals: z.array(z.string()).optional().catch(undefined),
  choice_values: field.list(field.number).catch([]),
  shapes: field.names.catch([]),
  goals: field.names.catch([]),
  level: field.number.catch(null),
  program: field.text.catch(''),
  ...variantFields,
});

export const EXCHANGE_KEYS = Object.keys(recordSchema.shape);

export interface ExchangeRecord {
  problem: Problem;
  formalization: Formalization;
  /** As written: relative to the file. */
  image: string | null;
}

export function readExchangeRecord(written: JsonObject): ExchangeRecord {
  const json = withAnswerAsValue(written);
  if (json.id === undefined)
    throw new InputError(`"id": it is required. The record has the keys ${Object.keys(json).join(', ') || 'none'}.`);
  const record = field.readFields(recordSchema, json);
  const { id, text, choices, answer, value, shapes, goals, points, arcs } = record;
  const choiceValues =
    record.choice_values.length === choices.length ? record.choice_values : choices.map(numericValue);
  return {
    problem: {
      id,
      split: record.split || DEFAULT_SPLIT,
      text,
      choices,
      choiceValues,
      answer,
      value,
      shapes,
      goals,
      ...digitsOf(json.value),
      ...(record.level !== null && { level: record.level }),
      ...(record.program !== '' && { program: record.program }),
      ...readVariant(record),
    },
    formalization: {
      points,
      lines: record.lines.filter((line) => line !== '').map((line) => segmentOf(line, points)),
      circles: circlesFrom(record.circles, record.radii),
      arcs,
      literals: literalsOf(record.literals, record.text_literals),
      offset: [0, 0],
    },
    image: record.image.trim() || null,
  };
}

/** Without choices, `answer` may be the number itself. */
function withAnswerAsValue(json: JsonObject): JsonObject {
  const { answer, value, choices } = json;
  const isNumber = typeof answer === 'number' || (typeof answer === 'string' && numericValue(answer) !== null);
  const hasChoices = Array.isArray(choices) && choices.length > 0;
  return isNumber && !hasChoices && (value ?? null) === null ? { ...json, answer: null, value: answer } : json;
}

/** The id of a record that may be broken in other ways. */
export function idOf(text: string): string | null {
  try {
    return field.requiredName.safeParse(parseRecord(text).id).data ?? null;
  } catch {
    return /^\{\s*"id"\s*:\s*"([^"\\]{1,200})"/.exec(text)?.[1] ?? null;
  }
}

function segmentOf(line: string | PointPair, points: Keypoint[]): PointPair {
  const segment = typeof line === 'string' ? splitSegment(line.trim(), points) : line;
  if (segment) return segment;
  throw new InputError(`"lines": expected ["A", "B"] (found ${JSON.stringify(line).slice(0, 60)}).`);
}

/** A literal that both the text and the diagram state is listed twice, and is the text's the second time. */
function literalsOf(texts: string[], fromText: string[] | undefined): Literal[] {
  if (!fromText) return texts.map(guessOrigin);
  const unclaimed = Map.groupBy(fromText, (text) => text);
  return texts
    .toReversed()
    .map((text): Literal => ({ text, origin: unclaimed.get(text)?.pop() === undefined ? 'diagram' : 'text' }))
    .reverse();
}

/** A further key is undefined, and so not written, where a reader would arrive at the same without it. */
export function exchangeRecord(problem: Problem, formalization: Formalization, image?: string): JsonObject {
  const { id, split, text, choices, choiceValues, answer, value, shapes, goals } = problem;
  return {
    id,
    split,
    text,
    image,
    choices,
    answer: answer ?? undefined,
    value: problem.valueText ?? value ?? undefined,
    choice_values: isDeepStrictEqual(choiceValues, choices.map(numericValue)) ? undefined : choiceValues,
    shapes: shapes.length > 0 ? shapes : undefined,
    goals: goals.length > 0 ? goals : undefined,
    level: problem.level,
    program: problem.program,
    ...printVariant(problem),
    ...formalizationFields(formalization),
  };
}

export function formalizationFields(formalization: Formalization): JsonObject {
  const { points, lines, circles, arcs, literals } = formalization;
  const originsAreEvident = literals.every(({ text, origin }) => guessOrigin(text).origin === origin);
  return {
    points: printPoints(points),
    lines,
    circles: centresOf(circles),
    radii: printRadii(circles),
    arcs: printArcs(arcs),
    literals: literalTexts(formalization),
    text_literals: originsAreEvident ? undefined : textsOf('text', literals),
  };
}
