import { firstResult } from '../common/lists.ts';
import { parseLiteral } from './parse.ts';
import { printLiteral } from './print.ts';
import { type Call, isCall, pointArgs, pointNamesIn, type Term } from './term.ts';

/** As in `Line(A,A)`, a side that equals itself, or a point that lies on a segment or circle named after it. */
export function pointNamedTwice(literal: Call): string | undefined {
  const [first, second] = literal.args;
  if (first && second && printLiteral(first) === printLiteral(second)) return pointNamesIn(first)[0];
  return impossibleRepeat(literal) ?? (literal.name === 'PointLiesOnLine' ? namedAfter(literal) : undefined);
}

/** A point that is named twice in a way that no figure can have. Other repeats are merely true of every figure. */
export function impossibleRepeat(literal: Call): string | undefined {
  const repeated = repeatIn(literal);
  if (repeated) return repeated;
  if (literal.name === 'IsReflectionOf') {
    const [image = '', original = '', ...mirror] = pointNamesIn(literal);
    return image === original ? undefined : [image, original].find((name) => mirror.includes(name));
  }
  return isCall(literal, 'PointLiesOnCircle', 'IsMidpointOf') ? namedAfter(literal) : undefined;
}

/** The first point that stands twice in one list of points. */
function repeatIn(term: Term): string | undefined {
  if (!isCall(term)) return undefined;
  const names = pointArgs(term);
  return names ? names.find((name, index) => names.indexOf(name) < index) : firstResult(term.args, repeatIn);
}

function namedAfter({ args: [point, figure] }: Call): string | undefined {
  const isOwn =
    point?.kind === 'point' && isCall(figure, 'Line', 'Circle') && pointNamesIn(figure).includes(point.name);
  return isOwn ? point.name : undefined;
}

/** What to tell someone whose edit, such as a merge, has made literals name one point twice. */
export function describeCollapsed(before: readonly string[], after: readonly string[]): string | undefined {
  const collapsed = after.filter((text) => {
    const { term } = parseLiteral(text);
    return !before.includes(text) && term && pointNamedTwice(term);
  });
  return collapsed.length > 0
    ? `These now name a point twice, and prove nothing. Correct or remove them: ${collapsed.join('; ')}`
    : undefined;
}
