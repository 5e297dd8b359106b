import type { Gap } from '../audit/account/entries.ts';
import { isInstanceOf, isPlain, isSpecialPolygon } from '../audit/account/patterns.ts';
import { DrawnFigure } from '../audit/drawn-figure.ts';
import { numbersOnPage } from '../audit/numbers.ts';
import { refutationOf } from '../audit/picture.ts';
import { factsOf } from '../compare/differences.ts';
import type { Fact } from '../compare/facts.ts';
import { statedIn } from '../compare/stated.ts';
import { addedBy, type Edit, removedBy } from '../editing/edits.ts';
import { pointNamedTwice } from '../language/collapse.ts';
import { printLiteral } from '../language/print.ts';
import { pointsIn } from '../language/rename.ts';
import { type Call, hasOpening, isCall, isGoal, numbersIn, pointNamesIn, walk } from '../language/term.ts';
import { namesAskedIn, parseText } from '../parsers/text/parse-text.ts';
import { type Literal, pointNames } from '../problem/formalization.ts';
import type { Correction } from './case.ts';
import { atMostLikely, BELIEVED, type Evidence, NONE, read } from './evidence.ts';
import { FigureTrust } from './figure-trust.ts';
import type { Mending } from './mending.ts';
import type { Reference } from './references.ts';
import { Witnesses } from './witnesses.ts';

const RIGHT_ANGLE = 90;

/** What is known of the labels' proof. Only `proven` labels have one, which reaches the key. */
export interface Limits {
  /** The texts of the literals that the proof uses. */
  proven?: readonly string[];
  /** Keeps what is plain to see and not marked: a polygon's kind, and points in line across a notch. */
  keepsUnmarked?: boolean;
  /** Gaps that stay open, since closing them has broken a proof. */
  isBarred?(gap: Gap): boolean;
}

/** Decides which gaps of an account may be closed with nobody looking. */
export class Trust {
  readonly figure: FigureTrust;
  readonly #mending: Mending;
  readonly #limits: Limits;
  readonly #asked: string[];
  readonly #witnesses: Witnesses;
  readonly #drawn: DrawnFigure;

  constructor(mending: Mending, references: readonly Reference[], limits: Limits) {
    this.#mending = mending;
    this.#limits = limits;
    this.#asked = namesAskedIn(mending.problem.text);
    this.#witnesses = new Witnesses(mending.figure, references, this.#asked);
    this.#drawn = new DrawnFigure({ formalization: mending.figure });
    this.figure = new FigureTrust(mending, this.#drawn, this.#witnesses, limits.proven !== undefined);
  }

  correctionFor(gap: Gap): Correction | undefined {
    if (gap.edits.length === 0 || this.#limits.isBarred?.(gap)) return undefined;
    const evidence = gap.edits.map((edit) => this.#weigh(edit, gap));
    if (evidence.some(({ weight }) => weight === 'none')) {
      const [edit] = gap.edits;
      // A mark goes in beside the label that it may not replace.
      return edit?.kind === 'replace' && gap.kind === 'mark'
        ? this.correctionFor({ ...gap, edits: [{ kind: 'add', add: edit.add }] })
        : undefined;
    }
    const support = [gap.message, ...new Set(evidence.flatMap(({ more }) => more ?? []))].join(' ');
    return {
      edits: gap.edits.map((edit) => this.#keepingAskedNames(edit)),
      support,
      isSure: evidence.every(({ weight }) => weight === 'sure'),
    };
  }

  /** The question's literals use the question's names, whichever keypoint has had them. */
  #keepingAskedNames(edit: Edit): Edit {
    if (edit.kind !== 'rename') return edit;
    const { names } = edit.rename;
    return { ...edit, rename: { names, kept: this.#asked.filter((name) => names.some(([from]) => from === name)) } };
  }

  #weigh(edit: Edit, gap: Gap): Evidence {
    const [old, fresh] = [removedBy(edit), addedBy(edit)];
    if (fresh && this.#bringsUnplacedPoint(fresh)) return NONE;
    if (old) return fresh ? this.#replacing(old, fresh, gap) : this.#removing(old, gap);
    if (fresh) return this.#adding(fresh, gap);
    return this.figure.weigh(edit, gap);
  }

  #adding(fresh: Literal, gap: Gap): Evidence {
    const term = termOf(fresh);
    // The question's own words hold whatever the keypoints are, but not what the figure had to fill in.
    const restsOnFigure = fresh.origin === 'diagram' || gap.confidence < BELIEVED.alone;
    if (!term || this.#refutation(term) || (restsOnFigure && this.#namesDoubtfulPoint(term))) return NONE;
    if (isGoal(term) && this.#drawn.stated.some((own) => isGoal(own.term))) return NONE;
    return read(gap, this.#witnesses.saying(fresh));
  }

  #replacing(old: Literal, fresh: Literal, gap: Gap): Evidence {
    const [was, is] = [termOf(old), termOf(fresh)];
    if (!was || !is || this.#refutation(is) || this.#witnesses.saying(old).length > 0) return NONE;
    if (hasOpening(was) && isInstanceOf(is, was)) return read(gap);
    // A literal that takes its direction from a stray keypoint says the same with another point of that line.
    if (gap.kind === 'keypoint') return read(gap);
    if (this.#mending.isOwn(old)) return read(gap);
    if (gap.kind === 'clause' && onlyDropsKind(old, fresh))
      return this.#limits.keepsUnmarked ? NONE : { weight: 'likely' };
    const backers = this.#witnesses.saying(fresh);
    const refutation = this.#refutation(was);
    if (refutation && this.#isFigureSettled()) return read(gap, [...backers, 'the keypoints']);
    if (backers.length > 0) return read(gap, backers);
    if (this.#limits.proven?.includes(old.text) || isArcTakenForAngle(was, is)) return NONE;
    if (fresh.origin === 'diagram' && this.#namesDoubtfulPoint(is)) return NONE;
    // A mark that the parser finds elsewhere is no reason to doubt this one.
    if (gap.kind === 'mark') return NONE;
    if (gap.kind === 'clause' && !this.#hasStrangeNumber(was) && !this.#isSlipOfQuestion(was, is)) return NONE;
    // The parser reads a number more reliably than it tells what the number belongs to.
    if (this.#hasStrangeNumber(was)) return this.#limits.proven ? atMostLikely(read(gap)) : read(gap);
    return gap.confidence >= BELIEVED.surely ? { weight: 'likely' } : NONE;
  }

  #removing(old: Literal, gap: Gap): Evidence {
    const term = termOf(old);
    // The incidences of a stray keypoint go with it.
    if (gap.kind === 'keypoint') return { weight: 'sure' };
    if (!term || isGoal(term) || this.#witnesses.saying(old).length > 0) return NONE;
    const refutation = this.#refutation(term);
    if (refutation && this.#isFigureSettled()) return { weight: 'sure', more: `As the labels have it, ${refutation}.` };
    if (this.#limits.proven?.includes(old.text)) return NONE;
    const isPageRead = this.#mending.account.items.every(
      ({ kind, status }) => status !== 'unaccounted' || kind === 'keypoint',
    );
    const isBaseless =
      this.#hasStrangeNumber(term) ||
      this.#namesMissingPoint(term) ||
      this.#isSpareMeasure(old, term) ||
      (!this.#limits.keepsUnmarked && this.#isOnUndrawnLine(term));
    return isPageRead && isBaseless ? { weight: 'likely' } : NONE;
  }

  /** Each printed number is taken by another literal, and a mark, which the parser may miss, does not say a number. */
  #isSpareMeasure({ origin }: Literal, term: Call): boolean {
    const numbers = numbersIn(term);
    return origin === 'diagram' && this.#isFigureSettled() && numbers.length > 0 && !numbers.includes(RIGHT_ANGLE);
  }

  #isOnUndrawnLine(term: Call): boolean {
    const [, ...ends] = term.name === 'PointLiesOnLine' ? pointNamesIn(term) : [];
    return (
      this.#isFigureSettled() &&
      this.#mending.account.gaps.some(
        ({ kind, points }) => kind === 'undrawn' && ends.length === 2 && ends.every((end) => points.includes(end)),
      )
    );
  }

  /** While a keypoint is misplaced or misnamed, the fault may be the keypoint's, and the literal right. */
  #isFigureSettled(): boolean {
    const { points } = this.#drawn.drawing;
    return !this.#mending.account.gaps.some(
      (gap) => gap.kind === 'name' || (gap.kind === 'keypoint' && gap.points.some((name) => points.has(name))),
    );
  }

  #namesDoubtfulPoint(term: Call): boolean {
    return pointNamesIn(term).some((name) => this.figure.isInDoubt(name));
  }

  /** The question says this in so many words, so a rival that names another segment or number is a slip. */
  #isSlipOfQuestion(was: Call, is: Call): boolean {
    return isPlain(was) && isPlain(is) && parseText(this.#mending.problem.text).includes(printLiteral(is));
  }

  #bringsUnplacedPoint({ text }: Literal): boolean {
    const { figure } = this.#mending;
    return figure.points.length > 0 && pointsIn(text).some((name) => !pointNames(figure).has(name));
  }

  /** Whether it names a point that has no place in the picture, and that neither the question nor the goal speaks of. */
  #namesMissingPoint(term: Call): boolean {
    const { drawing, stated } = this.#drawn;
    const wanted = [...this.#asked, ...stated.flatMap((own) => (isGoal(own.term) ? pointNamesIn(own.term) : []))];
    const isMissing = (name: string): boolean => !drawing.points.has(name) && !wanted.includes(name);
    return drawing.points.size > 0 && this.#mending.problem.reading !== undefined && pointNamesIn(term).some(isMissing);
  }

  /** Whether it has a number that is nowhere on the page. A right angle is marked, and not printed. */
  #hasStrangeNumber(term: Call): boolean {
    const { problem } = this.#mending;
    // Without a reading, the number may be in a picture that is unread or was never imported.
    if (!problem.reading?.page) return false;
    const numbers = numbersOnPage(problem);
    return numbersIn(term).some((number) => !numbers.has(number));
  }

  #refutation(term: Call): string | undefined {
    const twice = pointNamedTwice(term);
    return twice ? `${twice} is named twice` : refutationOf(this.#drawn, term);
  }
}

/** The same fact, without calling a polygon a square or the like where the question does not. */
function onlyDropsKind(old: Literal, fresh: Literal): boolean {
  const [was, is] = factsOf([old], [fresh]).map(({ all }) => all[0]);
  const hasKind = ({ term }: Fact): boolean => [...walk(term)].some(isSpecialPolygon);
  return was !== undefined && was.key === is?.key && hasKind(was) && !hasKind(is);
}

function termOf(literal: Literal): Call | undefined {
  return statedIn([literal])[0]?.term;
}

/** A value beside an arc is also near the angle that the arc lies in, and the parser cannot tell the two apart surely. */
export function isArcTakenForAngle(was: Call, is: Call): boolean {
  const has = (term: Call, name: 'Arc' | 'Angle'): boolean => [...walk(term)].some((part) => isCall(part, name));
  return has(was, 'Arc') && !has(is, 'Arc') && has(is, 'Angle');
}
