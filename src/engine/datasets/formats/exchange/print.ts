import { isDeepStrictEqual } from 'node:util';
import { numericValue } from '../../../../core/grading/written-number.ts';
import { type Formalization, literalTexts } from '../../../../core/problem/formalization.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import { centresOf, guessOrigin, printArcs, printPoints, printRadii, textsOf } from '../figure-fields.ts';
import type { JsonObject } from '../json.ts';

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
