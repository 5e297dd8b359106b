import type { Formalization, LiteralOrigin } from '../problem/formalization.ts';
import type { Flag } from '../problem/problem.ts';

export const ORIGINS: readonly LiteralOrigin[] = ['text', 'diagram'];

/**
 * Some files formalize only the diagrams, or only the questions. That is told from the whole file and kept as a flag,
 * so that a model which merely missed one problem's goal still loses for it.
 */
const ONLY: Record<LiteralOrigin, Flag> = {
  diagram: { kind: 'diagram-only', message: "It has no literals of the question, so only the diagram's are compared." },
  text: { kind: 'question-only', message: "It has no literals of the diagram, so only the question's are compared." },
};

/** For each formalization of a file whose literals have these origins. */
export function coverageFlags(found: ReadonlySet<LiteralOrigin>): Flag[] {
  return found.size === 1 ? [...found].map((origin) => ONLY[origin]) : [];
}

/** The parts of a problem that all of these formalizations speak of. */
export function sharedOrigins(...sides: { flags: readonly Flag[] }[]): LiteralOrigin[] {
  const only = ORIGINS.filter((origin) =>
    sides.some(({ flags }) => flags.some(({ kind }) => kind === ONLY[origin].kind)),
  );
  return ORIGINS.filter((origin) => only.every((each) => each === origin));
}

export function limitedTo(origins: readonly LiteralOrigin[], formalization: Formalization): Formalization {
  return { ...formalization, literals: formalization.literals.filter(({ origin }) => origins.includes(origin)) };
}

/** Empty if the whole problem is compared. */
export function describeOrigins(origins: readonly LiteralOrigin[]): string {
  if (origins.length === ORIGINS.length) return '';
  if (origins.length === 0) return 'One side has only the diagram and the other only the question.';
  return `Only the ${origins[0] === 'text' ? "question's" : "diagram's"} literals are compared, since one side has no others.`;
}
