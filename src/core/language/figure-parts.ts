/** The objects on a diagram that a literal or a proof step speaks of, by point name. */
export interface FigureParts {
  points: string[];
  segments: [string, string][];
  /** The vertex is in the middle. */
  angles: [string, string, string][];
  /** Two ends for a minor arc; with three points the arc passes through the middle one. */
  arcs: string[][];
  /** Centres. */
  circles: string[];
  polygons: string[][];
}

export function noParts(): FigureParts {
  return { points: [], segments: [], angles: [], arcs: [], circles: [], polygons: [] };
}
