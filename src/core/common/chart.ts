export interface ChartPoint {
  /** Each panel is a plot of its own, on the same scale. */
  panel: string;
  /** A group of bars, or a place along a line. */
  at: string | number;
  series: string;
  /** From 0 to 1. */
  value: number;
  interval?: [number, number];
}

export interface Chart {
  kind: 'bars' | 'lines';
  title: string;
  /** What the values are. */
  measure: string;
  /** What lines run along. */
  along?: string;
  isPercent: boolean;
  points: ChartPoint[];
}

export const PICTURE_FORMATS = ['svg', 'png'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];
