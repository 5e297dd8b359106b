export type Pair = [number, number];
export type Triple = [number, number, number];
export type Quad = [number, number, number, number];

export function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  const pairs: [Item, Item][] = [];
  for (let i = 0; i < items.length; i++) {
    for (let j = i + 1; j < items.length; j++) pairs.push([items[i] as Item, items[j] as Item]);
  }
  return pairs;
}

export function triplesOf(items: readonly number[]): Triple[] {
  return items.flatMap((first, index) => pairsOf(items.slice(index + 1)).map(([b, c]): Triple => [first, b, c]));
}

/** Every rotation of a cycle, the cycle itself first. */
export function turns<Cycle extends readonly number[]>(cycle: Cycle): Cycle[] {
  return cycle.map((_, index) => [...cycle.slice(index), ...cycle.slice(0, index)] as readonly number[] as Cycle);
}

/** The quadrilateral from its first and from its second corner, to reach both pairs of sides and both diagonals. */
export function twoTurns(corners: Quad): Quad[] {
  return turns(corners).slice(0, 2);
}

/** Every rotation in both directions. */
export function turnsAndFlips<Cycle extends readonly number[]>(cycle: Cycle): Cycle[] {
  return [...turns(cycle), ...turns(cycle.toReversed() as readonly number[] as Cycle)];
}

export function sidesOf<Corner>(corners: readonly Corner[]): [Corner, Corner][] {
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length] as Corner]);
}

/** Each corner between its neighbours. */
export function cornersOf<Corner>(corners: readonly Corner[]): [Corner, Corner, Corner][] {
  return sidesOf(corners).map(([corner, next], index) => [corners.at(index - 1) as Corner, corner, next]);
}

export function cycleKey(cycle: readonly number[]): string {
  const start = cycle.indexOf(Math.min(...cycle));
  const rest = [...cycle.slice(start + 1), ...cycle.slice(0, start)];
  if ((rest[0] as number) > (rest.at(-1) as number)) rest.reverse();
  return `${cycle[start]},${rest}`;
}

export function areDistinct(...items: readonly number[]): boolean {
  return items.every((item, index) => items.indexOf(item) === index);
}

/** The list's item, if it has exactly one. */
export function only<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** What `attempt` gives for the first item for which it gives anything. The later items are not tried. */
export function firstResult<Item, Result>(
  items: Iterable<Item>,
  attempt: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = attempt(item);
    if (result !== undefined) return result;
  }
  return undefined;
}

export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => string | number): Item[] {
  return [...Map.groupBy(items, keyOf).values()].map((group) => group[0] as Item);
}

/** The map's value for the key. It is made and stored the first time that it is asked for. */
export function getOrInsert<Key, Value>(map: Map<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

export function leastBy<Item>(items: readonly Item[], sizeOf: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => sizeOf(a) - sizeOf(b))[0];
}

export function* chunks<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size);
}

/** Goes through the pairs in order, and keeps each one whose two members are both still free. */
export function disjointPairs<First, Second>(pairs: Iterable<readonly [First, Second]>): Map<First, Second> {
  const [kept, taken] = [new Map<First, Second>(), new Set<Second>()];
  for (const [first, second] of pairs) {
    if (kept.has(first) || taken.has(second)) continue;
    kept.set(first, second);
    taken.add(second);
  }
  return kept;
}

/** Tries to drop all the items at once, and where that fails, each half in turn. That is quick if most can go. */
export function dropInHalves<Item>(items: Item[], tryDropping: (some: Item[]) => boolean): void {
  if (items.length === 0 || tryDropping(items) || items.length === 1) return;
  for (const half of chunks(items, Math.ceil(items.length / 2))) dropInHalves(half, tryDropping);
}

/** Equal as JSON, whatever the order of keys. */
export function isSameJson(a: unknown, b: unknown): boolean {
  const sorted = (_key: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

export function omit<Whole extends object, Key extends keyof Whole>(
  whole: Whole,
  keys: readonly Key[],
): Omit<Whole, Key> {
  return Object.fromEntries(Object.entries(whole).filter(([key]) => !keys.includes(key as Key))) as Omit<Whole, Key>;
}

/** A text that comes in pages, each of which says where the next begins. */
export async function joinPages<From>(read: (from?: From) => Promise<{ text: string; next?: From }>): Promise<string> {
  const pages = [await read()];
  for (let from = pages[0]?.next; from; from = pages.at(-1)?.next) pages.push(await read(from));
  return pages.map(({ text }) => text).join('');
}
