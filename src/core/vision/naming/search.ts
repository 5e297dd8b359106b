import { leastBy, uniqueBy } from '../../common/lists.ts';
import { withNewNames } from '../../compare/align.ts';
import type { Reading, ReadPoint } from '../reading.ts';
import { renamed } from '../reading.ts';
import type { VisibleFact } from './facts.ts';

const BEAM = 200;
/** A naming that costs this much more than the best one so far is given up. */
const HOPELESS = 9;
const COST_OF_NO_PLACE = 3.2;
/** A little more, so that a point without a label gets a name only if a fact speaks for it. */
const COST_OF_NO_LABEL = 3.7;
/** For a label that the reader did not think could be this name at all. */
const COST_OF_MISREADING = 7;
const COST_OF_IGNORING_A_LABEL = 3;
const AS_GOOD = 0.3;

interface Placing {
  point: number;
  label?: number;
  cost: number;
}

interface Naming {
  placed: Map<string, Placing>;
  cost: number;
}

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
  const { points, labels = [] } = reading;
  const start = new Map(
    points.flatMap(({ name }, point): [string, Placing][] => (settled.has(name) ? [[name, { point, cost: 0 }]] : [])),
  );
  const [open, done] = [new Set(wanted), new Set(start.keys())];
  let beam: Naming[] = [{ placed: start, cost: 0 }];
  while (open.size > 0) {
    const closedBy = (name: string): VisibleFact[] =>
      facts.filter(({ names }) => names.includes(name) && names.every((each) => each === name || done.has(each)));
    // Names that are plainly printed go first, and keep the beam narrow.
    const name = leastBy(
      [...open],
      (each) => -closedBy(each).length - (points.some(({ printed }) => printed?.name === each) ? 5 : 0),
    ) as string;
    const [closed, options] = [closedBy(name), placingsOf(name, reading, wanted)];
    open.delete(name);
    done.add(name);
    const extended = beam
      .flatMap(({ placed, cost }): Naming[] => {
        const taken = [...placed.values()];
        const free = options.filter(
          ({ point, label }) =>
            !taken.some((other) => other.point === point || (label !== undefined && other.label === label)),
        );
        return [
          { placed, cost: cost + COST_OF_NO_PLACE },
          ...uniqueBy(free, ({ point }) => point).map((option) => {
            const next = new Map(placed).set(name, option);
            const ofFacts = closed.reduce(
              (sum, fact) =>
                sum +
                (fact.names.every((each) => next.has(each))
                  ? fact.cost(fact.names.map((each) => points[next.get(each)?.point as number] as ReadPoint)) || 0
                  : 0),
              0,
            );
            return { placed: next, cost: cost + option.cost + ofFacts };
          }),
        ];
      })
      .sort((a, b) => a.cost - b.cost);
    beam = extended.slice(0, BEAM).filter(({ cost }) => cost < (extended[0] as Naming).cost + HOPELESS);
  }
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

/** Cheapest first. */
function placingsOf(name: string, { points, labels = [] }: Reading, wanted: readonly string[]): Placing[] {
  const labelled = labels.flatMap(({ names, places }, label) => {
    // A prime or an index is easily missed, or seen in a stroke.
    const alike = Object.entries(names)
      .filter(([other]) => other[0] === name[0])
      .map(([other, cost]) => cost + (other === name ? 0 : 2.5));
    const read = Math.min(...alike, COST_OF_MISREADING);
    return Object.entries(places).map(([point, cost]) => ({ point: Number(point), label, cost: read + cost }));
  });
  const bare = points.map(({ printed }, point) => {
    if (printed?.name === name && labels.length === 0) return { point, label: -1 - point, cost: 0 };
    const isSpare = printed && !wanted.includes(printed.name);
    // A question that cannot write B′ gives the point another letter.
    const extra = !isSpare ? 0 : printed.name.length > 1 ? -1 : COST_OF_IGNORING_A_LABEL * printed.confidence;
    return { point, cost: COST_OF_NO_LABEL + extra };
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
    return { ...point, printed: own?.label === undefined ? undefined : { name, confidence: Math.exp(-own.cost / 4) } };
  });
  return renamed({ ...reading, points }, renaming);
}
