import type { Formalization } from './formalization.ts';

function itemsOf({ points, lines, circles, arcs, literals }: Formalization): Set<string> {
  return new Set([
    ...points.map(({ name, x, y }) => `keypoint ${name} at ${x.toFixed(2)}, ${y.toFixed(2)}`),
    ...lines.map((ends) => `line ${ends.join('')}`),
    ...circles.map(({ center, radius }) => `circle ${center}${radius === undefined ? '' : ` of radius ${radius}`}`),
    ...arcs.map(({ center, from, to }) => `arc ${from}${to} about ${center}`),
    ...literals.map(({ text, origin }) => (origin === 'text' ? `${text} (question)` : text)),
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
