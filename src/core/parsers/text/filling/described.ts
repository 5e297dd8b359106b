import { printLiteral } from '../../../language/print.ts';
import { COLOURS, coreOf, layersOf } from '../../../language/shapes.ts';
import { type Call, isCall, type Term, walk } from '../../../language/term.ts';
import { atom, call } from '../../../solver/figure/terms.ts';
import { type Description, descriptionOfShape } from '../descriptions.ts';
import { OPEN } from '../phrase.ts';
import { contacts, midpoints } from './as-drawn.ts';
import { areAlike, type Candidate, candidatesFor, fitting } from './candidates.ts';
import { type Diagram, replaced } from './diagram.ts';
import { amongSeveral, haveSameCorners, namedPolygons } from './polygons.ts';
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
  const { several, mayBeOnly, areCongruent } = description;
  const core = coreOf(shape) as Call;
  const further = (whole: Call, found: Call): Call[] =>
    withDescribed(diagram, withCore(whole, core, found), descriptions);
  const all = candidatesFor(diagram, shape);
  if (mayBeOnly && !several && (all.length < 2 || core.name === 'Shape'))
    return isInscribedInNamesake(diagram, core, description)
      ? [literal]
      : further(literal, call(core.name, atom('unresolved', OPEN)));
  const found = fitting(diagram, all, description);
  const [first] = found;
  // "A square" in passing need not be the largest, if that one has a name.
  const isTaken =
    !several &&
    all.length > 1 &&
    first &&
    namedPolygons(diagram.terms).some((each) => haveSameCorners(each, first.term));
  if (!first || (isTaken && description.isInPassing)) return [literal];
  if (description.singly === 'one' && !areAlike(found)) return [literal];
  const guess =
    found.length > 1 ? guessAboutSeveral(description, found.length) : guessAboutOne(description, all, first);
  if (guess) diagram.guess(shape, guess);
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

/** Beside square ABCD, "the inscribed square" is another one, unless the text says what is inscribed. */
function isInscribedInNamesake({ spoken, terms }: Diagram, { name }: Call, { size }: Description): boolean {
  const isSaid = spoken.has('InscribedIn') || spoken.has('CircumscribedTo');
  return size === 'smallest' && !isSaid && namedPolygons(terms).some((each) => each.name === name);
}

/** Crossing lines make small polygons by the way, which the text does not count. */
function guessAboutOne(
  { size }: Description,
  all: readonly Candidate[],
  { term, corners }: Candidate,
): string | undefined {
  return size === 'smallest' && corners.length > 0 && all.length > 2 ? amongSeveral(term) : undefined;
}

function guessAboutSeveral({ count, singly, mayBeEach, areCongruent }: Description, drawn: number): string | undefined {
  if (mayBeEach) return `The text parser takes this to mean the ${drawn} together.`;
  if (singly === 'one' && !areCongruent) return `The text parser takes this to hold for each of the ${drawn}.`;
  return count ? undefined : `The text parser takes this to mean the ${drawn} that are drawn so.`;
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
