import {
  cycleKey,
  leastBy,
  only,
  type Pair,
  type Quad,
  sidesOf,
  type Triple,
  turns,
  twoTurns,
} from '../../common/lists.ts';
import { constantValue } from '../../language/evaluate.ts';
import { coreOf, layersOf } from '../../language/shapes.ts';
import { type Call, isCall, type Term, walk } from '../../language/term.ts';
import { type Expression, half, minus, type Operator, over, sum, tan, times } from '../algebra/expression.ts';
import { equal } from '../facts/claim.ts';
import { type FigureArc, minorArc, ofArc } from '../figure/arcs.ts';
import { distance, slant } from '../figure/layout.ts';
import { lineAngle } from '../figure/line-angles.ts';
import { atom, call } from '../figure/terms.ts';
import { isRadiusPlaceholder } from './circles.ts';
import { type Scope, unusable, written } from './scope.ts';
import { sectorCentre } from './survey.ts';

const OPERATORS = new Set<string>(['Add', 'Sub', 'Mul', 'Div', 'Pow', 'Neg', 'SqrtOf', 'SinOf', 'CosOf', 'TanOf']);

/** The value that a term stands for. Throws Unusable. */
export function expressionOf(scope: Scope, term: Term): Expression {
  if (term.kind === 'number') return Number(term.name);
  if (term.kind === 'pi') return Math.PI;
  if (term.kind === 'variable') return variable(scope, term.name);
  if (term.kind !== 'call') return unusable(`write out what ${written(term)} stands for`);
  const args = (): Expression[] => term.args.map((arg) => expressionOf(scope, arg));
  if (OPERATORS.has(term.name)) return { op: term.name as Operator, args: args() };
  if (term.name === 'HalfOf') return half(args()[0] as Expression);
  if (term.name === 'RatioOf') return over(...args());
  if (term.name === 'CotOf') return over(1, tan(...args()));
  if (isCall(term, 'MaxOf', 'MinOf')) return unusable(`${term.name} can only stand directly in Find`);
  return measureOf(scope, term);
}

function variable({ figure }: Scope, name: string): Expression {
  const circle = isRadiusPlaceholder(name) ? figure.circles.findIndex(({ tags }) => tags.includes(name)) : -1;
  return circle >= 0
    ? figure.radius(circle)
    : figure.intern(`variable ${name}`, 'variable', [], () => atom('variable', name));
}

/** Also notes the radius, where the term gives one. */
export function circleOf(scope: Scope, term: Term | undefined, near?: readonly number[]): number {
  const circle = scope.circle(term, near);
  const radius = coreOf(term)?.args[1];
  const value = radius && radius.kind !== 'unresolved' && expressionOf(scope, radius);
  if (value && value !== scope.figure.radius(circle)) scope.asides.push(equal(scope.figure.radius(circle), value));
  return circle;
}

function measureOf(scope: Scope, term: Call): Expression {
  const { figure: f } = scope;
  const [of, other] = term.args;
  const core = coreOf(of);
  const isSector = core?.name === 'Sector' || (core?.name === 'Major' && coreOf(core.args[0])?.name === 'Sector');
  switch (term.name) {
    case 'LengthOf':
      if (scope.isPlaced(of)) return unusable(`name the segment of ${written(of)} by its ends`);
      return isCall(of, 'Line')
        ? f.length(...scope.line(of))
        : ofArc(
            f,
            isCall(of, 'Minor') ? scope.arc(of) : asMeasured(scope, scope.arc(of), scope.points.of(of)?.length === 2),
            'arcLength',
          );
    case 'MeasureOf':
      if (isCall(of, 'Reflex')) return minus(360, expressionOf(scope, call('MeasureOf', of.args[0] as Term)));
      return isCall(of, 'Angle') ? angleOf(scope, of) : ofArc(f, scope.arc(of));
    case 'AreaOf':
      if (isCall(core, 'Circle')) return f.ofCircle('circleArea', circleOf(scope, core));
      if (isSector) return ofArc(f, sectorOf(scope, core as Call), 'sectorArea');
      if (isCall(core, 'Semicircle'))
        return times(Math.PI / 2, semicircleRadius(scope, core), semicircleRadius(scope, core));
      return f.area(...scope.polygon(of));
    case 'PerimeterOf':
    case 'CircumferenceOf':
      if (isCall(core, 'Circle')) return f.ofCircle('circumference', circleOf(scope, core));
      if (isCall(core, 'Semicircle')) return times(Math.PI + 2, semicircleRadius(scope, core));
      if (!isSector) return f.ofPolygon('perimeter', scope.polygon(of));
      return sum(
        ofArc(f, sectorOf(scope, core as Call), 'arcLength'),
        times(2, f.radius(sectorOf(scope, core as Call).circle)),
      );
    case 'RadiusOf':
    case 'DiameterOf':
      return f.ofCircle(term.name === 'RadiusOf' ? 'radius' : 'diameter', roundShape(scope, core));
    case 'HeightOf':
    case 'AltitudeOf':
      return f.ofPolygon('height', scope.polygon(of));
    case 'ScaleFactorOf':
      return f.scale(scope.polygon(of), scope.polygon(other));
    default:
      return partOf(scope, term);
  }
}

function angleOf(scope: Scope, term: Call): Expression {
  const [label] = term.args;
  if (term.args.length === 2) return lineAngle(scope.figure, ...scope.line(label), ...scope.line(term.args[1]));
  if (label?.kind !== 'label') return scope.figure.angle(...scope.angle(term));
  const isVariable = scope.entries.some((entry) =>
    [...walk(entry.term)].some(({ kind, name }) => kind === 'variable' && name === label.name),
  );
  if (isVariable) return variable(scope, label.name);
  return scope.figure.intern(`label ${label.name}`, 'angle', [], () => call('MeasureOf', term));
}

function sectorOf(scope: Scope, term: Call): FigureArc {
  if (term.name === 'Major') return { ...sectorOf(scope, coreOf(term.args[0]) as Call), isMajor: true };
  const { circles } = scope.figure;
  const points = scope.points.of(term);
  if (points?.length !== 3) return unusable(`name ${written(term)} by its centre and two ends`);
  const centre = sectorCentre(
    points as Triple,
    circles.map((circle) => circle.centre),
    scope.points,
  );
  const ends = points.filter((point) => point !== centre) as Pair;
  const circle = circles.findIndex((each) => each.centre === centre && ends.every((end) => each.points.includes(end)));
  const isSector = circle >= 0 && ends.length === 2 && ends[0] !== ends[1];
  return isSector
    ? asMeasured(scope, minorArc(circle, ...ends))
    : unusable(`say on which circle ${written(term)} lies`);
}

/** Two ends name the minor arc, unless a literal gives that arc or its central angle more than 180°. */
function asMeasured(scope: Scope, arc: FigureArc, isByEnds = true): FigureArc {
  const { centre } = scope.figure.circle(arc.circle);
  const names = [
    [arc.a, arc.b],
    [arc.b, arc.a],
    [arc.a, centre, arc.b],
    [arc.b, centre, arc.a],
  ].map(String);
  const stated =
    isByEnds &&
    scope.entries.find(({ term: { name, args } }) => {
      const measure = args.find((arg) => isCall(arg, 'MeasureOf'));
      const isOver = name === 'Equals' && args.some((arg) => (constantValue(arg) ?? 0) > 180);
      return isOver && isCall(measure) && names.includes(String(scope.points.of(measure.args[0])));
    });
  if (stated) scope.alongWith.push(stated.index);
  return stated ? { ...arc, isMajor: true } : arc;
}

function roundShape(scope: Scope, core: Call | undefined): number {
  if (isCall(core, 'Sector')) return sectorOf(scope, core).circle;
  if (isCall(core, 'Arc', 'Major', 'Minor')) return scope.arc(core).circle;
  return isCall(core, 'Circle') ? circleOf(scope, core) : unusable(`${written(core)} is no circle`);
}

function semicircleRadius(scope: Scope, term: Call): Expression {
  const [first] = term.args;
  if (term.args.length === 1) return scope.figure.radius(isCall(first) ? roundShape(scope, first) : scope.circle(term));
  const points = scope.points.of(term) ?? unusable(`name ${written(term)} by its two ends`);
  const circle = scope.figure.circles.findIndex(({ centre }) => centre === points[0]);
  if (points.length === 3 && circle >= 0) return scope.figure.radius(circle);
  return half(scope.figure.length(points[0] as number, points.at(-1) as number));
}

/** A side, leg, base, width, hypotenuse or median, where the shape leaves no doubt which. */
function partOf(scope: Scope, { name, args: [of] }: Call): Expression {
  const { figure: f } = scope;
  const corners = scope.polygon(of);
  const advice = `name the segment that ${name} stands for`;
  const [sketch] = f.layout.sketches;
  // Another literal may be the one that says so.
  const isEquilateral = (term: Term): boolean =>
    [
      term,
      ...scope.entries
        .flatMap((entry) => [...walk(entry.term)])
        .filter((each) => cycleKey(scope.points.of(coreOf(each)) ?? []) === cycleKey(corners)),
    ].some((each) =>
      layersOf(each).some((layer) => ['Square', 'Rhombus', 'Regular', 'Equilateral'].includes(layer.name)),
    );
  const bySize = (sign: number): Pair | undefined =>
    f.layout.sketches.length === 1 && sketch && f.layout.isConvex(corners)
      ? leastBy(sidesOf(corners), (side) => sign * distance(sketch, ...side))
      : undefined;
  if ((name === 'SideOf' || name === 'BaseOf') && isEquilateral(of as Term)) return f.length(...(corners as Pair));
  if (name === 'BaseOf') return f.ofPolygon('base', corners);
  if (name === 'HypotenuseOf' && corners.length === 3) {
    scope.asides.push({ kind: 'relation', name: 'right', args: corners });
    return f.length(
      ...scope.read('The side opposite the right angle', hypotenuseOf(scope, corners) ?? bySize(-1), advice),
    );
  }
  if (name === 'WidthOf' && corners.length === 4)
    return f.length(...scope.read('The shorter side', shorterSide(scope, corners) ?? bySize(1), advice));
  const turned =
    corners.length === 4 && bySize(1) && sketch
      ? leastBy(turns(corners as Quad), (each) => slant(sketch, ...each))
      : only(
          (corners.length === 4 ? twoTurns(corners as Quad) : []).filter((each) =>
            f.layout.always((s) => slant(s, ...each) < 1),
          ),
        );
  if (name === 'MedianOf') {
    const [a, b, c, d] = scope.read('Which sides of the trapezoid are parallel', turned, advice);
    return half(sum(f.length(a, b), f.length(c, d)));
  }
  return unusable(advice);
}

/** Opposite the corner at which a literal puts a right angle. */
function hypotenuseOf(scope: Scope, corners: readonly number[]): Pair | undefined {
  const { figure: f } = scope;
  const perpendiculars = scope.entries.flatMap(({ term: { name, args } }) => {
    const [named] = args.flatMap((arg) => (isCall(arg, 'MeasureOf') ? arg.args : isCall(arg, 'Angle') ? [arg] : []));
    const isRight = name === 'RightAngle' || (name === 'Equals' && args.some((arg) => constantValue(arg) === 90));
    const [a, v, b] = (isRight && isCall(named, 'Angle') && scope.points.of(named)) || [];
    const lines =
      name === 'Perpendicular'
        ? args.flatMap((line) => scope.points.of(line) ?? [])
        : b === undefined
          ? []
          : [v, a, v, b];
    return lines.length === 4 ? [lines as Quad] : [];
  });
  const right = turns(corners as Triple).find(([v, p, q]) =>
    perpendiculars.some(
      ([a, b, c, d]) =>
        `${[f.lineKey(a, b), f.lineKey(c, d)].sort()}` === `${[f.lineKey(v, p), f.lineKey(v, q)].sort()}`,
    ),
  );
  return right && [right[1], right[2]];
}

/** The shorter of a quadrilateral's two pairs of sides, where literals give a length for each. */
function shorterSide(scope: Scope, corners: readonly number[]): Pair | undefined {
  const lengthOf = (side: Pair): number[] =>
    scope.entries.flatMap(({ term: { name, args } }) => {
      const ends = args.flatMap((arg) => (isCall(arg, 'LengthOf') && scope.points.of(arg.args[0])) || []);
      const isOfSide = name === 'Equals' && ends.length === 2 && side.every((end) => ends.includes(end));
      return isOfSide ? args.flatMap((arg) => constantValue(arg) ?? []) : [];
    });
  const stated = sidesOf(corners).flatMap((side, index) =>
    lengthOf(side).map((length) => ({ side, length, pair: index % 2 })),
  );
  return new Set(stated.map(({ pair }) => pair)).size === 2 ? leastBy(stated, ({ length }) => length)?.side : undefined;
}
