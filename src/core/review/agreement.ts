import { type Formalization, WORKING } from '../model/formalization.ts';
import { describePart, isBlind } from './parts.ts';

export interface Annotation {
  name: string;
  content: Formalization;
}

/** Every pair among the working formalization and the blind ones. One without literals is no annotation yet. */
export function annotationPairs(formalizations: Annotation[]): [Annotation, Annotation][] {
  const annotations = formalizations.filter(
    ({ name, content }) => (name === WORKING || isBlind(name)) && content.literals.length > 0,
  );
  return annotations.flatMap((first, index) =>
    annotations.slice(index + 1).map((second): [Annotation, Annotation] => [first, second]),
  );
}

/** A blind annotator places points on the image and never sees the source's frame, so the offset stays. */
export function pickedOver(working: Formalization, picked: Formalization): Formalization {
  return { ...picked, offset: working.offset };
}

export function pickLabel(name: string): string {
  return `Pick ${describePart(name)}`;
}
