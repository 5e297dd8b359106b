import type { Account } from '../../audit/account/entries.ts';
import { type Patch, replacing } from '../../language/fault.ts';
import { printLiteral } from '../../language/print.ts';
import { atomsOf, type Span, type Term } from '../../language/term.ts';
import type { Formula } from '../../relations/formula.ts';
import type { Condition } from '../../solver/construction/least-squares.ts';
import type { Equation } from '../../solver/facts/claim.ts';
import { placesOf } from '../exact.ts';
import type { Measure, Model } from '../model.ts';
import { isArithmetic, type Label, labelOf, type Numbers } from './labels.ts';

/** One literal that gives a part a label. */
export interface Mention {
  literal: number;
  /** The literal's two sides. */
  subject: Term;
  label: Label;
  part: Measure;
  /** What the solver made of the literal, and by how much the part exceeds its label. */
  condition: Condition;
  excess: Formula;
  /** Where the question has each of the label's numbers that can change. */
  places: Map<Term, Span[]>;
}

/** A label that can change. Literals that repeat it, or that one number of the question stands for, change with it. */
export interface Given {
  label: Label;
  part: Measure;
  excess: Formula;
  mentions: Mention[];
}

/** Right and straight angles are part of what the figure is. */
const FIXED_ANGLES = [90, 180, 360];
/** A number that is no angle's name, subscript or exponent. */
const NUMBER = /(?<!(?:angle|∠|[_^])[\s{]*|[A-Z\d.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d*\.\d+|\d+)/g;
/** The place of the unwritten 1 before a root. */
const BARE_ROOT = /(?<![\d*}\\]\s*)(?=\\sqrt|√|sqrt)/g;

export function givensOf(model: Model, question: string, account: Account): Given[] {
  const numbers = [NUMBER, BARE_ROOT].flatMap((pattern) =>
    [...question.matchAll(pattern)].map(({ 0: written, index }) => ({
      value: written ? Number(written.replaceAll(',', '')) : 1,
      span: { from: index, to: index + written.length },
    })),
  );
  const groups: Mention[][] = [];
  for (const mention of mentionsIn(model)) {
    const clause = account.supports[mention.literal]?.span;
    const within = numbers.filter(({ span }) => clause && span.from >= clause.from && span.to <= clause.to);
    if (clause) mention.places = placesIn(mention.label, within);
    const joined = groups.filter((group) => group.some((other) => goTogether(mention, other)));
    for (const group of joined) groups.splice(groups.indexOf(group), 1);
    groups.push([...joined.flat(), mention]);
  }
  return groups.flatMap((mentions) => {
    const { label, part, excess } = mentions[0] as Mention;
    // A number in words, or one that two unlike labels share, cannot be written anew.
    const canBeWritten = mentions.every(
      (each) => isSameLabel(each.label, label) && [...each.places.values()].every((spans) => spans.length > 0),
    );
    return canBeWritten ? { label, part, excess, mentions } : [];
  });
}

function mentionsIn(model: Model): Mention[] {
  const { problem, conditionOf } = model.figure.system;
  return [...problem.terms].flatMap(([literal, { name, args }]): Mention[] => {
    const given = problem.givens.findLast(
      ({ claim, reason }) => reason.literal === literal && claim.kind === 'equation',
    );
    const sides = name === 'Equals' && given ? args : [];
    const labelAt = sides.findIndex((side, at) => isArithmetic(side) && canBeLabel(side, sides[1 - at] as Term));
    if (!given || labelAt < 0) return [];
    const label = labelOf(sides[labelAt] as Term);
    const { left, right } = given.claim as Equation;
    // The solver writes a constant on the right, wherever the literal has it.
    const isLabelFirst = label.hasVariable && labelAt === 0;
    const part = model.measure(isLabelFirst ? right : left);
    const isFixed = part.dimension === 'angle' && !label.hasVariable && FIXED_ANGLES.includes(Number(label.term.name));
    if (isFixed || !(label.size ?? label.coefficient) || !(part.value > 0)) return [];
    const condition = conditionOf.get(given) as Condition;
    const excess = condition.formula.times(isLabelFirst ? -1 : 1);
    return [{ literal, subject: sides[1 - labelAt] as Term, label, part, condition, excess, places: new Map() }];
  });
}

/** In `a = 14` it is the constant, and in `x = 2y` neither side. */
function canBeLabel(side: Term, other: Term): boolean {
  return !isArithmetic(other) || (other.kind === 'variable' && atomsOf(side, 'variable').length === 0);
}

/** In `3x + 3` each 3 has its own place. A label's only 5 stands wherever its clause has a 5. */
function placesIn({ term, size, coefficient }: Label, numbers: { value: number; span: Span }[]): Map<Term, Span[]> {
  const places = new Map<Term, Span[]>();
  for (const number of [size, coefficient].filter((each) => each !== undefined)) {
    const alike = atomsOf(term, 'number').filter(({ name }) => Number(name) === Number(number.name));
    const spans = numbers.filter(({ value }) => value === Number(number.name)).map(({ span }) => span);
    const at = alike.indexOf(number);
    places.set(number, alike.length === 1 ? spans : alike.length === spans.length ? spans.slice(at, at + 1) : []);
  }
  return places;
}

function goTogether(one: Mention, other: Mention): boolean {
  const own = [...one.places.values()].flat();
  const sharesNumber = [...other.places.values()].flat().some((span) => own.includes(span));
  return sharesNumber || (one.part.formula === other.part.formula && isSameLabel(one.label, other.label));
}

const isSameLabel = (one: Label, other: Label): boolean => printLiteral(one.term) === printLiteral(other.term);

/** Edits of the question, and of each literal by its index. */
export interface Rewriting {
  question: Patch[];
  literals: Map<number, Patch[]>;
}

/** Writes the givens' new numbers wherever the old ones stand. */
export function rewritingFor(chosen: ReadonlyMap<Given, Numbers>): Rewriting {
  const inQuestion = new Map<Span, Patch>();
  const literals = new Map<number, Patch[]>();
  for (const [{ label: first, mentions }, numbers] of chosen) {
    for (const { literal, label, places } of mentions) {
      const patches = (['size', 'coefficient'] as const).flatMap((role) => {
        const [number, value] = [label[role], numbers.get(first[role] as Term)];
        if (!number || value === undefined) return [];
        const digits = value.toFixed(Math.min(3, placesOf(value)));
        for (const span of places.get(number) ?? []) inQuestion.set(span, replacing(span, digits));
        return replacing(number.span, digits);
      });
      literals.set(literal, patches);
    }
  }
  return { question: [...inQuestion.values()], literals };
}
