/** Where an incidence comes from: a literal's index, or undefined for one that only the diagram shows. */
export type IncidenceSource = number | undefined;

export interface CollinearPoints {
  /** The second lies between the others, unless `isOrdered` is false. */
  points: readonly [number, number, number];
  isOrdered: boolean;
  source: IncidenceSource;
}

export interface FigureCircle {
  centre: number;
  /** The ways in which literals write the radius, which tell concentric circles apart. */
  tags: string[];
  points: number[];
  sources: Map<number, IncidenceSource>;
}

/** A maximal line. */
export interface Line {
  points: number[];
  collinearities: CollinearPoints[];
}

export function mergeLines(collinearities: readonly CollinearPoints[]): Line[] {
  return collinearities.reduce(withCollinearity, []);
}

/** Lines that share two points are one. The line that has the new triple comes last. */
export function withCollinearity(lines: Line[], collinearity: CollinearPoints): Line[] {
  const merged: Line = { points: [...collinearity.points], collinearities: [collinearity] };
  for (let others = lines; ; ) {
    const overlapping = others.find((line) => line.points.filter((p) => merged.points.includes(p)).length > 1);
    if (!overlapping) return [...others, { ...merged, points: merged.points.sort((a, b) => a - b) }];
    others = others.filter((line) => line !== overlapping);
    merged.points = [...new Set([...overlapping.points, ...merged.points])];
    merged.collinearities.unshift(...overlapping.collinearities);
  }
}

/** Few of a line's collinearities that together put these points on it. */
export function collinearitiesFor(line: Line, points: readonly number[]): CollinearPoints[] {
  const cover = (some: CollinearPoints[]): boolean =>
    mergeLines(some).some((merged) => points.every((point) => merged.points.includes(point)));
  const direct = line.collinearities.find((each) => cover([each]));
  if (direct) return [direct];
  return line.collinearities.reduceRight((kept, each) => {
    const others = kept.filter((other) => other !== each);
    return cover(others) ? others : kept;
  }, line.collinearities);
}
