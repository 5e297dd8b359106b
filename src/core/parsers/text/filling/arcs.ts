import type { Triple } from '../../../common/lists.ts';
import { isCall, type Term } from '../../../language/term.ts';
import { cross } from '../../../solver/figure/layout.ts';
import { call } from '../../../solver/figure/terms.ts';
import type { Diagram } from './diagram.ts';

/**
 * FormalGeo7K names an arc by its circle and its ends, counterclockwise: arc OAB runs from A to B on ⊙O. A centre is on
 * no arc of its own circle, so this cannot be mistaken.
 */
export function arcOnCircle(diagram: Diagram, term: Term): Term | undefined {
  const { figure, sketch } = diagram;
  const points =
    isCall(term, 'Arc') && term.args.length === 3 ? diagram.read((scope) => scope.points.of(term)) : undefined;
  const [centre, from, to] = (points ?? []) as Triple;
  const circle = figure.circles.find(
    (each) => each.centre === centre && each.points.includes(from) && each.points.includes(to),
  );
  if (!circle) return undefined;
  const minor = diagram.named('Arc', [from, to]);
  const through =
    sketch && circle.points.find((point) => point !== from && point !== to && cross(sketch, from, point, to) < 0);
  if (through !== undefined) return diagram.named('Arc', [from, through, to]);
  return sketch && cross(sketch, centre, from, to) > 0 && !figure.collinear(from, centre, to)
    ? call('Major', minor)
    : minor;
}
