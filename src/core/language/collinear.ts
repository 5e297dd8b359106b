import { getOrInsert } from '../common/lists.ts';
import { type Call, isCall, pointArgs } from './term.ts';

/** Far above any real figure; it bounds the closure on contradictory input. */
const MAX_TRIPLES = 4000;

export type Betweenness = [end: string, middle: string, end: string];

/** Which points share a line, and in what order, as far as the literals say. */
export class Collinearity {
  /** For a vertex and a point seen from it: other points on the same ray. */
  readonly #sameRay = new Map<string, string[]>();
  readonly #lines: Set<string>[] = [];

  constructor(literals: Iterable<Call>) {
    const all = [...literals];
    const given = all.flatMap(betweenness);
    const unordered = all.flatMap((literal) => (literal.name === 'Collinear' ? [pointArgs(literal) ?? []] : []));
    for (const points of [...given, ...unordered]) this.#joinLine(points);
    for (const [end, middle, far] of closure(given).flatMap(bothWays)) {
      push(this.#sameRay, `${end} ${middle}`, far);
      push(this.#sameRay, `${end} ${far}`, middle);
    }
  }

  /** The same name for every point on the ray from `vertex` through `point`. */
  rayName(vertex: string, point: string): string {
    const onRay = new Set([point]);
    for (const known of onRay) for (const other of this.#sameRay.get(`${vertex} ${known}`) ?? []) onRay.add(other);
    return [...onRay].sort()[0] as string;
  }

  isBetween(point: string, a: string, b: string): boolean {
    return this.rayName(a, point) === this.rayName(a, b) && this.rayName(b, point) === this.rayName(b, a);
  }

  /** All points on the line through two, sorted by name. */
  lineThrough(a: string, b: string): string[] {
    return [...(this.#lines.find((line) => line.has(a) && line.has(b)) ?? [a, b])].sort();
  }

  #joinLine(points: Iterable<string>): void {
    const joined = new Set(points);
    const index = this.#lines.findIndex((line) => [...joined].filter((point) => line.has(point)).length > 1);
    if (index < 0) this.#lines.push(joined);
    else this.#joinLine([...joined, ...(this.#lines.splice(index, 1)[0] ?? [])]);
  }
}

function push(map: Map<string, string[]>, key: string, value: string): void {
  getOrInsert(map, key, () => []).push(value);
}

export function betweenness(literal: Call): Betweenness[] {
  const [point, line] = literal.args;
  if (!isCall(literal, 'PointLiesOnLine', 'IsMidpointOf') || point?.kind !== 'point' || !isCall(line, 'Line'))
    return [];
  const [a, b] = pointArgs(line) ?? [];
  return a && b ? [[a, point.name, b]] : [];
}

const bothWays = (triple: Betweenness): Betweenness[] => [triple, triple.toReversed() as Betweenness];

function closure(given: Betweenness[]): Betweenness[] {
  const found: Betweenness[] = [];
  const beyond = new Map<string, string[]>();
  const inside = new Map<string, string[]>();
  const waiting = [...given];
  for (const [a, b, c] of waiting) {
    if (a === b || b === c || a === c || beyond.get(`${a} ${b}`)?.includes(c)) continue;
    if (found.push([a, b, c]) > MAX_TRIPLES) break;
    for (const [from, , to] of bothWays([a, b, c])) {
      push(beyond, `${from} ${b}`, to);
      push(inside, `${from} ${to}`, b);
      for (const next of beyond.get(`${from} ${to}`) ?? []) waiting.push([from, b, next], [b, to, next]);
      for (const next of beyond.get(`${b} ${to}`) ?? []) waiting.push([from, b, next], [from, to, next]);
      for (const before of inside.get(`${from} ${b}`) ?? []) waiting.push([from, before, to], [before, b, to]);
    }
  }
  return found;
}
