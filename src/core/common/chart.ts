export interface ChartPoint {
  /** Each panel is a plot of its own, on the same scale. */
  panel: string;
  /** A group of bars, or a place along a line. */
  at: string | number;
  series: string;
  /** From 0 to 1. */
  value: number;
  interval?: [number, number];
  /** The part of the value that comes from guesses. */
  guessed?: number;
  /** The runs behind this value are not finished. */
  isIncomplete?: boolean;
}

export interface Chart {
  kind: 'bars' | 'lines';
  title: string;
  /** What a reader must know to judge the values. */
  caption: string;
  /** Why the values are not final. */
  warning?: string;
  /** In the order of the legend. */
  series: string[];
  /** The label of the axis of values. */
  measure: string;
  /** The label of a line chart's horizontal axis. */
  along?: string;
  isPercent: boolean;
  points: ChartPoint[];
}

/** A reader cannot tell more colours apart. */
export const MOST_SERIES = 10;

export const PICTURE_FORMATS = ['svg', 'png'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];
