import { decimal } from '../../common/numbers.ts';
import { withoutMarkup } from '../../grading/markup.ts';
import type { Explanation } from './diagnose.ts';
/** Why an answer is wrong. The first four blame the description. */
export const CAUSES = {
  contradictory: 'The description contradicts itself',
  malformed: 'The description has literals that do not parse',
  incomplete: 'The description is incomplete',
  'other-value': 'The description proves another value',
  misused: 'The description is sound, and the reasoner misused it',
  unchecked: 'The solver cannot judge the description',
  unaided: 'No description was given',
} as const;
export type Cause = keyof typeof CAUSES;
export const CAUSE_NAMES = Object.keys(CAUSES) as Cause[];

/** In sentences, for a person or the reflector. */
export function describeExplanation({ cause, detail, falseMeasure }: Explanation): string[] {
  return [
    ...(cause === 'unaided' ? [] : [`${CAUSES[cause]}.${detail ? ` ${detail}` : ''}`]),
    ...(falseMeasure
      ? [
          `The first false measure in the reply is “${withoutMarkup(falseMeasure.text)}”. In the figure it is ${decimal(falseMeasure.actual)}.`,
        ]
      : []),
  ];
}

/** For the heads of a table. */
export const CAUSE_HEADS: Record<Cause, string> = {
  contradictory: 'Contradictory',
  malformed: 'Malformed',
  incomplete: 'Incomplete',
  'other-value': 'Another value',
  misused: 'Sound, misused',
  unchecked: 'Not judged',
  unaided: 'None given',
};
