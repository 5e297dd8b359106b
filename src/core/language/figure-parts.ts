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

export function joinParts(all: readonly FigureParts[]): FigureParts {
  const kinds = Object.keys(noParts()) as (keyof FigureParts)[];
  return {
    ...noParts(),
    ...Object.fromEntries(kinds.map((kind) => [kind, all.flatMap<unknown>((parts) => parts[kind])])),
  };
}
