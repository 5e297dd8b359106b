import { printLiteral } from '../../../language/print.ts';
import { COLOURS, coreOf, layersOf } from '../../../language/shapes.ts';
import { type Call, isCall, type Term, walk } from '../../../language/term.ts';
import { atom, call } from '../../../solver/figure/terms.ts';
import { type Description, descriptionOfShape } from '../descriptions.ts';
import { OPEN } from '../phrase.ts';
import { contacts, midpoints } from './as-drawn.ts';
import { areAlike, type Candidate, candidatesFor, fitting } from './candidates.ts';
import { type Diagram, replaced } from './diagram.ts';
import { haveSameCorners, namedPolygons } from './polygons.ts';
import { bestOrder } from './similar.ts';

/** The literal for "the larger square" or "each circle": once for each shape that fits, or with their sum. */
export function withDescribed(diagram: Diagram, literal: Call, descriptions: ReadonlyMap<string, Description>): Call[] {
  const shape = [...walk(literal)].find((part) => descriptionOfShape(part, descriptions));
  const description = descriptionOfShape(shape, descriptions);
  // Colours have been filled in from the tints, where that was possible.
  if (
    !isCall(shape) ||
    !description ||
    description.colour ||
    layersOf(shape).some((layer) => isCall(layer, ...COLOURS))
  )
    return [literal];
  if (description.asDrawn) return literal.name === 'Tangent' ? contacts(diagram) : midpoints(diagram);
  const { several, count, mayBeOnly, areCongruent } = description;
  const core = coreOf(shape) as Call;
  const further = (whole: Call, found: Call): Call[] =>
    withDescribed(diagram, withCore(whole, core, found), descriptions);
  const all = candidatesFor(diagram, shape);
  if (mayBeOnly && !several && (all.length < 2 || core.name === 'Shape'))
    return further(literal, call(core.name, atom('unresolved', OPEN)));
  const found = fitting(diagram, all, description);
  const [first] = found;
  // "A square" in passing need not be the largest, if that one has a name.
  const isTaken =
    !several &&
    all.length > 1 &&
    first &&
    namedPolygons(diagram.terms).some((each) => haveSameCorners(each, first.term));
  if (!first || (isTaken && description.isInPassing)) return [literal];
  if (!count && found.length > 1)
    diagram.guess(shape, `The text parser takes this to mean the ${found.length} that are drawn so.`);
  const likenesses = areCongruent ? found.slice(1).map((each) => congruence(diagram, first, each)) : [];
  if (several === 'total' && found.length > 1) {
    const sum = (part: Term): Term | undefined =>
      isCall(part) && part.args[0] === shape
        ? call('Add', ...found.map(({ term }) => withCore(part, core, term)))
        : undefined;
    return [...likenesses, ...further(replaced(literal, sum), first.term)];
  }
  if (literal.name !== 'Find') return [...found.flatMap(({ term }) => further(literal, term)), ...likenesses];
  // "The area of each square" has one value only if they are alike.
  return areAlike(found) ? [...likenesses, ...further(literal, first.term)] : [literal];
}

/** The term with a drawn shape wherever it has the open one. */
export function withCore(term: Call, open: Call, found: Call): Call {
  const text = printLiteral(open);
  return replaced(term, (part) => (isCall(part, open.name) && printLiteral(part) === text ? found : undefined));
}

/** Polygons correspond as they are drawn. */
function congruence(diagram: Diagram, one: Candidate, other: Candidate): Call {
  const { sketch } = diagram;
  if (one.corners.length === 0 || !sketch) return call('Equals', call('AreaOf', one.term), call('AreaOf', other.term));
  return call('Congruent', one.term, diagram.named(other.term.name, bestOrder(sketch, one.corners, other.corners)));
}
