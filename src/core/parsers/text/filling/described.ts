import { polygonWith } from '../../../language/predicates.ts';
import { printLiteral } from '../../../language/print.ts';
import { COLOURS, CORNER_COUNTS, coreOf, isPolygonTerm, layersOf } from '../../../language/shapes.ts';
import { type Call, isCall, type Term, walk } from '../../../language/term.ts';
import { distance, signedArea } from '../../../solver/figure/layout.ts';
import { atom, call } from '../../../solver/figure/terms.ts';
import type { Description } from '../descriptions.ts';
import { neighbours, OPEN } from '../phrase.ts';
import { type Diagram, replaced } from './diagram.ts';
import { lookalikes } from './lookalikes.ts';

/** Shapes whose areas are within this factor look the same size. */
const SAME_SIZE = 1.2;
const MOST_SHAPES = 12;

/** A drawn shape, without adjectives. */
interface Candidate {
  term: Call;
  area: number;
}

/** The literal for "the larger square" or "each circle": once for each shape that fits, or with their sum. */
export function withDescribed(diagram: Diagram, literal: Call, descriptions: ReadonlyMap<string, Description>): Call[] {
  const tagOf = (part: Term): string => coreOf(part)?.args[0]?.name ?? '';
  const shape = [...walk(literal)].find((part) => descriptions.has(tagOf(part)));
  const description = shape && descriptions.get(tagOf(shape));
  if (
    !isCall(shape) ||
    !description ||
    layersOf(shape).some(({ name }) => COLOURS.includes(name)) ||
    description.colour
  )
    return [literal];
  const core = coreOf(shape) as Call;
  const isCore = (part: Term): boolean => isCall(part, core.name) && printLiteral(part) === printLiteral(core);
  const filledWith = (whole: Call, found: Call): Call => replaced(whole, (part) => (isCore(part) ? found : undefined));
  const further = (filled: Call): Call[] => withDescribed(diagram, filled, descriptions);
  const all = candidatesFor(diagram, shape);
  const found = fitting(all, description).map(({ term }) => term);
  const [first] = found;
  const isOnlyOne = description.mayBeOnly && !description.several && (all.length < 2 || core.name === 'Shape');
  if (isOnlyOne) return further(filledWith(literal, call(core.name, atom('unresolved', OPEN))));
  if (!first || (!description.several && found.length > 1)) return [literal];
  if (
    description.several &&
    !description.count &&
    (literal !== shape || shape !== core || CORNER_COUNTS[core.name] === 4)
  )
    diagram.guess(shape, `The text parser takes this to mean the ${found.length} that are drawn so.`);
  if (description.several === 'total') {
    const summed = (part: Term): Term | undefined =>
      isCall(part) && part.args[0] === shape && found.length > 1
        ? call('Add', ...found.map((each) => filledWith(part, each)))
        : undefined;
    return further(filledWith(replaced(literal, summed), first));
  }
  const congruences = description.areCongruent
    ? neighbours(found).map(([one, other]) => sameSize(shape, one, other))
    : [];
  if (literal.name !== 'Find') return [...found.flatMap((each) => further(filledWith(literal, each))), ...congruences];
  // "The area of each square" has one value only if they are alike.
  return fitting(all, { ...description, size: undefined }).length > 0 &&
    areAlike(all.filter(({ term }) => found.includes(term)))
    ? [...congruences, ...further(filledWith(literal, first))]
    : [literal];
}

/** The order of congruent polygons' corners is not known, so only their sizes are said to be equal. */
function sameSize(shape: Call, one: Call, other: Call): Call {
  const size = isPolygonTerm(coreOf(shape)) ? 'PerimeterOf' : 'RadiusOf';
  return call('Equals', call(size, one), call(size, other));
}

function areAlike(shapes: readonly Candidate[]): boolean {
  const areas = shapes.map(({ area }) => area);
  return Math.max(...areas) < SAME_SIZE * Math.min(...areas);
}

/** Those of the size that is named, if they are as many as the text says. */
function fitting(all: readonly Candidate[], { size, several, count, areCongruent }: Description): Candidate[] {
  const areas = all.map(({ area }) => area);
  const like = (area: number): Candidate[] => all.filter((each) => areAlike([each, { ...each, area }]));
  const sized = size ? like(size === 'largest' ? Math.max(...areas) : Math.min(...areas)) : [...all];
  // "Three congruent squares" may make up a larger one.
  const found = areCongruent && !size && !areAlike(all) ? like(Math.min(...areas)) : sized;
  const isPickedOut = !size || several !== undefined || found.length < all.length;
  return isPickedOut && found.length === (count ?? found.length) && found.length <= MOST_SHAPES ? found : [];
}

function candidatesFor(diagram: Diagram, shape: Call): Candidate[] {
  const { figure, sketch } = diagram;
  const { name } = coreOf(shape) as Call;
  if (!sketch) return [];
  if (name !== 'Circle' && name !== 'Semicircle')
    return lookalikes(diagram, shape).map((corners) => ({
      term: diagram.named(CORNER_COUNTS[name] ? name : polygonWith(corners.length), corners),
      area: Math.abs(signedArea(sketch, corners)),
    }));
  return figure.circles.flatMap(({ centre, points: [point] }, index) => {
    const circle = diagram.circle(index);
    const area = point === undefined ? diagram.drawnRadius(centre) ** 2 : distance(sketch, centre, point) ** 2;
    return { term: name === 'Circle' ? circle : call(name, circle), area };
  });
}
