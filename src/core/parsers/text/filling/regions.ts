import { only } from '../../../common/lists.ts';
import { drawingOf } from '../../../geometry/drawing.ts';
import { parseLiteral, parseQuantity } from '../../../language/parse.ts';
import type { PredicateName } from '../../../language/predicates.ts';
import { printLiteral } from '../../../language/print.ts';
import { COLOURS, CORNER_COUNTS, coreOf, isPolygonTerm } from '../../../language/shapes.ts';
import { type Call, hasOpening, isCall, type Term, walk } from '../../../language/term.ts';
import type { Formalization } from '../../../problem/formalization.ts';
import { type Face, facesOf } from '../../../regions/faces.ts';
import { shapesOf, type Tint } from '../../../regions/shapes.ts';
import { type RegionMeasure, writeRegion } from '../../../regions/write.ts';
import { call } from '../../../solver/figure/terms.ts';
import type { Description } from '../descriptions.ts';
import { all } from '../phrase.ts';
import { type GuessedTerm, isOpen, replaced } from './diagram.ts';
import { FacesMeant } from './faces-meant.ts';
import { haveSameCorners, isOfOtherKind, namedPolygons } from './polygons.ts';
import { inCorrespondence } from './similar.ts';

const MEASURES: PredicateName[] = ['AreaOf', 'PerimeterOf', 'CircumferenceOf'];

/** Writes out "the shaded region", "the blue figure" and "the figure" from the faces that are tinted. */
export function withRegions(
  texts: readonly string[],
  diagram: Formalization,
  tints: readonly Tint[],
  descriptions: ReadonlyMap<string, Description>,
): { texts: string[]; figure: Formalization; guessed: GuessedTerm[] } {
  let figure = diagram;
  const terms = texts.flatMap((text) => parseLiteral(text).term ?? []);
  const write = (measure: RegionMeasure, pick: (faces: Face[]) => Face[] | undefined): Term | undefined => {
    const faces = pick(facesOf(drawingOf(figure)));
    if (!faces?.length) return undefined;
    const region = writeRegion(figure, faces, measure);
    figure = region.figure;
    return parseQuantity(region.quantity) ?? undefined;
  };
  const meant = new FacesMeant(terms, tints, descriptions);
  const facesFor = (shape: Term | undefined) => (faces: Face[]) => meant.of(shape, faces);
  const polygon = (pick: (faces: Face[]) => Face[] | undefined): Call | undefined => {
    const area = write('AreaOf', pick);
    return isCall(area, 'AreaOf') && isPolygonTerm(area.args[0]) ? area.args[0] : undefined;
  };
  const similarShapes = (): Call | undefined => {
    const [first, second, third] = [0, 1, 2].map((index) => polygon((faces) => shapesOf(faces, tints)[index]));
    const partner = first && second && !third && inCorrespondence(first, second, figure.points);
    return partner ? call('Similar', first, partner) : undefined;
  };
  // "The triangle" is the tinted one, without what is drawn beside it to give its height.
  const tintedPolygon = (shape: Term | undefined): Call | undefined => {
    if (!isOpen(shape) || !CORNER_COUNTS[shape.name] || diagram.circles.length > 0 || meant.speaksOfColour)
      return undefined;
    const corners = polygon((faces) => only(shapesOf(faces, tints)))?.args;
    const found = corners && corners.length === CORNER_COUNTS[shape.name] ? call(shape.name, ...corners) : undefined;
    const isOther = (each: Call): boolean => isOfOtherKind(each, shape.name) && haveSameCorners(each, found as Call);
    return found && !namedPolygons(terms).some(isOther) ? found : undefined;
  };
  /** "The shaded square" is one polygon of that kind. */
  const paintedPolygon = (shape: Call): Call | undefined => {
    const [found, core] = [polygon(facesFor(shape)), coreOf(shape) as Call];
    const count = CORNER_COUNTS[core.name];
    if (!found || (count && found.args.length !== count)) return undefined;
    const inner = isCall(shape, ...COLOURS) && isCall(shape.args[0]) ? shape.args[0] : shape;
    return count ? replaced(inner, (part) => (part === core ? call(core.name, ...found.args) : undefined)) : found;
  };
  const measured = (measure: PredicateName, shape: Term | undefined): Term | undefined => {
    const { several } = meant.descriptionOf(shape);
    const isPolygon = isCall(shape) && meant.isPainted(shape) && CORNER_COUNTS[(coreOf(shape) as Call).name];
    if (isPolygon && several !== 'total') {
      const one = isOpen(coreOf(shape)) ? paintedPolygon(shape) : undefined;
      return one && call(measure, one);
    }
    const named = several || meant.descriptionOf(shape).size ? undefined : tintedPolygon(shape);
    return named ? call(measure, named) : write(measure === 'AreaOf' ? 'AreaOf' : 'PerimeterOf', facesFor(shape));
  };
  const replacement = (part: Term): Term | undefined => {
    if (part.kind !== 'call') return undefined;
    if (MEASURES.includes(part.name)) return measured(part.name, part.args[0]);
    if (part.name === 'Similar' && part.args.every((arg) => isOpen(arg, 'Shape'))) return similarShapes();
    return meant.isPainted(part) && isOpen(coreOf(part)) ? paintedPolygon(part) : undefined;
  };
  /** The parts of equal area are the figure's faces, if it has as many. */
  const equalParts = (count: number | undefined): Call[] | undefined => {
    if (facesOf(drawingOf(figure)).length !== count) return undefined;
    const areas = Array.from({ length: count }, (_, at) => write('AreaOf', (faces) => faces.slice(at, at + 1)));
    return all(areas)
      ?.slice(1)
      .map((area) => call('Equals', areas[0] as Term, area));
  };
  const written = terms
    .flatMap((term) => {
      const { isEqualPart, count } = meant.descriptionOf([...walk(term)].find((part) => isOpen(part, 'Shape')));
      if (isEqualPart) return equalParts(count) ?? [term];
      return hasOpening(term) && tints.length > 0 ? replaced(term, replacement) : term;
    })
    .map(printLiteral);
  return { texts: written, figure, guessed: meant.guessed };
}
