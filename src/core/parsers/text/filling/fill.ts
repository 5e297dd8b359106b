import { parseLiteral } from '../../../language/parse.ts';
import { printLiteral } from '../../../language/print.ts';
import { type Call, hasOpening } from '../../../language/term.ts';
import type { Formalization, Literal } from '../../../problem/formalization.ts';
import { CapReached } from '../../../solver/budget.ts';
import type { Description } from '../descriptions.ts';
import { arcOnCircle } from './arcs.ts';
import { withShapesBySize, withSidesBySize } from './by-size.ts';
import { withDescribed } from './described.ts';
import { Diagram, type GuessedTerm, replaced } from './diagram.ts';
import { circleThrough, numberedPoints, onlyObject } from './objects.ts';
import { RELATION_FILLERS } from './relations.ts';

type Descriptions = ReadonlyMap<string, Description>;

/** The text's literals, with each `$` filled in where the figure allows one meaning for it, or favours one. */
export function filled(
  texts: readonly string[],
  figure: Formalization,
  descriptions: Descriptions,
): { texts: readonly string[]; guessed: GuessedTerm[] } {
  const literals = texts.flatMap((text) => parseLiteral(text).term ?? []);
  const unfilled = { texts, guessed: [] };
  if (!texts.some((text) => /\$|Shape\(|(?:Side|Leg)Of|Arc\([^()]*,[^()]*,/.test(text))) return unfilled;
  try {
    const stated = literals.filter((literal) => !hasOpening(literal));
    const known = stated.map((literal): Literal => ({ text: printLiteral(literal), origin: 'text' }));
    const diagram = Diagram.of({ ...figure, literals: [...figure.literals, ...known] }, literals);
    if (!diagram) return unfilled;
    return { texts: [...new Set(fill(diagram, literals, descriptions).map(printLiteral))], guessed: diagram.guessed };
  } catch (thrown) {
    if (thrown instanceof CapReached) return unfilled;
    throw thrown;
  }
}

function fill(diagram: Diagram, literals: Call[], descriptions: Descriptions): Call[] {
  const points = numberedPoints(diagram, literals);
  const numbered = literals.map((literal) =>
    circleThrough(
      diagram,
      replaced(literal, ({ name }) => points.get(name)),
    ),
  );
  const named = withShapesBySize(diagram, numbered)
    .flatMap((literal) => withDescribed(diagram, literal, descriptions))
    .flatMap((literal) => RELATION_FILLERS[literal.name]?.(diagram, literal) ?? [literal])
    .map((literal) => replaced(literal, (part) => arcOnCircle(diagram, part) ?? onlyObject(diagram, part, literals)));
  return withSidesBySize(diagram, named);
}
