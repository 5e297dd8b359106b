import { leastBy } from '../common/lists.ts';
import { bearing, crossings, distance, footOn, type Position, type Segment, sweep } from '../geometry/plane.ts';
import { parseLiteral } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import { type Call, isCall, pointArgs, type Term } from '../language/term.ts';
import { type Diagram, type Figure, FULL_TURN, type Mark, type Part, type Sweep, type Text } from './diagram.ts';
import { circlesOf, isOnArc, isWithin, middleBearing, ON_STROKE, raysAt, SAME_BEARING, turnBetween } from './figure.ts';
import { canTypeset } from './typeset.ts';

/** The texts and marks that say some literals. `unprintable` are the literals that neither can say. */
export interface Printed extends Pick<Diagram, 'texts' | 'marks'> {
  unprintable: string[];
}

export function printedFor(literals: readonly string[], figure: Figure): Printed {
  const printed: Printed = { texts: [], marks: [], unprintable: [] };
  for (const literal of literals) {
    const { term } = parseLiteral(literal);
    const said = term && textOrMark(term, figure);
    if (!said) printed.unprintable.push(literal);
    else if ('kind' in said) printed.marks = withMark(printed.marks, said);
    else {
      const twin = printed.texts.find(({ role, part }) => role === said.role && isSamePart(part, said.part));
      if (!twin) printed.texts.push(said);
      // A part has room for one measure.
      else if (printLiteral(twin.value) !== printLiteral(said.value)) printed.unprintable.push(literal);
    }
  }
  return printed;
}

function textOrMark({ name, args }: Call, figure: Figure): Text | Mark | undefined {
  const [first, second] = args as [Term, Term];
  if (name === 'RightAngle') return rightAngleIn(partOf(first, figure));
  if (name === 'Perpendicular' || name === 'Parallel') {
    const [a, b] = [lineOf(first, figure), lineOf(second, figure)];
    if (!a || !b) return undefined;
    return name === 'Parallel' ? { kind: 'parallel', lines: [a, b] } : rightAngleBetween(a, b, figure);
  }
  if (name !== 'Equals') return undefined;
  const [a, b] = [partOf(first, figure), partOf(second, figure)];
  if (a && b) return a.kind === b.kind && a.kind !== 'region' ? { kind: 'equal', parts: [a, b] } : undefined;
  return a ? textOn(a, first, second) : b && textOn(b, second, first);
}

function textOn(part: Part, measure: Term, said: Term): Text | Mark | undefined {
  const value = innermost(said);
  if (isCall(value, 'Angle') && value.args.length === 1 && part.kind === 'angle')
    return { part, value: value.args[0] as Term, role: 'name' };
  if (!canTypeset(value)) return undefined;
  if (part.kind === 'angle' && Number(value.name) === 90) return rightAngleIn(part);
  const isDegrees = part.kind === 'angle' || (part.kind === 'arc' && measure.name !== 'LengthOf');
  return { part, value, role: isDegrees ? 'degrees' : part.kind === 'region' ? 'area' : 'length' };
}

function innermost(term: Term): Term {
  return isCall(term, 'LengthOf', 'MeasureOf') ? innermost(term.args[0] as Term) : term;
}

function placesOf(term: Term | undefined, { points }: Figure): Position[] {
  const names = (isCall(term) && pointArgs(term)) || [];
  const places = names.flatMap((name) => points.find((point) => point.name === name) ?? []);
  return places.length === names.length ? places : [];
}

function lineOf(term: Term, figure: Figure): Segment | undefined {
  if (!isCall(term, 'Line')) return undefined;
  const [from, to] = placesOf(term, figure);
  return from && to ? { from, to } : figure.namedLines.find(({ name }) => name === term.args[0]?.name);
}

function partOf(measure: Term, figure: Figure): Part | undefined {
  const term = innermost(measure);
  if (!isCall(term)) return undefined;
  const [inner] = term.args as [Term];
  const places = placesOf(term, figure);
  const [a, b, c] = places;
  switch (term.name) {
    case 'Line':
      return a && b && { kind: 'segment', from: a, to: b };
    case 'Angle':
      return a && b && c && angleBetween(a, b, c, figure);
    case 'Arc':
      return a && arcThrough(places, figure);
    case 'Reflex':
    case 'Major': {
      const part = partOf(inner, figure);
      return part && 'sweep' in part ? { ...part, ...rest(part) } : undefined;
    }
    case 'DiameterOf': {
      const centre = isCall(inner) ? figure.points.find(({ name }) => name === inner.args[0]?.name) : undefined;
      const circle = centre && circlesOf(figure).find(({ center }) => distance(center, centre) < ON_STROKE);
      return circle && { kind: 'diameter', center: circle.center, radius: circle.radius };
    }
    case 'AreaOf': {
      const corners = isCall(inner, 'Sector') ? [] : placesOf(inner, figure);
      return corners.length > 2 ? { kind: 'region', corners } : undefined;
    }
    default:
      return undefined;
  }
}

const rest = ({ start, sweep: part }: Sweep): Sweep => ({ start: start + part, sweep: FULL_TURN - part });

function shorterSweep(vertex: Position, a: Position, b: Position): Sweep {
  const clockwise = { start: bearing(vertex, a), sweep: sweep(bearing(vertex, a), bearing(vertex, b)) };
  return clockwise.sweep > Math.PI ? rest(clockwise) : clockwise;
}

/** A central angle whose sides are not drawn is printed as its arc. */
function angleBetween(a: Position, vertex: Position, b: Position, figure: Figure): Part | undefined {
  const rays = raysAt(figure, vertex);
  if ([a, b].every((end) => rays.some((ray) => turnBetween(ray, bearing(vertex, end)) < SAME_BEARING)))
    return { kind: 'angle', vertex, ...shorterSweep(vertex, a, b) };
  const arc = arcThrough([a, b], figure);
  return arc?.kind === 'arc' && distance(arc.center, vertex) < ON_STROKE ? arc : undefined;
}

/** Through the middle place if there are three, else the short way. Of two semicircles, it is one that is drawn. */
function arcThrough(named: readonly Position[], figure: Figure): Part | undefined {
  // Some labels name the centre between the ends.
  const places = named.filter(
    (place, index) => named.length < 3 || index !== 1 || figure.arcs.some((arc) => isOnArc(arc, place)),
  );
  const circle = circlesOf(figure).find((each) => places.every((place) => isOnArc(each, place)));
  if (!circle) return undefined;
  const { center, radius } = circle;
  const short = shorterSweep(center, places[0] as Position, places.at(-1) as Position);
  const isShort =
    places.length > 2
      ? isWithin(short, bearing(center, places[1] as Position))
      : short.sweep < Math.PI - SAME_BEARING || figure.arcs.some((arc) => isWithin(arc, middleBearing(short)));
  return { kind: 'arc', center, radius, ...(isShort ? short : rest(short)) };
}

function rightAngleIn(part: Part | undefined): Mark | undefined {
  if (part?.kind !== 'angle') return undefined;
  return { kind: 'right-angle', vertex: part.vertex, sides: [part.start, part.start + part.sweep] };
}

/** Its sides lead to the far ends of the two segments, where strokes do. */
function rightAngleBetween(a: Segment, b: Segment, figure: Figure): Mark | undefined {
  const [vertex] = crossings(a, b);
  if (!vertex) return undefined;
  const rays = raysAt(figure, vertex);
  const [first, second] = [a, b].map(({ from, to }) => {
    const way = bearing(vertex, distance(vertex, from) > distance(vertex, to) ? from : to);
    const drawn = rays.filter((ray) => [way, way + Math.PI].some((each) => turnBetween(ray, each) < SAME_BEARING));
    return leastBy(drawn, (ray) => turnBetween(ray, way));
  });
  return first === undefined || second === undefined
    ? undefined
    : { kind: 'right-angle', vertex, sides: [first, second] };
}

/** Marks that share a member are one mark, and one square says that two lines are perpendicular. */
function withMark(marks: readonly Mark[], added: Mark): Mark[] {
  if (added.kind === 'right-angle') {
    const isAlong = (side: number): boolean => Math.abs(Math.sin(2 * (side - added.sides[0]))) < SAME_BEARING;
    const isMarked = marks.some(
      (mark) =>
        mark.kind === 'right-angle' && distance(mark.vertex, added.vertex) < ON_STROKE && isAlong(mark.sides[0]),
    );
    return isMarked ? [...marks] : [...marks, added];
  }
  if (added.kind === 'parallel') {
    const own = marks.filter((mark) => mark.kind === 'parallel');
    const joined = joinedGroups(
      own.map(({ lines }) => lines),
      added.lines,
      isSameLine,
    );
    return [...marks.filter(({ kind }) => kind !== 'parallel'), ...joined.map((lines) => ({ ...added, lines }))];
  }
  const own = marks.filter((mark) => mark.kind === 'equal');
  const joined = joinedGroups(
    own.map(({ parts }) => parts),
    added.parts,
    isSamePart,
  );
  return [...marks.filter(({ kind }) => kind !== 'equal'), ...joined.map((parts) => ({ ...added, parts }))];
}

function joinedGroups<Member>(
  groups: Member[][],
  added: Member[],
  isSame: (a: Member, b: Member) => boolean,
): Member[][] {
  const sharing = groups.filter((group) => group.some((member) => added.some((other) => isSame(member, other))));
  const all = [...sharing.flat(), ...added];
  const joined = all.filter((member, index) => all.findIndex((other) => isSame(member, other)) === index);
  return [...groups.filter((group) => !sharing.includes(group)), joined];
}

function isSameLine(a: Segment, b: Segment): boolean {
  return [b.from, b.to].every((end) => distance(footOn(a, end), end) < ON_STROKE);
}

export function isSamePart(a: Part, b: Part): boolean {
  if (a.kind === 'segment' && b.kind === 'segment')
    return [a.from, a.to].every((end) => Math.min(distance(end, b.from), distance(end, b.to)) < ON_STROKE);
  if (a.kind !== b.kind || !('sweep' in a) || !('sweep' in b)) return false;
  const isConcentric =
    a.kind === 'angle' && b.kind === 'angle'
      ? distance(a.vertex, b.vertex) < ON_STROKE
      : a.kind === 'arc' && b.kind === 'arc' && a.center === b.center && a.radius === b.radius;
  return isConcentric && turnBetween(a.start, b.start) < SAME_BEARING && Math.abs(a.sweep - b.sweep) < SAME_BEARING;
}
