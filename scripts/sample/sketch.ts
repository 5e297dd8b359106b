import type { Vector } from './plane.ts';

/** A sample problem before it is drawn. */
export interface Sketch {
  id: string;
  split: 'train' | 'val';
  text: string;
  shape: string;
  goal: 'Angle' | 'Length' | 'Area';
  choices: string[];
  answer: string;
  /** To scale, in any unit, with y upwards. */
  points: Record<string, Vector>;
  /** PGPS9K clauses. They are drawn, and become the diagram's literals. */
  structure: string[];
  marks: string[];
  /** The text's literals. */
  says: string[];
  /** A fault in the labels that the picture does not have: a literal mistyped or added, or a keypoint moved. */
  planted?: { mistype: [right: string, wrong: string] } | { add: string } | { move: string; by: Vector };
}

/** Structure clauses from a shorthand with one-letter points: `lines('AB BCD')`. */
export function lines(runs: string): string[] {
  return runs.split(' ').map((run) => `line ${[...run].join(' ')}`);
}

export function circle(centre: string, rim: string): string {
  return `\\odot ${centre} lieson ${[...rim].join(' ')}`;
}
