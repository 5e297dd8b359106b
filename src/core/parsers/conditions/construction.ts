import { InputError } from '../../common/errors.ts';
import { cornersOf, pairsOf, sidesOf, uniqueBy } from '../../common/lists.ts';
import { type Condition, lettersOf } from './syntax.ts';

/** What a problem's `construction_cdl` says: what lies on what, and in which order. */
export class Construction {
  readonly straightLines: string[][] = [];
  /** By the circle's name, counterclockwise. */
  readonly circlePoints = new Map<string, string[]>();
  readonly #segments: [string, string][] = [];
  readonly #faces: string[][] = [];
  readonly #centres = new Map<string, string>();

  add({ name, args }: Condition): void {
    if (name === 'Collinear') this.straightLines.push(lettersOf(args[0]));
    else if (name === 'Cocircular')
      this.circlePoints.set(lettersOf(args[0], 1).join(), args[1] ? lettersOf(args[1]) : []);
    else if (name === 'IsCentreOfCircle') this.#centres.set(lettersOf(args[1], 1).join(), lettersOf(args[0], 1).join());
    else if (name === 'Shape')
      this.#addShape(args.map((edge) => lettersOf(edge, 1, 2, 3)).filter(({ length }) => length > 1));
    else throw new InputError(`${name} is not a predicate of construction`);
  }

  get lines(): [string, string][] {
    const all = [...this.straightLines.flatMap((line) => pairsOf(line)), ...this.#segments];
    return uniqueBy(
      all.filter(([a, b]) => a !== b),
      (ends) => ends.toSorted().join(),
    );
  }

  /** A circle's name is not a point. Where no centre is stated, it gets one that no point is called. */
  centreOf(circle: string): string {
    const lists = [...this.straightLines, ...this.circlePoints.values(), ...this.#segments];
    const isTaken = [...lists.flat(), ...this.#centres.values()].includes(circle);
    return this.#centres.get(circle) ?? (isTaken ? `${circle}0` : circle);
  }

  circle(name: string): string {
    const centre = this.centreOf(name);
    const concentric = [...this.circlePoints.keys()].filter((other) => this.centreOf(other) === centre);
    const index = [...this.circlePoints.keys()].indexOf(concentric[0] as string);
    return concentric.length > 1
      ? `Circle(${centre}, radius_${index}_${concentric.indexOf(name)})`
      : `Circle(${centre})`;
  }

  /** The points that an arc passes on its way counterclockwise. */
  passed(circle: string, from: string, to: string): string[] {
    const onCircle = this.circlePoints.get(circle) ?? [];
    const onwards = [...onCircle, ...onCircle].slice(onCircle.indexOf(from) + 1);
    return onCircle.includes(from) && onCircle.includes(to) ? onwards.slice(0, onwards.indexOf(to)) : [];
  }

  areCollinear(points: readonly string[]): boolean {
    return this.straightLines.some((line) => points.every((point) => line.includes(point)));
  }

  get incidences(): string[] {
    return [
      ...this.straightLines.flatMap((line) =>
        line.slice(1, -1).map((point, index) => `PointLiesOnLine(${point}, Line(${line[index]}, ${line.at(-1)}))`),
      ),
      ...[...this.circlePoints].flatMap(([name, onCircle]) =>
        onCircle.map((point) => `PointLiesOnCircle(${point}, ${this.circle(name)})`),
      ),
    ];
  }

  /** Polygons that run counterclockwise, without their straight corners. */
  get polygons(): string[][] {
    return [...this.#faces, ...this.circlePoints.values()]
      .map((corners) => cornersOf(corners).flatMap((triple) => (this.areCollinear(triple) ? [] : triple[1])))
      .filter((corners) => corners.length > 2 && new Set(corners).size === corners.length);
  }

  #addShape(written: string[][]): void {
    const edges = written.map((letters) => {
      const [from, to] = letters.slice(-2) as [string, string];
      return { from, to, isArc: letters.length === 3 };
    });
    for (const { from, to, isArc } of edges) if (!isArc) this.#segments.push([from, to]);
    const [first, second] = edges;
    if (edges.length === 2 && first && second && !first.isArc && !second.isArc && first.to === second.from) {
      this.#faces.push([first.from, first.to, second.to]);
      return;
    }
    // An arc is always written counterclockwise. A face outside its circle runs along it backwards, and lies within the
    // polygon of its corners. A face inside may bulge so far that its corners run either way.
    const path = edges.map((edge) => (edge.isArc ? { ...edge, from: edge.to, to: edge.from } : edge));
    if (sidesOf(path).every(([edge, next]) => edge.to === next.from)) this.#faces.push(path.map(({ from }) => from));
  }
}
