import { distanceTo } from '../../geometry/plane.ts';
import { centreOfCell, type Heatmap } from '../heatmap.ts';
import type { Observation } from '../observe.ts';
import { spanOf, type TracedLine } from './traced.ts';

const LEAST_HEAT = 0.2;
/** In cells: how far from a line its own heat reaches. */
const LINE_REACH = 2;

/** The map of circles, with the strokes that no straight line explains. The detector takes a gentle arc for a line. */
export function curvesIn({ lines, circles }: Observation, straight: readonly TracedLine[]): Heatmap {
  const spans = straight.map(spanOf);
  const values = circles.values.slice();
  for (let index = 0; index < values.length; index++) {
    const heat = lines.values[index] as number;
    if (heat < LEAST_HEAT) continue;
    const place = centreOfCell(lines, index);
    if (spans.every((span) => distanceTo(span, place) > LINE_REACH * lines.cell))
      values[index] = Math.max(values[index] as number, heat);
  }
  return { ...circles, values };
}
