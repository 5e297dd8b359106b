import { literalDifferences } from '../../compare/differences.ts';
import { areRivals, type Fact, Facts, type Incidences } from '../../compare/facts.ts';
import { type Edit, literalEdit } from '../../editing/edits.ts';
import { parseLiteral } from '../../language/parse.ts';
import { pointsIn } from '../../language/rename.ts';
import { hasOpening, type Span } from '../../language/term.ts';
import type { Literal, LiteralOrigin } from '../../problem/formalization.ts';
import { quoted } from '../../solver/reading/entries.ts';
import { DOUBTFUL_BELOW } from '../../vision/reading.ts';
import {
  type Account,
  type Gap,
  type GapKind,
  gap,
  type ItemKind,
  type LiteralSupport,
  type PageItem,
  type PagePlace,
  type SupportKind,
} from './entries.ts';

/** Something that the page says and no literal does. */
export interface LeftOut extends Partial<PagePlace> {
  kind: GapKind;
  text: string;
  origin: LiteralOrigin;
  confidence?: number;
  /** Edits that must go with adding it. */
  needs?: Edit[];
}

/** Collects an account. The checks say what supports a literal and what is left out, and `close` pairs up the rest. */
export class Ledger {
  readonly ours: Facts;
  readonly #literals: readonly Literal[];
  readonly #drafted: Set<string>;
  readonly incidences: Incidences;
  readonly #supports: LiteralSupport[];
  readonly #items: PageItem[] = [];
  readonly #gaps: Gap[] = [];
  readonly #leftOut: LeftOut[] = [];

  constructor(literals: readonly Literal[], incidences: Incidences, drafted: readonly string[]) {
    this.#drafted = new Set(drafted);
    this.#literals = literals;
    this.incidences = incidences;
    this.ours = new Facts(literals, incidences);
    this.#supports = literals.map(({ text }) => {
      const { term, diagnostics } = parseLiteral(text);
      const isIdle = term ? term.name === 'UseTheorem' : diagnostics.length === 0;
      return { kind: isIdle ? 'idle' : 'unsupported', boxes: [] };
    });
  }

  /** What the page says, in a form that can be compared with the labels. */
  factsOf(texts: readonly string[], origin: LiteralOrigin = 'diagram'): Facts {
    return new Facts(
      texts.map((text) => ({ text, origin })),
      this.incidences,
    );
  }

  get unsupported(): Fact[] {
    return this.ours.all.filter(({ index }) => this.#supports[index]?.kind === 'unsupported');
  }

  /** The first kind of support that a literal gets stays. Further ones add their places. */
  support(
    { index, text }: Fact,
    kind: SupportKind,
    { span, boxes = [], printedAt }: Partial<PagePlace> & Pick<LiteralSupport, 'printedAt'> = {},
    confidence = 1,
  ): void {
    const own = this.#supports[index] as LiteralSupport;
    if (own.kind === 'unsupported') {
      own.kind = kind;
      if (printedAt) own.printedAt = printedAt;
      if (confidence < DOUBTFUL_BELOW && this.#drafted.has(text)) own.isDoubtful = true;
    }
    if (span) own.span ??= span;
    own.boxes = [...new Set([...own.boxes, ...boxes])];
  }

  item(
    kind: ItemKind,
    content: string,
    status: PageItem['status'],
    place: Partial<PagePlace>,
    users: readonly Fact[] = [],
  ): void {
    const literals = [...new Set(users.map(({ index }) => index))];
    this.#items.push({ kind, content, status, boxes: [], ...place, literals });
  }

  gap(kind: GapKind, message: string, more: Partial<Gap> = {}): void {
    this.#gaps.push(gap(kind, message, more));
  }

  leaveOut(said: LeftOut): void {
    this.#leftOut.push(said);
  }

  /** For a literal that says what the question says, and also gives a shape a kind that the question does not. */
  overstate(ours: Fact, said: Literal, span: Span | undefined): void {
    const more = {
      span,
      literal: ours.index,
      points: pointsIn(ours.text),
      edits: [literalEdit(ours, said)],
      confidence: 0.75,
    };
    this.gap('clause', describeLeftOut(said, ours), more);
  }

  /** A literal without support, and a rival of it that is left out, make one gap: the one is a slip for the other. */
  close(): Account {
    const blamed = new Set(this.#gaps.map(({ literal }) => literal));
    const doubted = new Set(this.unsupported.filter(({ index }) => !blamed.has(index)));
    const theirs = new Facts(this.#leftOut, this.incidences);
    const differences = literalDifferences(this.ours, theirs, {
      ours: (fact) => doubted.has(fact),
      canReplace: areRivals,
    });
    const unsaid = differences.flatMap(({ ours, theirs: fact, edit }) => {
      const said = fact && this.#leftOut[fact.index];
      if (!said) return [];
      if (ours) doubted.delete(ours);
      const { kind, text, span, boxes = [], confidence = 1, needs = [] } = said;
      const message = describeLeftOut(said, ours);
      const more = { span, boxes, confidence, literal: ours?.index, points: pointsIn(text), edits: [...needs, edit] };
      return gap(kind, message, more);
    });
    const parsed = new Set(this.ours.all.map(({ index }) => index));
    const lone = new Set([...doubted].map(({ index }) => index));
    const unfounded = this.#literals.flatMap((literal, index) => {
      const isMalformed = !parsed.has(index) && this.#supports[index]?.kind === 'unsupported';
      return isMalformed || lone.has(index) ? unsupportedGap(literal, index) : [];
    });
    return { supports: this.#supports, items: this.#items, gaps: [...unsaid, ...unfounded, ...this.#gaps] };
  }
}

/** A finding's dismissal is tied to these words, so a change of wording would forget it. */
function describeLeftOut({ text, origin }: Literal, rival: Literal | undefined): string {
  if (rival)
    return `${quoted(rival.text)}, but the ${origin === 'text' ? 'question reads as' : 'diagram shows'} ${quoted(text)}.`;
  return origin === 'text'
    ? `The question says ${quoted(text)}, and no literal does.`
    : `The diagram shows ${quoted(text)}, and no literal says so.`;
}

function unsupportedGap(literal: Literal, index: number): Gap {
  const { text } = literal;
  const { term, diagnostics } = parseLiteral(text);
  const place = { literal: index, points: pointsIn(text) };
  if (!term) {
    const fix = diagnostics.find(({ severity }) => severity === 'error')?.fix;
    return gap('unsupported', `${text} does not parse.`, {
      ...place,
      edits: fix ? [literalEdit(literal, { ...literal, text: fix })] : [],
    });
  }
  if (hasOpening(term)) return gap('unsupported', `${quoted(text)} leaves a $ to be named.`, place);
  return gap('unsupported', `Nothing on the page says ${quoted(text)}.`, {
    ...place,
    edits: [literalEdit(literal, undefined)],
  });
}
