import { leastBy, uniqueBy } from '../../common/lists.ts';
import { withNewNames } from '../../compare/align.ts';
import { type Cost, cheapest, NO_COST, total, weigh } from '../costs.ts';
import type { Reading, ReadPoint } from '../reading.ts';
import { renamed } from '../reading.ts';
import type { VisibleFact } from './facts.ts';

const BEAM = 200;
/** A naming that costs this much more than the best one so far is given up. */
const HOPELESS = 9;
/** A naming that costs so little more than the best one is as good. */
const AS_GOOD = 0.3;
/** A name that is plainly printed narrows the search as much as this many facts. */
const FACTS_PER_PRINTED_NAME = 5;
/** A name's confidence falls to about a third with this cost. */
const COST_OF_DOUBT = 4;

type Placing = Cost & { point: number; label?: number };

/** The point of each name that has one. */
export type Naming = Cost & { placed: Map<string, Placing> };

/**
 * The reading with the `wanted` names on the points that their labels and the facts agree on best. A point that has a
 * `settled` name keeps it. Where `isCautious`, a name stays unplaced if another point would do as well.
 */
export function withNamesPlaced(
  reading: Reading,
  facts: readonly VisibleFact[],
  wanted: readonly string[],
  settled: ReadonlySet<string>,
  isCautious: boolean,
): Reading {
  const { labels = [] } = reading;
  const beam = namingsOf(reading, facts, wanted, settled);
  const best = beam[0] as Naming;
  const rivals = isCautious ? beam.filter(({ cost }) => cost < best.cost + AS_GOOD) : [];
  const placed = [...best.placed].filter(
    ([name, { point, label }]) =>
      label !== undefined || rivals.every((rival) => rival.placed.get(name)?.point === point),
  );
  const asNames = placed.map(([, { label }]) => labels[label ?? -1]?.literal);
  return withNames(
    { ...reading, literals: reading.literals.filter(({ text }) => !asNames.includes(text)) },
    new Map(placed),
    new Set([...wanted, ...settled]),
  );
}

/** The likeliest ways to place the `wanted` names, the cheapest first, by beam search. */
export function namingsOf(
  reading: Reading,
  facts: readonly VisibleFact[],
  wanted: readonly string[],
  settled: ReadonlySet<string>,
): Naming[] {
  const { points } = reading;
  const start = new Map(
    points.flatMap(({ name }, point): [string, Placing][] =>
      settled.has(name) ? [[name, { point, ...NO_COST }]] : [],
    ),
  );
  const [open, done] = [new Set(wanted), new Set(start.keys())];
  let beam: Naming[] = [{ placed: start, ...NO_COST }];
  while (open.size > 0) {
    const closedBy = (name: string): VisibleFact[] =>
      facts.filter(({ names }) => names.includes(name) && names.every((each) => each === name || done.has(each)));
    // Names that are plainly printed go first, and keep the beam narrow.
    const name = leastBy(
      [...open],
      (each) =>
        -closedBy(each).length - (points.some(({ printed }) => printed?.name === each) ? FACTS_PER_PRINTED_NAME : 0),
    ) as string;
    const [closed, options] = [closedBy(name), placingsOf(name, reading, wanted)];
    open.delete(name);
    done.add(name);
    const extended = beam
      .flatMap((naming): Naming[] => {
        const { placed } = naming;
        const taken = [...placed.values()];
        const free = options.filter(
          ({ point, label }) =>
            !taken.some((other) => other.point === point || (label !== undefined && other.label === label)),
        );
        return [
          { placed, ...total(naming, weigh('naming', { isUnplaced: true })) },
          ...uniqueBy(free, ({ point }) => point).map((option) => {
            const next = new Map(placed).set(name, option);
            const ofFacts = closed
              .filter(({ names }) => names.every((each) => next.has(each)))
              .map(({ names, cost }) =>
                cost(names.map((each) => points[next.get(each)?.point as number] as ReadPoint)),
              );
            return { placed: next, ...total(naming, option, ...ofFacts) };
          }),
        ];
      })
      .sort((a, b) => a.cost - b.cost);
    beam = extended.slice(0, BEAM).filter(({ cost }) => cost < (extended[0] as Naming).cost + HOPELESS);
  }
  return beam;
}

/** Cheapest first. */
function placingsOf(name: string, { points, labels = [] }: Reading, wanted: readonly string[]): Placing[] {
  const labelled = labels.flatMap(({ names, places }, label) => {
    // A prime or an index is easily missed, or seen in a stroke.
    const alike = Object.entries(names)
      .filter(([other]) => other[0] === name[0])
      .map(([other, letter]) => weigh('naming', { letter, isOtherIndex: other !== name }));
    const read = cheapest([...alike, weigh('naming', { isMisread: true })]);
    return Object.entries(places).map(([point, place]) => ({
      point: Number(point),
      label,
      ...total(read, weigh('naming', { place })),
    }));
  });
  const bare = points.map(({ printed }, point): Placing => {
    if (printed?.name === name && labels.length === 0) return { point, label: -1 - point, ...NO_COST };
    const spare = printed && !wanted.includes(printed.name) ? printed : undefined;
    // A question that cannot write B′ gives the point another letter.
    const replacesIndexedName = spare !== undefined && spare.name.length > 1;
    const ignoresLabel = replacesIndexedName ? 0 : spare?.confidence;
    return { point, ...weigh('naming', { isUnlabelled: true, replacesIndexedName, ignoresLabel }) };
  });
  return [...labelled, ...bare].sort((a, b) => a.cost - b.cost);
}

/** The other points keep their names, unless one was made up and is `inUse`, or has gone to another point. */
function withNames(reading: Reading, placed: ReadonlyMap<string, Placing>, inUse: ReadonlySet<string>): Reading {
  const given = new Map([...placed].map(([name, placing]) => [placing.point, { name, ...placing }]));
  const yielding = reading.points
    .filter(({ name, printed }, index) => !given.has(index) && (placed.has(name) || (!printed && inUse.has(name))))
    .map(({ name }) => name);
  const names = reading.points.map(({ name }) => name);
  const found = new Map([...given].map(([index, { name }]) => [names[index] as string, name]));
  const renaming = withNewNames(found, yielding, [...inUse, ...names]);
  const points = reading.points.map((point, index): ReadPoint => {
    const [own, name] = [given.get(index), renaming.get(point.name) ?? point.name];
    if (name === point.name) return point;
    return {
      ...point,
      printed: own?.label === undefined ? undefined : { name, confidence: Math.exp(-own.cost / COST_OF_DOUBT) },
    };
  });
  return renamed({ ...reading, points }, renaming);
}
