import type { Arc, Circle, Formalization, Literal } from './formalization.ts';

// The history stores who made each line under these texts, so their wording must stay.

export const describeLiteral = ({ text, origin }: Literal): string => (origin === 'text' ? `${text} (question)` : text);
export const describeArc = ({ center, from, to }: Arc): string => `arc ${from}${to} about ${center}`;
export const describeCircle = ({ center, radius }: Circle): string =>
  `circle ${center}${radius === undefined ? '' : ` of radius ${radius}`}`;

function itemsOf({ points, lines, circles, arcs, literals }: Formalization): Set<string> {
  return new Set([
    ...points.map(({ name, x, y }) => `keypoint ${name} at ${x.toFixed(2)}, ${y.toFixed(2)}`),
    ...lines.map((ends) => `line ${ends.join('')}`),
    ...circles.map(describeCircle),
    ...arcs.map(describeArc),
    ...literals.map(describeLiteral),
  ]);
}

/** What goes (−) and what comes (+) on the way from one formalization to another. */
export function describeDifference(from: Formalization, to: Formalization): string[] {
  const [before, after] = [itemsOf(from), itemsOf(to)];
  return [
    ...[...before].filter((item) => !after.has(item)).map((item) => `− ${item}`),
    ...[...after].filter((item) => !before.has(item)).map((item) => `+ ${item}`),
  ];
}
