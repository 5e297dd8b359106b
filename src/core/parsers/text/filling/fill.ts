import { parseLiteral } from '../../../language/parse.ts';
import { printLiteral } from '../../../language/print.ts';
import { type Call, hasOpening } from '../../../language/term.ts';
import type { Formalization, Literal } from '../../../problem/formalization.ts';
import { CapReached } from '../../../solver/budget.ts';
import { arcOnCircle } from './arcs.ts';
import { Diagram, replaced } from './diagram.ts';
import { numberedPoints, onlyObject } from './objects.ts';
import { RELATION_FILLERS } from './relations.ts';

/** The text's literals, with each `$` filled in where the figure allows only one meaning for it. */
export function filled(texts: readonly string[], figure: Formalization): string[] {
  const literals = texts.flatMap((text) => parseLiteral(text).term ?? []);
  if (!texts.some((text) => /\$|Shape\(|Arc\([^()]*,[^()]*,/.test(text))) return [...texts];
  try {
    const stated = literals.filter((literal) => !hasOpening(literal));
    const known = stated.map((literal): Literal => ({ text: printLiteral(literal), origin: 'text' }));
    const diagram = Diagram.of({ ...figure, literals: [...figure.literals, ...known] });
    return [...new Set(diagram ? fill(diagram, literals).map(printLiteral) : texts)];
  } catch (thrown) {
    if (thrown instanceof CapReached) return [...texts];
    throw thrown;
  }
}

function fill(diagram: Diagram, literals: Call[]): Call[] {
  const points = numberedPoints(diagram, literals);
  return literals
    .map((literal) => replaced(literal, ({ name }) => points.get(name)))
    .flatMap((literal) => RELATION_FILLERS[literal.name]?.(diagram, literal) ?? [literal])
    .map((literal) => replaced(literal, (part) => arcOnCircle(diagram, part) ?? onlyObject(diagram, part, literals)));
}
