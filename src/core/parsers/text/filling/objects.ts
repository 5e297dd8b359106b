import { only, turns } from '../../../common/lists.ts';
import { coreOf, isPolygonTerm } from '../../../language/shapes.ts';
import { atomsOf, type Call, hasOpening, isCall, type Term, walk } from '../../../language/term.ts';
import { atom, call } from '../../../solver/figure/terms.ts';
import { isRadiusPlaceholder } from '../../../solver/reading/circles.ts';
import { OPEN } from '../phrase.ts';
import { type Diagram, isOpen, replaced } from './diagram.ts';
import { polygonFor } from './polygons.ts';

/** The object that `Circle($)`, `Shaded(Sector($))` or `Kite($)` stands for, if only one in the figure fits. */
export function onlyObject(diagram: Diagram, term: Term, stated: readonly Call[]): Term | undefined {
  if (isCall(term, 'Find') && term.args[0]?.kind === 'unresolved') return onlyUnknown(diagram);
  const similar =
    isCall(term, 'ScaleFactorOf') && term.args.every((shape) => isOpen(shape))
      ? only(stated.filter((each) => each.name === 'Similar' && !hasOpening(each)))
      : undefined;
  if (similar) return call('ScaleFactorOf', ...similar.args);
  // In a question about a sector, "the central angle" is the sector's.
  const hasSector =
    isOpen(term, 'Angle') && stated.some((literal) => [...walk(literal)].some(({ name }) => name === 'Sector'));
  const [centre, from, to] = (hasSector && onlySector(diagram)?.args) || [];
  if (centre && from && to) return call('Angle', from, centre, to);
  const core = coreOf(term);
  if (core?.args.length !== 1) return undefined;
  const [{ kind, name: tag }] = core.args as [Term];
  // The A of "A = 78 cm²" labels the area; it is no corner.
  const isLabelled = core.name === 'Shape' && kind === 'point';
  if (!isLabelled && tag !== OPEN) return undefined;
  const found = objectFor(diagram, isLabelled ? call('Shape', atom('unresolved', OPEN)) : (term as Call), stated);
  // An open shape stays whole, or `Shaded(Shape($))` would be filled as if nothing were shaded.
  return found ? replaced(term as Call, (part) => (part === core ? found : undefined)) : term;
}

function objectFor(diagram: Diagram, term: Call, stated: readonly Call[]): Call | undefined {
  const core = coreOf(term);
  if (core?.name === 'Circle') return onlyCircle(diagram, stated);
  if (core?.name === 'Sector') return onlySector(diagram);
  if (core?.name === 'Semicircle') {
    const [centre] = onlyCircle(diagram, stated)?.args ?? [];
    return centre && call('Semicircle', centre);
  }
  return isPolygonTerm(core) ? polygonFor(diagram, term, stated) : undefined;
}

/** The one circle that the text names, or else the one in the figure. */
function onlyCircle(diagram: Diagram, stated: readonly Call[]): Call | undefined {
  const centre = only(diagram.figure.circles)?.centre;
  if (centre !== undefined) return diagram.named('Circle', [centre]);
  return only(stated.filter((literal) => literal.name === 'Circle' && !isOpen(literal)));
}

/** Of several circles, "the circle" is the one that the literal's points lie on. */
export function circleThrough(diagram: Diagram, literal: Call): Call {
  const [subject, circle] = literal.args;
  const { circles } = diagram.figure;
  const isOnIt = isCall(literal, 'PointLiesOnCircle', 'IsChordOf', 'IsDiameterOf') && circles.length > 1;
  if (!isOnIt || !subject || !isOpen(circle, 'Circle') || circle.args[0]?.name !== OPEN) return literal;
  const points = diagram.read((scope) => (isCall(subject, 'Line') ? scope.line(subject) : [scope.point(subject)]));
  const index = only([...circles.keys()].filter((at) => points?.every((point) => circles[at]?.points.includes(point))));
  return index === undefined ? literal : call(literal.name, subject, diagram.circle(index));
}

function onlySector(diagram: Diagram): Call | undefined {
  const circle = only(diagram.figure.circles);
  const ends = circle?.points.filter((point) => diagram.drawing.joins(circle.centre, point));
  return circle && ends?.length === 2 ? diagram.named('Sector', [circle.centre, ...ends]) : undefined;
}

function onlyUnknown({ terms }: Diagram): Call | undefined {
  const variables = terms.flatMap((term) => atomsOf(term, 'variable')).map(({ name }) => name);
  const name = only([...new Set(variables)].filter((each) => !isRadiusPlaceholder(each)));
  return name === undefined ? undefined : call('Find', atom('variable', name));
}

/** The points that numbered placeholders such as `$1` stand for, wherever they occur. */
export function numberedPoints(diagram: Diagram, literals: readonly Call[]): Map<string, Term> {
  const bound = literals.flatMap(({ name, args }): [Term, number | undefined][] => {
    const [first, second, point] = args;
    if (name === 'IsHypotenuseOf' && isOpen(second, 'Triangle')) {
      const corners = triangleWithAltitude(diagram);
      return second.args.map((corner, index) => [corner, corners?.[index]]);
    }
    if (name !== 'IntersectAt' || !point) return [];
    return [[point, diagram.read((scope) => diagram.figure.meet(...scope.line(first), ...scope.line(second)))]];
  });
  return new Map(
    bound.flatMap(([{ name }, index]) =>
      /^\$\d/.test(name) && index !== undefined ? [[name, diagram.figure.terms.point(index)]] : [],
    ),
  );
}

/** The apex, from which a segment is drawn to the opposite side, is in the middle. */
function triangleWithAltitude({ figure, drawing }: Diagram): readonly number[] | undefined {
  return only(
    drawing.triangles
      .flatMap(turns)
      .filter(([a, apex, b]) => figure.pointsBetween(a, b).some((foot) => drawing.joins(apex, foot))),
  );
}
