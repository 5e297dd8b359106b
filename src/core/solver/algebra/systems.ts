import { idsOf, monomialOf, type Polynomial, plus, product } from '../../common/polynomial.ts';
import { type Equation, equal, type Fact } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { ARITHMETIC_NOISE, NEGLIGIBLE } from '../tolerances.ts';
import { Echelon, type Row } from './echelon.ts';
import { areNearlyAlike, isBlurred } from './noise.ts';
import { asSides, degree, inPowersOf, isHomogeneous, unknownsOf } from './polynomial.ts';
import { FIRST_OPAQUE, type Substitution } from './substitution.ts';

const MAX_EQUATIONS = 120;
const MAX_TERMS = 16;

interface Member {
  fact: Fact<Equation>;
  polynomial: Polynomial;
}

/** A polynomial that is zero because these members are. */
interface Consequence {
  polynomial: Polynomial;
  from: Member[];
}

type Method = (members: Member[], known: Knowledge) => Consequence[];

/** Combines nonlinear equations into ones that `solveEquation` can finish. Stops at the first method that helps. */
export function combineEquations(known: Knowledge): void {
  const methods: [Method, 'multiples' | 'forms'][] = [
    [multiplyRatios, 'multiples'],
    [eliminateMonomials, 'multiples'],
    [eliminateMonomials, 'forms'],
    [eliminateUnknown, 'forms'],
  ];
  const version = known.table.version;
  for (const [method, mode] of methods) {
    const substitution = known.substitution(mode);
    const members = membersOf(known, substitution);
    if (members.length < 2) continue;
    for (const { polynomial, from } of method(members, known)) {
      if (from.length < 2 || !isFinishable(polynomial, known) || !known.isFirstTime(signature(polynomial))) continue;
      const facts = from.map(({ fact }) => fact);
      const links = substitution.equationsFor(facts.flatMap(({ claim }) => [claim.left, claim.right]));
      const claim = equal(...asSides(polynomial, (id) => known.quantity(id)));
      known.derive(claim, 'Combining equations', [...facts, ...links.map((link) => known.implied(link))]);
    }
    known.settle();
    if (known.table.version > version) return;
  }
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

function signature(polynomial: Polynomial): string {
  const terms = [...polynomial].sort(([a], [b]) => (a < b ? -1 : 1));
  return terms.map(([monomial, c]) => `${idsOf(monomial)}:${(c / (terms[0]?.[1] ?? 1)).toPrecision(8)}`).join();
}

const sourcesOf = (row: Row, members: Member[]): Member[] =>
  [...row.sources.keys()].map((index) => members[index] as Member);

/** Equations between two products are linear in the logarithms. */
function multiplyRatios(members: Member[], known: Knowledge): Consequence[] {
  const isLabelled = (id: number): boolean =>
    [...known.table.formOf(id).terms.keys()].every((free) => known.quantity(free).kind === 'variable');
  const logarithms = new Echelon((id) => (isLabelled(id) ? id - 1e6 : id));
  members.forEach(({ polynomial }, index) => {
    const [first, second] = polynomial;
    if (!first || !second || polynomial.size > 2 || first[1] * second[1] > 0) return;
    if (unknownsOf(polynomial).some((id) => known.quantity(id).kind === 'variable')) return;
    const terms = new Map<number, number>();
    for (const id of idsOf(first[0])) terms.set(id, (terms.get(id) ?? 0) + 1);
    for (const id of idsOf(second[0])) terms.set(id, (terms.get(id) ?? 0) - 1);
    for (const [id, exponent] of terms) if (exponent === 0) terms.delete(id);
    logarithms.add({ terms, constant: Math.log(-first[1] / second[1]), sources: new Map([[index, 1]]) });
  });
  known.spend(logarithms.work);
  return withDifferences(logarithms).flatMap((row) => {
    const scale = [1, 2, 3].find((n) =>
      [...row.terms.values()].every((e) => Math.abs(n * e - Math.round(n * e)) < NEGLIGIBLE),
    );
    if (scale === undefined) return [];
    const side = (sign: number): string =>
      [...row.terms]
        .sort(([a], [b]) => a - b)
        .map(([id, exponent]) => monomialOf(id).repeat(Math.max(0, Math.round(sign * scale * exponent))))
        .join('');
    const polynomial = new Map([
      [side(1), Math.exp(scale * row.constant)],
      [side(-1), -1],
    ]);
    return [{ polynomial, from: sourcesOf(row, members) }];
  });
}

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
    table.add({
      terms: new Map(terms.map(([monomial, coefficient]) => [columns.get(monomial) as number, coefficient])),
      constant: polynomial.get('') ?? 0,
      sources: new Map([[index, 1]]),
    });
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
      const { constant, sources } = table.reduce({ terms, constant: 0, sources: new Map() });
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
          return polynomial ? [{ polynomial, from: [first, second] }] : [];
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
