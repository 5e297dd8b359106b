import { only } from '../../../common/lists.ts';
import { drawingOf } from '../../../geometry/drawing.ts';
import { parseLiteral, parseQuantity } from '../../../language/parse.ts';
import type { PredicateName } from '../../../language/predicates.ts';
import { printLiteral } from '../../../language/print.ts';
import { COLOURS, CORNER_COUNTS, coreOf, isPolygonTerm } from '../../../language/shapes.ts';
import { type Call, hasOpening, isCall, type Term } from '../../../language/term.ts';
import type { Formalization } from '../../../problem/formalization.ts';
import { type Face, facesOf } from '../../../regions/faces.ts';
import { shapesOf, type Tint, tinted } from '../../../regions/shapes.ts';
import { type RegionMeasure, writeRegion } from '../../../regions/write.ts';
import { call } from '../../../solver/figure/terms.ts';
import { isOpen, replaced } from './diagram.ts';
import { inCorrespondence } from './similar.ts';

const MEASURES: PredicateName[] = ['AreaOf', 'PerimeterOf', 'CircumferenceOf'];

/** Writes out "the shaded region", "the blue figure" and "the figure" from the faces that are tinted. */
export function withRegions(
  texts: readonly string[],
  diagram: Formalization,
  tints: readonly Tint[],
): { texts: string[]; figure: Formalization } {
  let figure = diagram;
  const write = (measure: RegionMeasure, pick: (faces: Face[]) => Face[] | undefined): Term | undefined => {
    const faces = pick(facesOf(drawingOf(figure)));
    if (!faces?.length) return undefined;
    const region = writeRegion(figure, faces, measure);
    figure = region.figure;
    return parseQuantity(region.quantity) ?? undefined;
  };
  const facesFor =
    (shape: Term | undefined) =>
    (faces: Face[]): Face[] | undefined => {
      const core = coreOf(shape);
      if (!shape || !core || !isOpen(core)) return undefined;
      if (COLOURS.includes(shape.name as PredicateName))
        return tinted(faces, tints, shape.name === 'Shaded' ? undefined : shape.name.toLowerCase());
      return shape.name === 'Shape' ? only(shapesOf(faces, tints)) : undefined;
    };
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
    if (!isOpen(shape) || !CORNER_COUNTS[shape.name] || diagram.circles.length > 0) return undefined;
    const corners = polygon((faces) => only(shapesOf(faces, tints)))?.args;
    return corners && corners.length === CORNER_COUNTS[shape.name] ? call(shape.name, ...corners) : undefined;
  };
  const replacement = (part: Term): Term | undefined => {
    if (part.kind !== 'call') return undefined;
    if (MEASURES.includes(part.name)) {
      const named = tintedPolygon(part.args[0]);
      if (named) return call(part.name, named);
      return write(part.name === 'AreaOf' ? 'AreaOf' : 'PerimeterOf', facesFor(part.args[0]));
    }
    if (part.name === 'Similar' && part.args.every((arg) => isOpen(arg, 'Shape'))) return similarShapes();
    return COLOURS.includes(part.name) ? polygon(facesFor(part)) : undefined;
  };
  const written = texts.map((text) => {
    const { term } = parseLiteral(text);
    return term && hasOpening(term) && tints.length > 0 ? printLiteral(replaced(term, replacement)) : text;
  });
  return { texts: written, figure };
}
