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
  const triples: Triple[] = [];
  for (let i = 0; i < items.length; i++) {
    for (let j = i + 1; j < items.length; j++) {
      for (let k = j + 1; k < items.length; k++) triples.push([items[i], items[j], items[k]] as Triple);
    }
  }
  return triples;
}

/** Every rotation of a cycle, the cycle itself first. */
export function turns<Cycle extends readonly number[]>(cycle: Cycle): Cycle[] {
  return cycle.map((_, by) => turned(cycle, by));
}

function turned<Cycle extends readonly number[]>(cycle: Cycle, by: number): Cycle {
  const result: number[] = [];
  for (let i = 0; i < cycle.length; i++) result.push(cycle[(i + by) % cycle.length] as number);
  return result as readonly number[] as Cycle;
}

/** The quadrilateral from its first and from its second corner, to reach both pairs of sides and both diagonals. */
export function twoTurns(corners: Quad): Quad[] {
  return [corners, turned(corners, 1)];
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
  return corners.map((corner, index) => [
    corners.at(index - 1) as Corner,
    corner,
    corners[(index + 1) % corners.length] as Corner,
  ]);
}

export function cycleKey(cycle: readonly number[]): string {
  const count = cycle.length;
  let start = 0;
  for (let i = 1; i < count; i++) if ((cycle[i] as number) < (cycle[start] as number)) start = i;
  const step = (cycle[(start + 1) % count] as number) > (cycle.at(start - 1) as number) ? count - 1 : 1;
  let key = `${cycle[start]}`;
  for (let i = 1; i < count; i++) key += `,${cycle[(start + i * step) % count]}`;
  return key;
}

export function areDistinct(...items: readonly number[]): boolean {
  for (let i = 1; i < items.length; i++) for (let j = 0; j < i; j++) if (items[i] === items[j]) return false;
  return true;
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
  const seen = new Set<string | number>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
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
