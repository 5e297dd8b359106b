import { type Box, distanceToBox } from '../../geometry/boxes.ts';
import { along, distance, type Position, type Segment } from '../../geometry/plane.ts';
import { type Ink, inkedPlaces } from '../../vision/ink.ts';

/** In heights of a line of text: the longest blank between two dashes. */
const LONGEST_BLANK = 0.45;
const LEAST_INKED_SHARE = 0.6;

/** Answers where a picture has ink. */
export class InkMap {
  readonly places: Position[];
  readonly cell: number;
  readonly #columns: number;
  readonly #inked: Set<number>;
  readonly #em: number;

  constructor(ink: Ink, em: number) {
    this.places = inkedPlaces(ink);
    this.cell = ink.cell;
    this.#columns = ink.columns;
    this.#em = em;
    this.#inked = new Set(this.places.map((place) => this.indexOf(place)));
  }

  indexOf({ x, y }: Position): number {
    return Math.floor(y / this.cell) * this.#columns + Math.floor(x / this.cell);
  }

  /** The indices of the cells within so many cells of one. */
  around(index: number, reach: number): number[] {
    const cells: number[] = [];
    for (let down = -reach; down <= reach; down++)
      for (let across = -reach; across <= reach; across++) cells.push(index + down * this.#columns + across);
    return cells;
  }

  isInked(place: Position): boolean {
    return this.around(this.indexOf(place), 1).some((index) => this.#inked.has(index));
  }

  /** Whether a solid or dashed stroke runs all along the segment. A text may interrupt it. */
  isStroke(segment: Segment, texts: readonly Box[] = []): boolean {
    const steps = Math.max(Math.ceil(distance(segment.from, segment.to) / this.cell), 1);
    let [inked, blank] = [0, 0];
    for (let step = 0; step <= steps; step++) {
      const place = along(segment, step / steps);
      if (this.isInked(place) || texts.some((box) => distanceToBox(box, place) === 0)) [inked, blank] = [inked + 1, 0];
      else if (++blank * this.cell > LONGEST_BLANK * this.#em) return false;
    }
    return inked >= LEAST_INKED_SHARE * steps;
  }
}
