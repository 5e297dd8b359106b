import { parseLiteral } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import { renameInTerm } from '../language/rename.ts';
import { isCall, pointNamesIn, walk } from '../language/term.ts';
import type { Formalization } from '../problem/formalization.ts';
import { pointNames, unplacedNames } from '../problem/formalization.ts';
import { inNamesOf, renamed } from './existing-names.ts';
import { asFormalization, type Reading } from './reading.ts';

const BEAM = 300;
/** A name is given only if at least one fact speaks for it. */
const COST_OF_NAMING = 0.5;

/** Something that is said of some points, whatever they are called. The first may have a role of its own. */
interface Fact {
  what: string;
  first: string | null;
  rest: string[];
}

/**
 * The reading in the figure's names. Points that the figure names without placing, as PGPS9K does, are found by their
 * printed names, or else by matching what the figure says of them.
 */
export function inNamesOfFigure(original: Reading, figure: Formalization): Reading {
  const inUse = pointNames(figure);
  const reading = inNamesOf(original, figure.points, inUse);
  const open = unplacedNames(figure).filter((name) => reading.points.every((point) => point.name !== name));
  const free = reading.points.filter(({ name, printed }) => !printed && !inUse.has(name)).map(({ name }) => name);
  if (open.length === 0 || free.length === 0) return reading;
  const seen = new Set(factsOf(asFormalization(reading)).map((fact) => keyOf(fact, (name) => name)));
  const facts = factsOf(figure);
  const settled = new Set([...inUse].filter((name) => !open.includes(name)));
  let beam = [{ places: new Map<string, string>(), score: 0 }];
  while (open.length > 0) {
    const closing = (name: string): Fact[] =>
      facts.filter(
        (fact) => namesIn(fact).includes(name) && namesIn(fact).every((each) => each === name || settled.has(each)),
      );
    const name = open.sort((a, b) => closing(a).length - closing(b).length).pop() as string;
    const closed = closing(name);
    settled.add(name);
    const extended = beam.flatMap(({ places, score }) =>
      free
        .filter((point) => ![...places.values()].includes(point))
        .map((point) => {
          const next = new Map(places).set(name, point);
          const agreeing = closed.filter((fact) => seen.has(keyOf(fact, (each) => next.get(each) ?? each)));
          return { places: next, score: score + agreeing.length - (closed.length > 0 ? COST_OF_NAMING : -0.01) };
        }),
    );
    beam = [...extended, ...beam].sort((a, b) => b.score - a.score).slice(0, BEAM);
  }
  return renamed(reading, new Map([...(beam[0]?.places ?? [])].map(([name, point]) => [point, name])));
}

function namesIn({ first, rest }: Fact): string[] {
  return first === null ? rest : [first, ...rest];
}

function keyOf({ what, first, rest }: Fact, named: (name: string) => string): string {
  return `${what} ${first && named(first)} ${rest.map(named).sort().join(' ')}`;
}

function factsOf({ lines, circles, literals }: Formalization): Fact[] {
  return [
    ...lines.map((ends) => ({ what: 'line', first: null, rest: ends })),
    ...circles.map(({ center }) => ({ what: 'centre', first: center, rest: [] })),
    ...literals.flatMap(({ text }): Fact[] => {
      const { term } = parseLiteral(text);
      if (!term) return [];
      const names = pointNamesIn(term);
      const [first, ...rest] = names;
      if (first === undefined) return [];
      if (term.name.startsWith('PointLiesOn')) return [{ what: term.name, first, rest }];
      const what = printLiteral(renameInTerm(term, new Map(names.map((name) => [name, 'P'])))).replace(/\s/g, '');
      const whole = { what, first: null, rest: [...new Set(names)] };
      // A ray may be named by any of its points, so an angle's vertex counts by itself too.
      const angle = [...walk(term)].find((part) => isCall(part, 'Angle') && part.args.length === 3);
      return isCall(angle, 'Angle') ? [whole, { what, first: angle.args[1]?.name ?? first, rest: [] }] : [whole];
    }),
  ];
}
