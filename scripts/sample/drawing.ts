import { parseLiteral } from '../../src/core/language/parse.ts';
import { printLiteral } from '../../src/core/language/print.ts';
import { type Call, isCall, pointArgs, type Term } from '../../src/core/language/term.ts';
import type { Formalization } from '../../src/core/problem/formalization.ts';
import { between, DEGREE, distance, heading, polar, turn, type Vector } from './plane.ts';

const STROKE = '#1769aa';
const MARK = '#d6246e';
const FONT_SIZE = 26;

/** A textbook figure as SVG: the lines and circles, the marks that the diagram's literals call for, and the names. */
export class Drawing {
  readonly #figure: Formalization;
  readonly #radius: number;
  readonly #parts: string[] = [];
  /** Angles that hold a measure, and so have no room for a name. */
  readonly #labelled: { vertex: Vector; heading: number }[] = [];

  /** `radius` is that of the figure's circle, if it has one. */
  constructor(figure: Formalization, radius: number) {
    this.#figure = figure;
    this.#radius = radius;
    for (const ends of figure.lines)
      this.#path(
        ends.map((name) => this.#at(name)),
        STROKE,
        2.6,
      );
    for (const { center } of figure.circles) {
      const [x, y] = this.#at(center);
      this.#parts.push(`<circle cx="${x}" cy="${y}" r="${radius}" stroke="${STROKE}" stroke-width="2.6"/>`);
    }
    for (const { text } of figure.literals) this.#mark(parseLiteral(text).term);
    for (const { name } of figure.points) this.#name(name);
  }

  toSvg(width: number, height: number): string {
    const style = `fill="none" stroke-linecap="round" font-family="Liberation Serif" font-size="${FONT_SIZE}"`;
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ${style}>${this.#parts.join('')}</svg>`;
  }

  #mark(literal: Call | null): void {
    if (!literal || !['Equals', 'Parallel', 'Perpendicular'].includes(literal.name)) return;
    const [first = [], second = []] = literal.args.map((arg) => pointsIn(arg).map((name) => this.#at(name)));
    if (literal.name === 'Perpendicular') this.#rightAngle(first, second);
    else if (literal.name === 'Parallel') for (const line of [first, second]) this.#arrow(line);
    else if (second.length > 0) for (const line of [first, second]) this.#tick(line);
    else if (first.length === 2) this.#length(first, printLiteral(literal.args[1] as Term));
    else this.#angle(first, printLiteral(literal.args[1] as Term));
  }

  /** The first line ends at the foot. */
  #rightAngle(first: Vector[], second: Vector[]): void {
    const [a, b] = first as [Vector, Vector];
    const offLine = (point: Vector): number => second.reduce((sum, end) => sum + distance(point, end), 0);
    const [foot, tip] = offLine(a) < offLine(b) ? [a, b] : [b, a];
    const along = heading(foot, second.findLast((end) => distance(end, foot) > 1) ?? tip);
    const up = polar(16, heading(foot, tip), foot);
    this.#path([up, polar(16, along, up), polar(16, along, foot)], MARK);
  }

  #arrow(line: Vector[]): void {
    const [a, b] = line as [Vector, Vector];
    const tip = between(a, b, 0.8);
    this.#path([polar(13, heading(b, a) - 30, tip), tip, polar(13, heading(b, a) + 30, tip)], MARK, 2.6);
  }

  #tick(line: Vector[]): void {
    const [a, b] = line as [Vector, Vector];
    this.#path(
      [-90, 90].map((side) => polar(9, heading(a, b) + side, between(a, b))),
      MARK,
    );
  }

  /** Beside the middle, on the side away from the rest of the figure. */
  #length(line: Vector[], value: string): void {
    const [a, b] = line as [Vector, Vector];
    const across = heading(a, b) + 90;
    const gap = 18 + Math.abs(Math.cos(across * DEGREE)) * (value.length - 1) * 6;
    const crowding = (spot: Vector): number =>
      this.#figure.points.reduce((sum, { x, y }) => sum - distance(spot, [x, y]), 0);
    const [spot] = [gap, -gap]
      .map((step) => polar(step, across, between(a, b)))
      .sort((p, q) => crowding(p) - crowding(q));
    this.#write(spot as Vector, value);
  }

  #angle(corner: Vector[], value: string): void {
    const [a, vertex, b] = corner as [Vector, Vector, Vector];
    const from = heading(vertex, a);
    const sweep = turn(from, heading(vertex, b));
    const radius = Math.abs(sweep) > 90 ? 22 : 30;
    this.#path(
      Array.from({ length: 25 }, (_, step) => polar(radius, from + (sweep * step) / 24, vertex)),
      MARK,
    );
    const label = /[+-]/.test(value) ? `(${value})°` : `${value}°`;
    const middle = from + sweep / 2;
    this.#labelled.push({ vertex, heading: middle });
    const halfWidth = label.length * 5.8;
    const reach = (degrees: number): number =>
      Math.abs(Math.cos(degrees * DEGREE)) * halfWidth + Math.abs(Math.sin(degrees * DEGREE)) * 11;
    const clearOfSides =
      (Math.max(reach(from + 90), reach(from + sweep + 90)) + 3) / Math.abs(Math.sin((sweep / 2) * DEGREE));
    this.#write(polar(Math.max(radius + reach(middle) + 6, clearOfSides), middle, vertex), label);
  }

  /** In the widest gap between the strokes that leave the point. */
  #name(name: string): void {
    const spot = this.#at(name);
    const others = this.#figure.lines
      .filter((line) => line.includes(name))
      .flat()
      .filter((end) => end !== name);
    const strokes = others.map((end) => heading(spot, this.#at(end)));
    strokes.push(...this.#labelled.filter(({ vertex }) => distance(vertex, spot) < 1).map((angle) => angle.heading));
    for (const { center } of this.#figure.circles) {
      const inward = heading(spot, this.#at(center));
      if (Math.abs(distance(spot, this.#at(center)) - this.#radius) < 1) strokes.push(inward - 80, inward, inward + 80);
    }
    const room = (degrees: number): number => Math.min(...strokes.map((each) => Math.abs(turn(each, degrees))));
    const headings = Array.from({ length: 72 }, (_, step) => 90 + step * 5);
    const [best = 0] = headings.sort((a, b) => Math.round(room(b)) - Math.round(room(a)));
    this.#parts.push(`<circle cx="${spot[0]}" cy="${spot[1]}" r="3.6" fill="${STROKE}"/>`);
    this.#write(polar(room(best) < 65 ? 25 : 20, best, spot), name);
  }

  #write([x, y]: Vector, text: string): void {
    const typeset = text
      .replace(/[+-]/g, (sign) => (sign === '+' ? ' + ' : ' − '))
      .replace(/[A-Za-z]/g, '<tspan font-style="italic">$&</tspan>');
    const place = `x="${x}" y="${y + FONT_SIZE / 3}" text-anchor="middle"`;
    this.#parts.push(`<text ${place} fill="#111" xml:space="preserve">${typeset}</text>`);
  }

  #path(spots: Vector[], colour: string, width = 1.8): void {
    this.#parts.push(`<polyline points="${spots.join(' ')}" stroke="${colour}" stroke-width="${width}"/>`);
  }

  #at(name: string): Vector {
    const point = this.#figure.points.find((each) => each.name === name);
    if (!point) throw new Error(`The sketch has no point ${name}.`);
    return [point.x, point.y];
  }
}

function pointsIn(term: Term): string[] {
  if (isCall(term, 'LengthOf', 'MeasureOf')) return term.args.flatMap(pointsIn);
  return (isCall(term, 'Line', 'Angle') && pointArgs(term)) || [];
}
