import type { Gap } from '../audit/account/entries.ts';
import type { DrawnFigure } from '../audit/drawn-figure.ts';
import { sidesOf } from '../common/lists.ts';
import type { Edit } from '../editing/edits.ts';
import { distanceToBox } from '../geometry/boxes.ts';
import { distance, distanceTo } from '../geometry/plane.ts';
import { isCall, pointNamesIn, walk } from '../language/term.ts';
import { namesAskedIn } from '../parsers/text/parse-text.ts';
import { type Keypoint, pointNames } from '../problem/formalization.ts';
import { BELIEVED, type Evidence, NONE, read } from './evidence.ts';
import type { Mending } from './mending.ts';
import type { Witnesses } from './witnesses.ts';

/** In heights of a line of text: how near an arrow's head is to what it points at. */
const POINTED_AT = 1;

/** Weighs the edits to keypoints, names and strokes. */
export class FigureTrust {
  readonly #mending: Mending;
  readonly #drawn: DrawnFigure;
  readonly #witnesses: Witnesses;
  readonly #isProven: boolean;
  readonly #asked: string[];

  constructor(mending: Mending, drawn: DrawnFigure, witnesses: Witnesses, isProven: boolean) {
    this.#mending = mending;
    this.#drawn = drawn;
    this.#witnesses = witnesses;
    this.#isProven = isProven;
    this.#asked = namesAskedIn(mending.problem.text);
  }

  weigh(edit: Edit, gap: Gap): Evidence {
    if (edit.kind === 'place') return this.#placing(edit.place, gap);
    if (edit.kind === 'rename') return this.#renaming(edit.rename.names, gap);
    if (edit.kind === 'unplace') {
      const point = this.#drawn.drawing.points.get(edit.unplace);
      if (point && ((!this.#isDraft() && this.#isSeen(point)) || this.#witnesses.placing(point).length > 0))
        return NONE;
    }
    return edit.kind === 'erase' && !this.#mayErase(edit.erase) ? NONE : read(gap);
  }

  /** A keypoint stays where another formalization has it. */
  mayMove(name: string): boolean {
    const own = this.#drawn.drawing.points.get(name);
    return !own || this.#witnesses.placing(own).length === 0;
  }

  isInDoubt(name: string): boolean {
    return this.#mending.account.gaps.some(({ kind, points }) => kind === 'keypoint' && points.includes(name));
  }

  #placing(point: Keypoint, gap: Gap): Evidence {
    const own = this.#drawn.drawing.points.get(point.name);
    const backers = this.#witnesses.placing(point);
    if (own) return this.#isPointedAt(own, point) && backers.length === 0 ? NONE : read(gap, backers);
    if (pointNames(this.#mending.figure).has(point.name)) backers.push('the literals');
    else if (this.#asked.includes(point.name)) backers.push('the question');
    if (backers.length === 0 && (this.#isProven || this.#isBesideArrow(point))) return NONE;
    return read(gap, backers);
  }

  #renaming([first, ...displaced]: [string, string][], gap: Gap): Evidence {
    const [from = '', to = ''] = first ?? [];
    const [own, holder] = [from, to].map((name) => this.#drawn.drawing.points.get(name));
    if (!own) return NONE;
    const backers = this.#witnesses.placing({ ...own, name: to }, true);
    if (backers.length === 0 && holder && this.#isPointedAt(holder, own)) return NONE;
    if (this.#asked.includes(to) && displaced.length === 0) backers.push('the question');
    return backers.length === 0 && this.#isProven ? NONE : read(gap, backers);
  }

  /**
   * A line between points that are out of place says nothing of the ink. One that a literal names, or that runs along
   * another, is still meant.
   */
  #mayErase(ends: readonly string[]): boolean {
    const isNamed = this.#drawn.stated
      .flatMap(({ term }) => [...walk(term)].filter((part) => isCall(part, 'Line', 'Angle')))
      .flatMap((part) => sidesOf(pointNamesIn(part)).slice(0, -1))
      .some((side) => ends.every((end) => side.includes(end)));
    const { drawing, slack } = this.#drawn;
    const places = ends.flatMap((end) => drawing.points.get(end) ?? []);
    const isNearlyDrawn = drawing.lines.some(
      (line) =>
        !places.every((place) => place === line.from || place === line.to) &&
        places.every((place) => distanceTo(line, place) <= slack),
    );
    // A short chord runs along its arc, and along any tangent there.
    const isChord = this.#drawn.circleThrough(places) !== undefined;
    return !isNamed && (isChord || !isNearlyDrawn) && !ends.some((end) => this.isInDoubt(end));
  }

  /** A name may reach its point by an arrow, and then stands nearer to `other`, which it does not mean. */
  #isPointedAt(point: Keypoint, other: Keypoint): boolean {
    const { page, points = [] } = this.#mending.problem.reading ?? {};
    const reach = POINTED_AT * (page?.em ?? 0);
    return (
      distance(point, other) > reach &&
      points.some((seen) => distance(seen, point) <= reach / 2) &&
      this.#isBesideArrow(point)
    );
  }

  /** The parser is no witness for the keypoints of its own draft. */
  #isDraft(): boolean {
    const { formalization, drafted = [] } = this.#mending.problem;
    const own = formalization.literals.filter(({ origin }) => origin === 'diagram');
    return formalization.points.length === 0 || (own.length > 0 && own.every(({ text }) => drafted.includes(text)));
  }

  /** A dot that no literal needs is still a point of the picture. */
  #isSeen(point: Keypoint): boolean {
    const { page, points = [] } = this.#mending.problem.reading ?? {};
    const reach = (POINTED_AT * (page?.em ?? 0)) / 3;
    return points.some((seen) => seen.confidence >= BELIEVED.alone && distance(seen, point) <= reach);
  }

  #isBesideArrow(point: Keypoint): boolean {
    const page = this.#mending.problem.reading?.page;
    return (
      page?.marks.some(
        ({ family, box }) =>
          (family === 'head' || family === 'arrow') && distanceToBox(box, point) <= POINTED_AT * page.em,
      ) === true
    );
  }
}
