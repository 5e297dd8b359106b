import { idsOf, type Polynomial, plus, product } from '../../common/polynomial.ts';
import { type Equation, equal, type Fact } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { ARITHMETIC_NOISE } from '../tolerances.ts';
import { Echelon, type Row } from './echelon.ts';
import { areNearlyAlike, isBlurred } from './noise.ts';
import { asSides, degree, inPowersOf, isHomogeneous, unknownsOf } from './polynomial.ts';
import { polynomialOf } from './ratios.ts';
import { FIRST_OPAQUE, type Substitution } from './substitution.ts';

const MAX_EQUATIONS = 120;
const MAX_TERMS = 16;

interface Member {
  fact: Fact<Equation>;
  polynomial: Polynomial;
}

/** A polynomial that is zero because these equations are. */
interface Consequence {
  polynomial: Polynomial;
  from: Fact<Equation>[];
}

/** Combines nonlinear equations into ones that `solveEquation` can finish. Stops at the first method that helps. */
export function combineEquations(known: Knowledge): void {
  if (known.nonlinear.length < 2) return;
  const version = known.table.version;
  const helps = (consequences: Consequence[], substitution: Substitution): boolean => {
    for (const { polynomial, from } of consequences) {
      if (from.length < 2 || !isFinishable(polynomial, known) || !known.isFirstTime(signature(polynomial))) continue;
      known.combine(equal(...asSides(polynomial, (id) => known.quantity(id))), from, substitution);
    }
    known.settle();
    return known.table.version > version;
  };
  const { ratios } = known;
  const products = withDifferences(ratios.logarithms).flatMap((row) => {
    const polynomial = row.sources.size > 1 && polynomialOf(row);
    return polynomial ? { polynomial, from: ratios.sourcesOf(row) } : [];
  });
  if (helps(products, ratios.substitution)) return;
  if (helps(eliminateMonomials(membersOf(known, ratios.substitution), known), ratios.substitution)) return;
  const forms = known.substitution('forms');
  const members = membersOf(known, forms);
  if (!helps(eliminateMonomials(members, known), forms)) helps(eliminateUnknown(members), forms);
}

function membersOf(known: Knowledge, substitution: Substitution): Member[] {
  return known.nonlinear.slice(0, MAX_EQUATIONS).flatMap(({ fact }) => {
    const polynomial = plus(...substitution.sides(fact.claim), -1);
    known.spend(4 * polynomial.size);
    const isUsable = polynomial.size <= MAX_TERMS && unknownsOf(polynomial).every((id) => id < FIRST_OPAQUE);
    return isUsable && polynomial.size > 0 && !isBlurred(polynomial, substitution.magnitude(fact.claim))
      ? [{ fact, polynomial }]
      : [];
  });
}

function isFinishable(polynomial: Polynomial, known: Knowledge): boolean {
  const unknowns = unknownsOf(polynomial);
  if (unknowns.length === 0) return false;
  if (degree(polynomial) === 1 || (unknowns.length === 2 && isHomogeneous(polynomial))) return true;
  return new Set(unknowns.flatMap((id) => [...known.table.formOf(id).terms.keys()])).size === 1;
}

/** The same for all multiples of a polynomial. */
export function signature(polynomial: Polynomial): string {
  const terms = [...polynomial].sort(([a], [b]) => (a < b ? -1 : 1));
  return terms.map(([monomial, c]) => `${idsOf(monomial)}:${(c / (terms[0]?.[1] ?? 1)).toPrecision(8)}`).join();
}

const sourcesOf = (row: Row, members: Member[]): Fact<Equation>[] =>
  [...row.sources.keys()].map((index) => (members[index] as Member).fact);

/** Takes each monomial for an unknown of its own, which cancels the squares in two Pythagorean equations. */
function eliminateMonomials(members: Member[], known: Knowledge): Consequence[] {
  const monomials = [...new Set(members.flatMap(({ polynomial }) => [...polynomial.keys()]))];
  const columns = new Map(monomials.map((monomial, column) => [monomial, column]));
  const rankOf = (monomial: string): number => {
    const ids = idsOf(monomial);
    const hasMeasure = ids.some((id) => known.quantity(id).kind !== 'variable');
    return ((ids.length * 4 + new Set(ids).size) * 2 + Number(hasMeasure)) * 1e5 + Math.max(...ids);
  };
  const ranks = monomials.map(rankOf);
  const table = new Echelon((column) => ranks[column] as number);
  members.forEach(({ polynomial }, index) => {
    const terms = [...polynomial].filter(([monomial]) => monomial !== '');
    table.add(
      {
        terms: new Map(terms.map(([monomial, coefficient]) => [columns.get(monomial) as number, coefficient])),
        constant: polynomial.get('') ?? 0,
      },
      index,
    );
  });
  known.spend(table.work);
  // Two equations that say the same but for rounding must not pass for independent ones.
  const isWellConditioned = ({ terms, sources }: Row): boolean =>
    [...terms].every(([column, coefficient]) => {
      const parts = [...sources].map(
        ([index, weight]) => weight * (members[index]?.polynomial.get(monomials[column] as string) ?? 0),
      );
      return Math.abs(coefficient) > ARITHMETIC_NOISE * parts.reduce((gross, part) => gross + Math.abs(part), 0);
    });
  return withDifferences(table)
    .filter(isWellConditioned)
    .map((row) => {
      const polynomial = new Map([...row.terms].map(([column, c]) => [monomials[column] as string, c]));
      if (row.constant !== 0) polynomial.set('', row.constant);
      return { polynomial, from: sourcesOf(row, members) };
    });
}

/** The table's rows, and the difference of any two whose pivots have the same form. */
function withDifferences(table: Echelon): Row[] {
  const rows = [...table.rows.values()];
  const seen = new Map<string, number>();
  for (const [pivot, row] of table.rows) {
    const tail = [...row.terms].filter(([column]) => column !== pivot).sort(([a], [b]) => a - b);
    if (tail.length === 0) continue;
    const key = tail.map(([column, coefficient]) => `${column}:${coefficient.toPrecision(9)}`).join();
    const twin = seen.get(key);
    if (twin === undefined) seen.set(key, pivot);
    else {
      const terms = new Map([
        [pivot, -1],
        [twin, 1],
      ]);
      const { constant, sources } = table.reduce({ terms, constant: 0 });
      rows.push({ terms, constant: -constant, sources });
    }
  }
  return rows;
}

/** The resultant of two equations in the same two unknowns. */
function eliminateUnknown(members: Member[]): Consequence[] {
  const pairs = members.filter(({ polynomial }) => unknownsOf(polynomial).length === 2);
  const groups = [...Map.groupBy(pairs, ({ polynomial }) => unknownsOf(polynomial).join()).values()];
  return (groups as [Member, ...Member[]][]).flatMap(([first, ...others]) =>
    others
      .filter((other) => !areNearlyAlike(first.polynomial, other.polynomial))
      .slice(0, 3)
      .flatMap((second) =>
        unknownsOf(second.polynomial).flatMap((id) => {
          const polynomial = resultant(inPowersOf(first.polynomial, id), inPowersOf(second.polynomial, id));
          return polynomial ? [{ polynomial, from: [first.fact, second.fact] }] : [];
        }),
      ),
  );
}

function resultant(f: Polynomial[], g: Polynomial[]): Polynomial | undefined {
  if (f.length > 3 || g.length > 3) return undefined;
  const minor = (i: number, j: number): Polynomial =>
    plus(product(f[i] ?? new Map(), g[j] ?? new Map()), product(f[j] ?? new Map(), g[i] ?? new Map()), -1);
  if (f.length < 3 && g.length < 3) return minor(1, 0);
  return plus(product(minor(2, 0), minor(2, 0)), product(minor(2, 1), minor(1, 0)), -1);
}
