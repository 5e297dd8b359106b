import type { Box } from '../geometry/boxes.ts';
import type { Position } from '../geometry/plane.ts';
import type { Rated, Reading } from './reading.ts';

const hundredths = (value: number): number => Math.round(100 * value) / 100;

/** The reading in the pixels of an image `factor` times as large, without digits that mean nothing. */
export function scaled(reading: Reading, factor: number): Reading {
  const pixels = (value: number): number => hundredths(value * factor);
  const tidy = <Item extends Rated>(item: Item): Item => ({
    ...item,
    confidence: hundredths(item.confidence),
    risk: undefined,
  });
  const boxOf = ({ box }: { box: Box }): Box => ({
    left: pixels(box.left),
    top: pixels(box.top),
    right: pixels(box.right),
    bottom: pixels(box.bottom),
  });
  const placeOf = ({ x, y }: Position): Position => ({ x: pixels(x), y: pixels(y) });
  const { page } = reading;
  return {
    points: reading.points.map((point) =>
      tidy({
        ...point,
        ...placeOf(point),
        ...(point.printed && { printed: tidy(point.printed) }),
      }),
    ),
    lines: reading.lines.map(tidy),
    circles: reading.circles.map((circle) => tidy({ ...circle, radius: pixels(circle.radius) })),
    arcs: reading.arcs.map(tidy),
    literals: reading.literals.map(tidy),
    tints: reading.tints.map((tint) => ({ ...tint, ...placeOf(tint) })),
    namedLines: reading.namedLines?.map(tidy),
    labels: reading.labels,
    texts: reading.texts.map(({ names: _, ...text }) =>
      tidy({ ...text, box: boxOf(text), tip: text.tip && placeOf(text.tip) }),
    ),
    page: page && {
      em: pixels(page.em),
      marks: page.marks.map((mark) => tidy({ ...mark, box: boxOf(mark), variants: mark.variants.map(hundredths) })),
      ink: { ...page.ink, cell: page.ink.cell * factor },
    },
  };
}
