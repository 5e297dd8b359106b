import { PREDICATE_NAMES, PREDICATES, signatureOf } from '../language/predicates.ts';

export const PROMPT_NAMES = [
  'formalize',
  'repair',
  'reason-choice',
  'reason-completion',
  'reflect',
  'initial-policy',
] as const;
export type PromptName = (typeof PROMPT_NAMES)[number];

/** They parse, for the sake of existing data, but a model should not write them. */
const NOT_FOR_MODELS = /^(?:Shape|Shaded|Green|Blue|Red|UseTheorem|Prove|Neg)$/;

export function fillPrompt(template: string): string {
  const reference = PREDICATE_NAMES.filter((name) => !NOT_FOR_MODELS.test(name)).map(
    (name) => `${signatureOf(name)}: ${PREDICATES[name].meaning}`,
  );
  return template.trim().replaceAll('{{predicates}}', () => reference.join('\n'));
}
