import type { Rated, Reading } from './reading.ts';

const hundredths = (value: number): number => Math.round(100 * value) / 100;

/** The reading in the pixels of an image `factor` times as large, without digits that mean nothing. */
export function scaled(reading: Reading, factor: number): Reading {
  const pixels = (value: number): number => hundredths(value * factor);
  const tidy = <Item extends Rated>(item: Item): Item => ({ ...item, confidence: hundredths(item.confidence) });
  return {
    points: reading.points.map((point) =>
      tidy({
        ...point,
        x: pixels(point.x),
        y: pixels(point.y),
        ...(point.printed && { printed: tidy(point.printed) }),
      }),
    ),
    lines: reading.lines.map(tidy),
    circles: reading.circles.map((circle) => tidy({ ...circle, radius: pixels(circle.radius) })),
    arcs: reading.arcs.map(tidy),
    literals: reading.literals.map(tidy),
    tints: reading.tints.map(({ x, y, colour }) => ({ x: pixels(x), y: pixels(y), colour })),
    namedLines: reading.namedLines?.map(tidy),
    labels: reading.labels,
    texts: reading.texts.map(({ box: { left, top, right, bottom }, names: _, ...text }) =>
      tidy({ ...text, box: { left: pixels(left), top: pixels(top), right: pixels(right), bottom: pixels(bottom) } }),
    ),
  };
}
