import { InputError } from '../../common/errors.ts';
import type { Construction } from './construction.ts';
import { MEANINGS, type Meaning, OPERATORS } from './meanings.ts';
import { fromSympy, sympyValue } from './sympy.ts';
import { type Condition, lettersOf } from './syntax.ts';

/** Turns conditions into literals, and gathers what their order of letters says about orientation. */
export class Translator {
  /** Triangles that run counterclockwise. */
  readonly counterclockwise: string[][] = [];
  readonly #construction: Construction;

  constructor(construction: Construction) {
    this.#construction = construction;
  }

  /** `size` is the number that the condition is said to equal. */
  translate({ name, args }: Condition, size: number | null = null): string[] {
    if (Object.hasOwn(OPERATORS, name)) {
      const sizeOf = (other: Condition | string | undefined): number | null =>
        name === 'Equal' && typeof other === 'string' ? sympyValue(other) : null;
      const parts = args.map((arg, index) =>
        typeof arg === 'string' ? fromSympy(arg) : this.translate(arg, sizeOf(args[1 - index]))[0],
      );
      if (name === 'Equal') return parts.slice(1).map((part) => `Equals(${parts[0]}, ${part})`);
      return [`${OPERATORS[name]}(${parts.join(', ')})`];
    }
    if (name === 'MeasureOfAngle') return [`MeasureOf(${this.#angle(lettersOf(args[0], 3), size)})`];
    if (name === 'AreaOfSector') return [`AreaOf(${this.#sector(lettersOf(args[0], 3))})`];
    if (!Object.hasOwn(MEANINGS, name)) throw new InputError(`${name} is not a predicate of FormalGeo7K`);
    const [kinds, ...templates] = MEANINGS[name] as Meaning;
    const values = kinds.map((kind, index): string[] => {
      if (kind === 'C') return [this.#construction.circle(lettersOf(args[index], 1).join())];
      return kind === 'A'
        ? [this.#arc(lettersOf(args[index], 3), name === 'MeasureOfArc' ? size : null)]
        : lettersOf(args[index], kind);
    });
    this.#orient(name, values);
    return templates.map((template) =>
      template.replace(/\{(\d)(?:\.(\d+))?\}/g, (_, index: string, places?: string) => {
        const value = values[Number(index)] as string[];
        return (places ? [...places].map((place) => value[Number(place)]) : value).join(', ');
      }),
    );
  }

  #orient(name: string, [first = [], second = []]: string[][]): void {
    const [a, b, c, d] = [...first, ...second] as [string, string, string, string];
    if (name === 'PerpendicularBetweenLine' && b === d) this.counterclockwise.push([a, b, c]);
    if (name === 'ParallelBetweenLine') this.counterclockwise.push([b, a, c], [a, c, d]);
    if (name === 'IsBisectorOfAngle') this.counterclockwise.push([c, a, b]);
  }

  /** Its letters run as at the corner of a counterclockwise polygon, so that the other order is the reflex angle. */
  #angle(points: string[], size: number | null): string {
    const isReflex = size !== null && size > 180;
    if (size !== 180) this.counterclockwise.push(isReflex ? points.toReversed() : points);
    return isReflex ? `Reflex(Angle(${points.join(', ')}))` : `Angle(${points.join(', ')})`;
  }

  #arc([circle = '', from = '', to = '']: string[], size: number | null): string {
    const [through] = this.#construction.passed(circle, from, to);
    const centre = this.#construction.centreOf(circle);
    if (size !== null && size !== 180) this.counterclockwise.push(size < 180 ? [centre, from, to] : [centre, to, from]);
    if (through) return `Arc(${from}, ${through}, ${to})`;
    return this.#isMajor(centre, from, to) ? `Major(Arc(${from}, ${to}))` : `Arc(${from}, ${to})`;
  }

  #sector([circle = '', from = '', to = '']: string[]): string {
    const centre = this.#construction.centreOf(circle);
    const sector = `Sector(${centre}, ${from}, ${to})`;
    return this.#isMajor(centre, from, to) ? `Major(${sector})` : sector;
  }

  /** Going counterclockwise is the long way round if the centre and the ends are known to run clockwise. */
  #isMajor(centre: string, from: string, to: string): boolean {
    return [...this.#construction.polygons, ...this.counterclockwise].some(
      (corners) => corners.length === 3 && [...corners, ...corners].join('').includes(centre + to + from),
    );
  }
}
