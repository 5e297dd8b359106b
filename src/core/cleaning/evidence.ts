import { atomsOf, isGoal, isMalformed, statedIn } from '../audit/case.ts';
import { DrawnFigure } from '../audit/drawn-figure.ts';
import { listed } from '../audit/finding.ts';
import { sureness } from '../audit/lettering.ts';
import { misfitsOf } from '../audit/misfits.ts';
import { atomsApart, numbersIn, writtenNumbers } from '../audit/parser-evidence.ts';
import { isPlain, MERE_MENTIONS } from '../audit/question.ts';
import { uniqueBy } from '../common/lists.ts';
import type { Edit } from '../editing/edits.ts';
import { pointNamedTwice } from '../language/collapse.ts';
import { Collinearity } from '../language/collinear.ts';
import { type Call, hasOpening, isCall, pointNamesIn } from '../language/term.ts';
import {
  type Circle,
  type Formalization,
  type Literal,
  type LiteralOrigin,
  pointNames,
} from '../problem/formalization.ts';
import { type Correction, WEIGHTS } from './case.ts';
import { areRivals, type Fact, Facts, isIncidence } from './facts.ts';
import { LABELS, PARSER, type Witness, weigh } from './witnesses.ts';

interface Vote {
  name: string;
  family: string;
  weight: number;
}

/** The labels beside the witnesses, all in the labels' names. It lists and weighs the differences. */
export class Evidence {
  readonly #ours: Formalization;
  readonly #witnesses: Map<Witness, Facts>;
  readonly #facts: Facts;
  readonly #drawn: DrawnFigure;
  readonly #collinear: Collinearity;

  constructor(ours: Formalization, witnesses: readonly Witness[]) {
    this.#ours = ours;
    const points = uniqueBy(
      [ours, ...witnesses.map(({ figure }) => figure)].flatMap(({ points }) => points),
      ({ name }) => name,
    );
    const lines = [ours, ...witnesses.map(({ figure }) => figure)].flatMap(({ lines }) => lines);
    this.#drawn = new DrawnFigure({ formalization: { ...ours, points, lines } });
    const stated = statedIn([ours, ...witnesses.map(({ figure }) => figure)].flatMap(({ literals }) => literals));
    this.#collinear = new Collinearity(
      stated.map(({ term }) => term).filter((term) => term.name === 'PointLiesOnLine' && !this.#refutation(term)),
    );
    this.#facts = new Facts(ours.literals, this.#collinear);
    this.#witnesses = new Map(
      witnesses.map((witness) => [witness, new Facts(witness.figure.literals, this.#collinear)]),
    );
  }

  /** What would make the labels say of the diagram just what this witness says. */
  towards(witness: Witness): Correction[] {
    const theirs = this.#witnesses.get(witness) as Facts;
    const own = this.#facts.all.filter(({ origin, term }) => origin === 'diagram' && !MERE_MENTIONS.has(term.name));
    const literals = paired(
      own.filter((fact) => !theirs.say(fact)),
      this.#unsaid(theirs.all.filter(({ origin }) => origin === 'diagram')),
    ).map(([old, fresh]) => this.#rated(old, fresh));
    const malformed = this.#malformed('diagram');
    return [...literals, ...malformed, ...this.#strokes(witness)];
  }

  /** What would make the question's literals those that the text parser reads. `outright` are those that needed no figure. */
  towardsQuestion(read: readonly Literal[], outright: readonly string[], text: string, reader?: string): Correction[] {
    const theirs = new Facts(read, this.#collinear);
    const own = this.#facts.all.filter(({ origin }) => origin === 'text');
    const fresh = this.#unsaid(
      theirs.all.filter(({ origin, term }) => origin === 'text' && (!hasOpening(term) || isGoal(term))),
    );
    const written = new Set(writtenNumbers(text));
    const ourNumbers = new Set(this.#facts.all.flatMap(({ term }) => numbersIn(term)));
    const corrections = paired(
      own.filter((fact) => !theirs.say(fact) && !read.some(({ text }) => text === fact.text)),
      fresh,
    ).map(([old, add]): Correction => {
      const isOutright = add !== undefined && outright.includes(add.text);
      const isMissed =
        add !== undefined && numbersIn(add.term).some((number) => written.has(number) && !ourNumbers.has(number));
      const isSlip =
        old !== undefined &&
        add !== undefined &&
        ((isPlain(old.term) && isPlain(add.term)) || this.#namesStranger(old.term));
      const weight = !add ? WEIGHTS.omission : isOutright && (isMissed || isSlip) ? WEIGHTS.question : WEIGHTS.filledIn;
      const support = reader
        ? `${add ? 'Read so' : 'Not read'} by ${reader}.`
        : !add
          ? 'The question does not say so.'
          : isOutright
            ? 'The question says so.'
            : 'With the figure, the question says so.';
      return {
        edits: [editOf(old, add)],
        support,
        margin: weight - (old && hasOpening(old.term) && add ? WEIGHTS.omission : WEIGHTS.labels),
      };
    });
    return [...corrections, ...this.#malformed('text')];
  }

  /** The labels that the keypoints rule out. They are all that a problem without another reading has. */
  refuted(): Correction[] {
    return this.#facts.all
      .filter(({ origin, term }) => origin === 'diagram' && this.#refutation(term))
      .map((fact) => this.#rated(fact, undefined));
  }

  #unsaid(facts: readonly Fact[]): Fact[] {
    return uniqueBy(
      facts.filter((fact) => !this.#facts.say(fact) && !this.#facts.all.some(({ text }) => text === fact.text)),
      ({ key }) => key,
    );
  }

  #malformed(origin: LiteralOrigin): Correction[] {
    const literals = this.#ours.literals.filter((literal) => literal.origin === origin && isMalformed(literal));
    return literals.map((remove) => ({
      edits: [{ remove }],
      support: 'It does not parse, and the other readings do without it.',
      margin: -WEIGHTS.omission,
    }));
  }

  #rated(old: Fact | undefined, fresh: Fact | undefined): Correction {
    const votes: Record<'for' | 'against', Vote[]> = {
      for: [],
      against: [{ name: LABELS, family: LABELS, weight: WEIGHTS.labels }],
    };
    for (const [{ name, family, figure, weights }, facts] of this.#witnesses) {
      const weightOf = (fact: Fact): number => {
        const own = facts.all.find(({ key }) => key === fact.key);
        return own ? (weights[figure.literals.findIndex(({ text }) => text === own.text)] as number) : WEIGHTS.labels;
      };
      if (old && facts.say(old)) votes.against.push({ name, family, weight: weightOf(old) });
      else if (!fresh) votes.for.push({ name, family, weight: WEIGHTS.omission });
      else if (facts.say(fresh)) votes.for.push({ name, family, weight: weightOf(fresh) });
      else votes.against.push({ name, family, weight: WEIGHTS.omission });
    }
    // A literal about a point without a position may be true, so it gives way only to one that says it better.
    const refutation = old && (fresh || !this.#namesStranger(old.term)) ? this.#refutation(old.term) : undefined;
    const isIllFounded = fresh && this.#refutation(fresh.term);
    const weight =
      weigh(votes.for) -
      weigh(votes.against) +
      (Number(Boolean(refutation)) - Number(Boolean(isIllFounded))) * WEIGHTS.refutation;
    const margin = fresh && this.#isOptional(fresh) ? Math.min(weight, 0) : weight;
    const names = (own: Vote[]): string =>
      listed(
        own.map(({ name, weight }) =>
          name === PARSER && fresh && own === votes.for ? `${name} (${sureness(weight)})` : name,
        ),
      );
    const others = votes.against.slice(1);
    const support = [
      votes.for.length > 0 && `${fresh ? 'Read so' : 'Not seen'} by ${names(votes.for)}.`,
      refutation && `As the labels have it, ${refutation}.`,
      others.length > 0 && `Not by ${names(others)}.`,
    ];
    return { edits: [editOf(old, fresh)], support: support.filter(Boolean).join(' '), margin };
  }

  /** Labels may do without the tip of a ray, and the points of a lettered line. Arcs that carry labels may be no marks of equality. */
  #isOptional({ term, equates }: Fact): boolean {
    if (
      term.args.some((side) => isCall(side, 'MeasureOf')) &&
      equates?.every((part) => this.#facts.all.some(({ subject }) => subject === part))
    )
      return true;
    const isPrinted = (name: string): boolean => [...this.#witnesses.keys()].some(({ printed }) => printed.has(name));
    const isUnnamed = (name: string): boolean =>
      !isPrinted(name) && this.#ours.points.every((point) => point.name !== name);
    return pointNamesIn(term).some(isUnnamed) || (isIncidence(term) && atomsOf(term, 'label').length > 0);
  }

  #namesStranger(term: Call): string | undefined {
    return this.#ours.points.length > 0
      ? pointNamesIn(term).find((name) => !this.#drawn.drawing.points.has(name))
      : undefined;
  }

  /** What the keypoints show against a literal. A length or an angle that is not to scale is nothing against it. */
  #refutation(term: Call): string | undefined {
    const [stranger, twice] = [this.#namesStranger(term), pointNamedTwice(term)];
    if (stranger || twice) return stranger ? `the figure has no point ${stranger}` : `${twice} is named twice`;
    const isExact = isIncidence(term) || term.name === 'Perpendicular' || term.name === 'Parallel';
    return isExact
      ? misfitsOf(this.#drawn, term).find(({ excess, isLoose, isUndrawn }) => excess >= 1.2 && !isLoose && !isUndrawn)
          ?.shows
      : undefined;
  }

  #strokes({ name, figure }: Witness): Correction[] {
    const joins = ({ lines }: Formalization, [a, b]: readonly [string, string]): boolean => {
      const straight = this.#collinear.lineThrough(a, b);
      const spans = ([c, d]: [string, string]): boolean =>
        [a, b].every(
          (end) =>
            [c, d].includes(end) ||
            (straight.includes(c) &&
              straight.includes(d) &&
              this.#collinear.rayName(c, end) === this.#collinear.rayName(c, d) &&
              this.#collinear.rayName(d, end) === this.#collinear.rayName(d, c)),
        );
      return lines.some(spans);
    };
    const ours = this.#ours;
    const rated = (edit: Edit, support: string): Correction => ({
      edits: [edit],
      support: `${support} by ${name}.`,
      margin: -0.1,
    });
    const isDrawn = ({ center }: Circle): boolean => ours.circles.some((circle) => circle.center === center);
    return [
      ...figure.lines.filter((ends) => !joins(ours, ends)).map((line) => rated({ line }, 'Seen')),
      ...(figure.lines.length > 0 ? ours.lines : [])
        .filter((ends) => !joins(figure, ends))
        .map((erase) => rated({ erase }, 'Not seen')),
      ...figure.circles.filter((circle) => !isDrawn(circle)).map((circle) => rated({ circle }, 'Seen')),
      ...ours.points
        .filter(({ name }) => figure.points.length > 0 && !pointNames(figure).has(name))
        .map((point) => rated({ unplace: point.name }, 'Not seen')),
    ];
  }
}

function editOf(old: Literal | undefined, fresh: Literal | undefined): Edit {
  const bare = ({ text, origin }: Literal): Literal => ({ text, origin });
  return { ...(old && { remove: bare(old) }), ...(fresh && { add: bare(fresh) }) };
}

/** Each new fact with the old one that it most likely replaces. The others stand alone. */
function paired(old: readonly Fact[], fresh: readonly Fact[]): [Fact | undefined, Fact | undefined][] {
  const unlikeness = (a: Fact, b: Fact): number =>
    atomsApart(a.term, b.term) - (a.value && a.value === b.value ? 10 : 0);
  const rivals = old
    .flatMap((a) => fresh.filter((b) => areRivals(a, b)).map((b): [Fact, Fact] => [a, b]))
    .sort((one, other) => unlikeness(...one) - unlikeness(...other));
  const pairs: [Fact, Fact][] = [];
  const isAlone = (fact: Fact): boolean => !pairs.flat().includes(fact);
  for (const pair of rivals) if (pair.every(isAlone)) pairs.push(pair);
  return [
    ...pairs,
    ...old.filter(isAlone).map((fact): [Fact, undefined] => [fact, undefined]),
    ...fresh.filter(isAlone).map((fact): [undefined, Fact] => [undefined, fact]),
  ];
}
