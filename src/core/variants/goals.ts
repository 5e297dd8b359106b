import type { Account } from '../audit/account/entries.ts';
import { pairsOf, uniqueBy } from '../common/lists.ts';
import { type Patch, replacing } from '../language/fault.ts';
import { printLiteral } from '../language/print.ts';
import { atomsOf, isCall, pointNamesIn, type Span, type Term } from '../language/term.ts';
import { type Expression, isQuantity } from '../solver/algebra/expression.ts';
import { measuresIn } from '../solver/construction/freedom.ts';
import { atom, call } from '../solver/figure/terms.ts';
import type { Measure, Model } from './model.ts';
import type { Given, Mention } from './numbers/givens.ts';
import { Wording } from './wording.ts';

/** Another thing to ask for. */
export interface NewGoal {
  measure: Measure;
  /** The given that is asked for, if the old goal is given in its place. */
  exchanged?: Given;
  /** The edits of the question, and the literals to write anew by their index, for the old goal's value. */
  rewrite(oldGoal: string): { question: Patch[]; literals: Map<number, string> };
}

/** What the page of an original has. */
export interface Page {
  question: string;
  account: Account;
  /** The points whose names are printed, and the indices of the literals that are. */
  shown: ReadonlySet<string>;
  printed: readonly number[];
}

/** The original's goal. `clause` is its words, if they say nothing else and so can be replaced. */
interface Asked {
  literal: number;
  term: Term;
  clause?: Span;
}

/** What stands before the number in `AB = 5` or `m∠ABC = 40`. */
const PLAIN_EQUATION = /^(\$?)(?:m ?)?(?:\\angle|∠|angle)?[ A-Z\d']+?( ?= ?)$/;
/** "Find x so that …" suits no other goal. */
const CONDITION = /^[\s,]*(?:so|such|that|for which)\b/;

/** Other quantities that the givens fix, and givens that can change places with the goal. */
export function goalsOf(model: Model, givens: readonly Given[], page: Page): NewGoal[] {
  const { goal, terms } = model.figure.system.problem;
  const literal = goal?.literal as number;
  const asked = { literal, term: terms.get(literal)?.args[0] as Term, clause: ownClause(literal, page) };
  const exchangeable = givens.filter(
    ({ label, part, mentions }) =>
      mentions.length === 1 && label.term === label.size && part.dimension === model.goal.dimension,
  );
  return [
    ...otherQuantities(model, givens, page, asked),
    ...exchangeable.flatMap(
      (given) => exchangeInPicture(model, given, page, asked) ?? exchangeInQuestion(given, page, asked) ?? [],
    ),
  ];
}

function ownClause(literal: number, { account, question }: Page): Span | undefined {
  const span = account.supports[literal]?.span;
  const isShared = account.supports.some(
    (other, index) => index !== literal && span && other.span && other.span.from < span.to && other.span.to > span.from,
  );
  const hasWholeMath = question.slice(span?.from, span?.to).split('$').length % 2 === 1;
  return !isShared && hasWholeMath ? span : undefined;
}

function requestFor(quantity: Term, question: string, clause: Span): Patch {
  const words = new Wording(question).request(
    quantity,
    question.slice(clause.from, clause.to),
    question.slice(clause.to),
  );
  return replacing(clause, words);
}

const finding = (quantity: Term): string => printLiteral(call('Find', quantity));
const giving = (quantity: Term, value: string): string => `Equals(${printLiteral(quantity)}, ${value})`;

/** They are of the old goal's kind, so that what the question says of units and rounding still holds. */
function otherQuantities(model: Model, givens: readonly Given[], page: Page, { literal, clause }: Asked): NewGoal[] {
  if (!clause || CONDITION.test(page.question.slice(clause.to))) return [];
  const { dimension, formula: old } = model.goal;
  const kinds = dimension === 'number' ? ['number', ...givens.map(({ part }) => part.dimension)] : [dimension];
  const { isFixed } = measuresIn(model.figure);
  return namedQuantities(model, page).flatMap(({ quantity, term }): NewGoal[] => {
    if (!isQuantity(quantity) || !isFixed(quantity)) return [];
    const measure = model.measure(quantity);
    const isOfKind = kinds.includes(measure.dimension) || (dimension === 'area' && measure.dimension === 'length');
    if (!isOfKind || measure.formula === old) return [];
    const rewrite = (): ReturnType<NewGoal['rewrite']> => ({
      question: [requestFor(term, page.question, clause)],
      literals: new Map([[literal, finding(term)]]),
    });
    return [{ measure, rewrite }];
  });
}

/** What a reader can find on the page by its name. */
function namedQuantities(model: Model, { shown }: Page): { quantity: Expression; term: Term }[] {
  const { drawing } = model.figure.system.problem;
  const { figure } = drawing;
  const isShown = (point: number): boolean => shown.has(figure.names[point] as string);
  const shape = (name: 'Line' | 'Angle', ...points: number[]): Term =>
    call(name, ...points.map((point) => atom('point', figure.names[point] as string)));
  const inOrder = (points: readonly number[]): number[] =>
    points.filter(isShown).sort((a, b) => ((figure.names[a] as string) < (figure.names[b] as string) ? -1 : 1));
  const segments = pairsOf(inOrder(figure.points))
    .filter(([a, b]) => drawing.original.joins(a, b))
    .map(([a, b]) => ({ quantity: figure.length(a, b), term: call('LengthOf', shape('Line', a, b)) }));
  const angles = inOrder(figure.points).flatMap((vertex) =>
    pairsOf(inOrder(drawing.original.neighbours(vertex))).map(([a, b]) => ({
      quantity: figure.angle(a, vertex, b),
      term: call('MeasureOf', shape('Angle', a, vertex, b)),
    })),
  );
  const lettered = model.named
    .map((quantity) => ({ quantity, term: quantity.term() }))
    .filter(({ term }) => /^(?:[a-z]|MeasureOf\(Angle\(\d+\)\))$/.test(printLiteral(term)));
  return uniqueBy([...lettered, ...segments, ...angles], ({ quantity }) => (isQuantity(quantity) ? quantity.id : -1));
}

/** "Find x" stays, and the x changes places with a printed number. */
function exchangeInPicture(model: Model, given: Given, page: Page, { literal, term }: Asked): NewGoal | undefined {
  const mention = given.mentions[0] as Mention;
  const isOnlyPrinted = (index: number): boolean => page.printed.includes(index) && !page.account.supports[index]?.span;
  const uses = [...model.figure.system.problem.terms].filter(
    ([index, each]) => index !== literal && atomsOf(each, 'variable').some(({ name }) => name === term.name),
  );
  const [index, definition] = uses[0] ?? [];
  const [part, label] = definition?.args ?? [];
  if (term.kind !== 'variable' || uses.length !== 1 || index === undefined || !isCall(part)) return undefined;
  if (label?.kind !== 'variable' || !isOnlyPrinted(index) || !isOnlyPrinted(mention.literal)) return undefined;
  const rewrite: NewGoal['rewrite'] = (value) => ({
    question: [],
    literals: new Map([
      [index, giving(part, value)],
      [mention.literal, giving(mention.subject, term.name)],
    ]),
  });
  return { measure: given.part, exchanged: given, rewrite };
}

/** "AB = 5. Find CD" becomes "CD = 8. Find AB". */
function exchangeInQuestion(given: Given, page: Page, { literal, term, clause }: Asked): NewGoal | undefined {
  const mention = given.mentions[0] as Mention;
  const [stated, [number] = []] = [ownClause(mention.literal, page), ...mention.places.values()];
  if (!clause || !stated || !number || page.printed.includes(mention.literal)) return undefined;
  const [, opening, sign] = PLAIN_EQUATION.exec(page.question.slice(stated.from, number.from)) ?? [];
  if (opening === undefined || ![term, mention.subject].every((each) => isNameable(each, page))) return undefined;
  const rewrite: NewGoal['rewrite'] = (value) => ({
    question: [
      {
        from: stated.from,
        to: number.to,
        insert: `${opening}${new Wording(page.question).symbol(term)}${sign}${value}`,
      },
      requestFor(mention.subject, page.question, clause),
    ],
    literals: new Map([
      [mention.literal, giving(term, value)],
      [literal, finding(mention.subject)],
    ]),
  });
  return { measure: given.part, exchanged: given, rewrite };
}

function isNameable(quantity: Term, { shown }: Page): boolean {
  const isPart = isCall(quantity, 'LengthOf', 'MeasureOf') && isCall(quantity.args[0], 'Line', 'Angle');
  return isPart && pointNamesIn(quantity).every((name) => shown.has(name));
}
