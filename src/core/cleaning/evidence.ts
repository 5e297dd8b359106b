import { DrawnFigure } from '../audit/drawn-figure.ts';
import { listed } from '../audit/finding.ts';
import { sureness } from '../audit/lettering.ts';
import { writtenNumbers } from '../audit/parser-evidence.ts';
import { refutationOf } from '../audit/picture.ts';
import { isPlain, MERE_MENTIONS } from '../audit/question.ts';
import { uniqueBy } from '../common/lists.ts';
import {
  type FigureDifference,
  figureDifferences,
  type LiteralDifference,
  literalDifference,
  literalDifferences,
} from '../compare/differences.ts';
import { type Fact, Facts, Incidences, isIncidence } from '../compare/facts.ts';
import { isMalformed } from '../compare/stated.ts';
import { pointNamedTwice } from '../language/collapse.ts';
import { atomsOf, type Call, hasOpening, isCall, isGoal, numbersIn, pointNamesIn } from '../language/term.ts';
import type { Formalization, Literal, LiteralOrigin } from '../problem/formalization.ts';
import { type Correction, WEIGHTS } from './case.ts';
import { LABELS, PARSER, type Reference, weigh } from './references.ts';

/** A stroke or keypoint that one reference differs on is changed only where a proof needs it. */
const STROKE_MARGIN = -0.1;

interface Vote {
  name: string;
  family: string;
  weight: number;
}

/** The labels beside the references, all in the labels' names. It weighs their differences. */
export class Evidence {
  readonly #ours: Formalization;
  readonly #references: Map<Reference, Facts>;
  readonly #facts: Facts;
  readonly #drawn: DrawnFigure;
  readonly #incidences: Incidences;

  constructor(ours: Formalization, references: readonly Reference[]) {
    this.#ours = ours;
    const figures = [ours, ...references.map(({ figure }) => figure)];
    const placed = figures.flatMap(({ points }) => points);
    const [points, lines] = [uniqueBy(placed, ({ name }) => name), figures.flatMap(({ lines }) => lines)];
    this.#drawn = new DrawnFigure({ formalization: { ...ours, points, lines } });
    // Circles are not pooled, so that an arc differs from an angle at a point that only the labels take for its centre.
    this.#incidences = new Incidences(
      figures.flatMap(({ literals }) => literals),
      (term) => term.name === 'PointLiesOnLine' && !this.#refutation(term),
    );
    this.#facts = new Facts(ours.literals, this.#incidences);
    this.#references = new Map(references.map((each) => [each, new Facts(each.figure.literals, this.#incidences)]));
  }

  /** What would make the labels say of the diagram just what this reference says. */
  towards(reference: Reference): Correction[] {
    const differences = literalDifferences(this.#facts, this.#references.get(reference) as Facts, {
      ours: ({ origin, term }) => origin === 'diagram' && !MERE_MENTIONS.has(term.name),
      theirs: ({ origin }) => origin === 'diagram',
    });
    return [
      ...differences.map((each) => this.#weighed(each)),
      ...this.#malformed('diagram'),
      ...this.#strokes(reference),
    ];
  }

  /** What would make the question's literals those that the text parser reads. `outright` are those that needed no figure. */
  towardsQuestion(read: readonly Literal[], outright: readonly string[], text: string, reader?: string): Correction[] {
    const differences = literalDifferences(this.#facts, new Facts(read, this.#incidences), {
      ours: ({ origin }) => origin === 'text',
      theirs: ({ origin, term }) => origin === 'text' && (!hasOpening(term) || isGoal(term)),
    });
    const written = new Set(writtenNumbers(text));
    const ourNumbers = new Set(this.#facts.all.flatMap(({ term }) => numbersIn(term)));
    const corrections = differences.map(({ ours: old, theirs: add, edit }): Correction => {
      const isOutright = add !== undefined && outright.includes(add.text);
      const isMissed =
        add !== undefined && numbersIn(add.term).some((number) => written.has(number) && !ourNumbers.has(number));
      const isSlip =
        old !== undefined &&
        add !== undefined &&
        ((isPlain(old.term) && isPlain(add.term)) || this.#unplacedPointIn(old.term));
      const weight = !add ? WEIGHTS.omission : isOutright && (isMissed || isSlip) ? WEIGHTS.question : WEIGHTS.filledIn;
      const support = reader
        ? `${add ? 'Read so' : 'Not read'} by ${reader}.`
        : !add
          ? 'The question does not say so.'
          : isOutright
            ? 'The question says so.'
            : 'With the figure, the question says so.';
      return {
        edits: [edit],
        support,
        margin: weight - (old && hasOpening(old.term) && add ? WEIGHTS.omission : WEIGHTS.labels),
      };
    });
    return [...corrections, ...this.#malformed('text')];
  }

  /** The labels that the keypoints rule out. They are all that a problem without references has. */
  refuted(): Correction[] {
    return this.#facts.all
      .filter(({ origin, term }) => origin === 'diagram' && this.#refutation(term))
      .map((fact) => this.#weighed(literalDifference(fact, undefined)));
  }

  #malformed(origin: LiteralOrigin): Correction[] {
    const literals = this.#ours.literals.filter((literal) => literal.origin === origin && isMalformed(literal));
    return literals.map((remove) => ({
      edits: [{ kind: 'remove', remove }],
      support: 'It does not parse, and the other formalizations do without it.',
      margin: -WEIGHTS.omission,
    }));
  }

  #weighed({ ours: old, theirs: fresh, edit }: LiteralDifference): Correction {
    const votes: Record<'for' | 'against', Vote[]> = {
      for: [],
      against: [{ name: LABELS, family: LABELS, weight: WEIGHTS.labels }],
    };
    for (const [{ name, family, weights }, facts] of this.#references) {
      const weightOf = (fact: Fact): number => {
        const own = facts.all.find(({ key }) => key === fact.key);
        return own ? (weights[own.index] as number) : WEIGHTS.labels;
      };
      if (old && facts.say(old)) votes.against.push({ name, family, weight: weightOf(old) });
      else if (!fresh) votes.for.push({ name, family, weight: WEIGHTS.omission });
      else if (facts.say(fresh)) votes.for.push({ name, family, weight: weightOf(fresh) });
      else votes.against.push({ name, family, weight: WEIGHTS.omission });
    }
    // A literal about a point without a position may be true, so it gives way only to one that says it better.
    const refutation = old && (fresh || !this.#unplacedPointIn(old.term)) ? this.#refutation(old.term) : undefined;
    const isFreshRefuted = fresh && this.#refutation(fresh.term);
    const weight =
      weigh(votes.for) -
      weigh(votes.against) +
      (Number(Boolean(refutation)) - Number(Boolean(isFreshRefuted))) * WEIGHTS.refutation;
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
    return { edits: [edit], support: support.filter(Boolean).join(' '), margin };
  }

  /**
   * Whether sound labels often leave this out: facts about a point without a printed name, such as the tip of a ray, and
   * the points of a lettered line. So too the equality of two angles that both have values, whose arcs may be no marks.
   */
  #isOptional({ term, equates }: Fact): boolean {
    if (
      term.args.some((side) => isCall(side, 'MeasureOf')) &&
      equates?.every((part) => this.#facts.all.some(({ subject }) => subject === part))
    )
      return true;
    const isPrinted = (name: string): boolean => [...this.#references.keys()].some(({ printed }) => printed.has(name));
    const isUnnamed = (name: string): boolean =>
      !isPrinted(name) && this.#ours.points.every((point) => point.name !== name);
    return pointNamesIn(term).some(isUnnamed) || (isIncidence(term) && atomsOf(term, 'label').length > 0);
  }

  #unplacedPointIn(term: Call): string | undefined {
    return this.#ours.points.length > 0
      ? pointNamesIn(term).find((name) => !this.#drawn.drawing.points.has(name))
      : undefined;
  }

  #refutation(term: Call): string | undefined {
    const [unplaced, twice] = [this.#unplacedPointIn(term), pointNamedTwice(term)];
    if (unplaced || twice) return unplaced ? `the figure has no point ${unplaced}` : `${twice} is named twice`;
    return refutationOf(this.#drawn, term);
  }

  /** A line counts as drawn where a longer one covers it. */
  #strokes({ name, figure }: Reference): Correction[] {
    const { collinear } = this.#incidences;
    const covers = ({ lines }: Formalization, ends: readonly string[]): boolean =>
      lines.some(([a, b]) => ends.every((end) => end === a || end === b || collinear.isBetween(end, a, b)));
    const counts = ({ edit, ours }: FigureDifference): boolean => {
      if (edit.kind === 'line') return !covers(this.#ours, edit.line);
      if (edit.kind === 'erase') return figure.lines.length > 0 && !covers(figure, edit.erase);
      if (edit.kind === 'unplace')
        return figure.points.length > 0 && this.#ours.points.some((point) => point.name === edit.unplace);
      return edit.kind === 'circle' && !ours;
    };
    return figureDifferences(this.#ours, figure)
      .filter(counts)
      .map(({ edit, ours }) => ({
        edits: [edit],
        support: `${ours ? 'Not seen' : 'Seen'} by ${name}.`,
        margin: STROKE_MARGIN,
      }));
  }
}
