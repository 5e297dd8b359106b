import { printMath } from '../../language/math.ts';
import { type Call, isCall, pointNamesIn, type Term } from '../../language/term.ts';
import { atom, call } from '../figure/terms.ts';
import type { FigureClaims } from '../reading/problem.ts';
import type { Statement } from '../verdict.ts';

/** A point that the solver drew. */
export interface AddedPoint {
  name: string;
  title: string;
  /** The indices of the literals that define it. */
  literals: number[];
  /** Such as "H is the midpoint of AB". Its first point is this one. */
  definition: Statement;
}

export function addedPoints({ added = new Map(), terms }: FigureClaims): AddedPoint[] {
  const defining = [...added].filter(([literal]) => terms.has(literal));
  return [...Map.groupBy(defining, ([, title]) => title)].map(([title, entries]) => {
    const literals = entries.map(([literal]) => literal);
    const own = literals.map((literal) => terms.get(literal) as Call);
    const others = new Set([...terms].flatMap(([literal, term]) => (added.has(literal) ? [] : pointNamesIn(term))));
    const inAll = pointNamesIn(own[0] as Call).filter((each) => own.every((term) => pointNamesIn(term).includes(each)));
    const name =
      inAll.find((each) => title.endsWith(` ${each}`)) ?? (inAll.find((each) => !others.has(each)) as string);
    const pieces = [atom('point', name), ' is ', ...describe(name, own)].map((piece) =>
      typeof piece === 'string' ? { text: piece, latex: `\\text{${piece}}` } : printMath(piece),
    );
    const definition = {
      text: pieces.map(({ text }) => text).join(''),
      latex: pieces.map(({ latex }) => latex).join(''),
      points: [...new Set([name, ...own.flatMap(pointNamesIn)])],
    };
    return { name, title, literals, definition };
  });
}

function describe(name: string, literals: readonly Call[]): (string | Term)[] {
  const others = (term: Term): Term[] =>
    pointNamesIn(term).flatMap((each) => (each === name ? [] : atom('point', each)));
  const all = (predicate: Call['name']): Call[] => literals.filter((term) => isCall(term, predicate));
  const [line, otherLine] = all('PointLiesOnLine').map((term) => call('Line', ...others(term)));
  const [circle, otherCircle] = all('PointLiesOnCircle').map(({ args }) => args[1]);
  const [upright, base] = all('Perpendicular')[0]?.args ?? [];
  const halved = all('IsMidpointOf')[0]?.args[1];
  if (halved) return ['the midpoint of ', halved];
  if (upright && base) return ['the foot of the perpendicular from ', ...others(upright), ' to line ', base];
  if (circle && otherCircle) return ['the point where ', circle, ' touches ', otherCircle];
  if (circle && line) return ['the point where ', line, ' touches ', circle];
  if (line && otherLine) return ['the point where lines ', line, ' and ', otherLine, ' meet'];
  return literals.flatMap((term, index) => [index === 0 ? 'the point such that ' : ' and ', term]);
}
