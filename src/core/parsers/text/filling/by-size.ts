import { sidesOf } from '../../../common/lists.ts';
import { constantValue } from '../../../language/evaluate.ts';
import { printLiteral } from '../../../language/print.ts';
import { coreOf, layersOf } from '../../../language/shapes.ts';
import { type Call, isCall, type Term } from '../../../language/term.ts';
import { distance } from '../../../solver/figure/layout.ts';
import { call } from '../../../solver/figure/terms.ts';
import { candidatesFor } from './candidates.ts';
import { withCore } from './described.ts';
import { type Diagram, isOpen } from './diagram.ts';

// "Sides 5, 12 and 13" and "circles of radii 1 and 2" give one measure several values. The least goes to what is drawn smallest.

/** Drawn sizes must differ by this factor to be put in order. */
const DISTINCT = 1.03;

interface Sized {
  measure: Call;
  size: number;
}

/** For the measures of several shapes of one kind. */
export function withShapesBySize(diagram: Diagram, literals: readonly Call[]): Call[] {
  return assigned(diagram, literals, (measure) => {
    const [shape] = measure.args;
    const core = coreOf(shape);
    if (!isCall(shape) || !isOpen(core) || isOfUnequalSides(measure)) return [];
    return candidatesFor(diagram, shape).map(({ term, area }) => ({
      measure: withCore(measure, core, term),
      size: area,
    }));
  });
}

/** For the sides or legs of one triangle or rectangle. */
export function withSidesBySize(diagram: Diagram, literals: readonly Call[]): Call[] {
  return assigned(diagram, literals, (measure) => {
    const { sketch } = diagram;
    const corners = isOfUnequalSides(measure) && diagram.read((scope) => scope.points.of(coreOf(measure.args[0])));
    if (!corners || !sketch) return [];
    const sides = sidesOf(corners)
      .slice(0, corners.length === 3 ? 3 : 2)
      .map((ends) => ({ measure: call('LengthOf', diagram.named('Line', ends)), size: distance(sketch, ...ends) }));
    return measure.name === 'LegOf' ? sides.sort((a, b) => a.size - b.size).slice(0, 2) : sides;
  });
}

function isOfUnequalSides({ name, args: [shape] }: Call): boolean {
  const kinds = shape ? layersOf(shape).map((layer) => layer.name) : [];
  if (name === 'LegOf') return kinds.includes('Right') && kinds.includes('Triangle');
  return name === 'SideOf' && /^(?:Triangle|Rectangle)$/.test(kinds.at(-1) ?? '') && !kinds.includes('Equilateral');
}

function assigned(diagram: Diagram, literals: readonly Call[], drawn: (measure: Call) => Sized[]): Call[] {
  const valued = literals.filter(
    ({ name, args }) => name === 'Equals' && isCall(args[0]) && constantValue(args[1] as Term),
  );
  const replacements = new Map<Call, Call[]>();
  for (const group of Map.groupBy(valued, ({ args }) => printLiteral(args[0] as Term)).values()) {
    const measure = group[0]?.args[0] as Call;
    const sized = group.length > 1 ? drawn(measure).sort((a, b) => a.size - b.size) : [];
    const isOrdered = sized.every(({ size }, at) => size > DISTINCT * (sized[at - 1]?.size ?? 0));
    if (sized.length !== group.length || !isOrdered) continue;
    const sizeGiven = ({ args }: Call): number => constantValue(args[1] as Term) as number;
    const shape = measure.args[0] as Call;
    group.sort((a, b) => sizeGiven(a) - sizeGiven(b));
    for (const [at, literal] of group.entries()) {
      const own = (sized[at] as Sized).measure;
      // The shape's kind was said only in passing.
      const kind = own.name === measure.name ? [] : [shape];
      replacements.set(literal, [...kind, call('Equals', own, literal.args[1] as Term)]);
      diagram.guess(
        literal.args[1] as Term,
        'The text parser gives the least value to what is drawn smallest, and so on.',
      );
    }
  }
  return literals.flatMap((literal) => replacements.get(literal) ?? [literal]);
}
