/** Numbers in [0, 1) that depend only on the seed. */
export function seededRandom(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Each `stream` of a seed is independent of the others, so that one draw never depends on how many came before. */
export function randomStream(seed: number, stream = 0): () => number {
  return seededRandom(Math.floor(seededRandom(seed)() * 2 ** 32) ^ Math.floor(seededRandom(~stream)() * 2 ** 32));
}

/** Without replacement. A larger sample with the same seed begins with the smaller one. */
export function drawSample<Item>(items: readonly Item[], size: number, random: () => number): Item[] {
  const left = [...items];
  const count = Math.min(size, left.length);
  for (let index = 0; index < count; index++) {
    const other = index + Math.floor(random() * (left.length - index));
    [left[index], left[other]] = [left[other] as Item, left[index] as Item];
  }
  return left.slice(0, count);
}
