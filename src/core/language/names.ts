const POINT_NAME = /^\p{L}[\p{L}\d_]*'*$/u;
const ONE_JOINED_NAME = /point_\d+|null|[A-Z](?:_?\d+)?'*/y;

export function isPointName(name: string): boolean {
  return POINT_NAME.test(name) && name.length <= 40;
}

/**
 * Reads names written without a separator, as in `W'C` or `Epoint_26`: exactly `count` of them, if it is given.
 * Names from `known` go first, since a name may be any word.
 */
export function splitPointNames(joined: string, known: Iterable<string> = [], count?: number): string[] | null {
  const longestFirst = [...known].filter((name) => name !== '').sort((a, b) => b.length - a.length);
  const deadEnds = new Set<string>();
  const split = (from: number, taken: number): string[] | null => {
    if (from === joined.length) return count === undefined || taken === count ? [] : null;
    if (taken === count || deadEnds.has(`${from} ${taken}`)) return null;
    ONE_JOINED_NAME.lastIndex = from;
    const usual = ONE_JOINED_NAME.exec(joined)?.slice(0, 1) ?? [];
    for (const name of [...longestFirst.filter((each) => joined.startsWith(each, from)), ...usual]) {
      const rest = split(from + name.length, taken + 1);
      if (rest) return [name, ...rest];
    }
    deadEnds.add(`${from} ${taken}`);
    return null;
  };
  return joined === '' || joined.length > 200 ? null : split(0, 0);
}

/** A, B, … Z, A1, B1, …: the first that is free. */
export function freshPointName(taken: ReadonlySet<string>): string {
  for (let index = 0; ; index++) {
    const name = String.fromCharCode(65 + (index % 26)) + (index < 26 ? '' : Math.floor(index / 26));
    if (!taken.has(name)) return name;
  }
}
