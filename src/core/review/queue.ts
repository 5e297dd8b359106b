/** The queue anew, with the problem in hand where it was: fixing it makes it less suspicious, but must not move the reviewer. */
export function keepingPlace(before: readonly number[], fresh: number[], current: number | null): number[] {
  if (current === null || !before.includes(current)) return fresh;
  const passed = new Set(before.slice(0, before.indexOf(current)));
  const others = fresh.filter((key) => key !== current);
  return [...others.filter((key) => passed.has(key)), current, ...others.filter((key) => !passed.has(key))];
}
