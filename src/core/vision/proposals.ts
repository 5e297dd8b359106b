import { inOurCircles } from '../compare/align.ts';
import {
  type Difference,
  factsOf,
  figureDifferences,
  inTheirOrder,
  type LiteralDifference,
  literalDifference,
  literalDifferences,
  neededEdits,
  SAME_PLACE_PX,
} from '../compare/differences.ts';
import { withoutWeakDisputes } from '../compare/disputes.ts';
import { areInConflict, type Fact, type Facts } from '../compare/facts.ts';
import { isMalformed } from '../compare/stated.ts';
import { type Change, literalEdit } from '../editing/edits.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { distance, distanceTo, type Position } from '../geometry/plane.ts';
import { isPolygonTerm } from '../language/shapes.ts';
import { hasOpening, isGoal, walk } from '../language/term.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import { type Formalization, type Literal, pointNames } from '../problem/formalization.ts';
import { inNamesOfFigure } from './naming/figure-names.ts';
import { asFormalization, DOUBTFUL_BELOW, type Rated, type Reading, type ReadPoint } from './reading.ts';
import { withQuestion } from './with-question.ts';

/** The confidence in a literal of the question that still has a `$` to be named. */
const UNRESOLVED = 0.5;

/** A difference from what the diagram parser sees, as Detect offers it. Its `edits` include the keypoints that it needs. */
export interface OfferedDifference extends Pick<Difference, 'kind' | 'edit'>, Change, Rated {
  verb: 'Add' | 'Move' | 'Replace';
  /** Such as `keypoint A`, or a literal. */
  subject: string;
}

export interface Comparison {
  /** In the figure's own names. */
  reading: Reading;
  proposals: OfferedDifference[];
  /** The figure's diagram literals that the parser does not see. They may well be right, so nothing removes them in bulk. */
  unseen: Literal[];
  /** The figure's literals that the parser reads too, but doubts: in an accepted draft, the ones to look at. */
  doubted: Literal[];
}

export function compareWithReading(figure: Formalization, original: Reading, question: string): Comparison {
  const named = withQuestion(inNamesOfFigure(original, figure), question, pointNames(figure));
  const asked = { ...named, literals: inOurCircles(named.literals, figure) };
  const draft = preformalize(question, { ...asFormalization(asked), tints: asked.tints });
  // A region may have a corner where strokes only cross.
  const corners = draft.points.slice(asked.points.length).map((point) => ({ ...point, confidence: DOUBTFUL_BELOW }));
  const reading = { ...asked, points: [...asked.points, ...corners] };
  const confidenceIn = ({ text, term }: Fact): number =>
    reading.literals.find((each) => each.text === text)?.confidence ?? (hasOpening(term) ? UNRESOLVED : 1);
  const differences = withoutWeakDisputes(againstDraft(figure, draft), confidenceIn);
  const brokenGoals = figure.literals.filter(
    (own) => own.origin === 'text' && isMalformed(own) && own.text.startsWith('Find'),
  );
  const literals = inTheirOrder(differences).map(({ kind, ours, theirs }): OfferedDifference => {
    const old = ours ?? (isGoal(theirs.term) ? brokenGoals.shift() : undefined);
    const edit = literalEdit(old, theirs);
    const confidence = confidenceIn(theirs);
    return { kind, edit, edits: [edit], verb: old ? 'Replace' : 'Add', subject: theirs.text, confidence };
  });
  const read = asFormalization(reading);
  const proposals = [...figureOffers(figure, reading), ...literals].map((offered) => {
    const places = neededEdits(offered.edits, figure.points, read).filter(({ kind }) => kind === 'place');
    return { ...offered, edits: [...places, ...offered.edits] };
  });
  const extra = new Set(differences.flatMap(({ ours, theirs }) => (ours && !theirs ? ours.index : [])));
  const doubtful = reading.literals.filter(({ confidence }) => confidence < DOUBTFUL_BELOW).map(({ text }) => text);
  return {
    reading,
    proposals,
    unseen: figure.literals.filter((own, index) => own.origin === 'diagram' && (extra.has(index) || isMalformed(own))),
    doubted: figure.literals.filter(({ text }) => doubtful.includes(text)),
  };
}

/** The question's literals are compared only where the figure has none that is complete. */
function againstDraft(figure: Formalization, draft: Formalization): LiteralDifference[] {
  const isAsked = figure.literals.some(({ origin, text }) => origin === 'text' && !text.includes('$'));
  const wanted = draft.literals.filter(({ origin }) => origin === 'diagram' || !isAsked);
  const shapesIn = ({ term }: Fact): string => `${[...walk(term)].filter(isPolygonTerm).map(({ name }) => name)}`;
  // Accepting all must not remove a literal that could stand beside the new one, or that alone says what a shape is.
  const canReplace = (ours: Fact, theirs: Fact): boolean =>
    ours.origin === theirs.origin &&
    areInConflict(ours, theirs) &&
    (isGoal(ours.term) || shapesIn(ours) === shapesIn(theirs));
  // Circles are not pooled, so that an arc is still offered where the figure has the wrong centre.
  const facts = factsOf(figure.literals, wanted, ({ name }) => name !== 'PointLiesOnCircle');
  return [...literalDifferences(...facts, { canReplace }), ...arcsGivenAsAngles(...facts)];
}

/** An arc's measure equals the labels' angle only if its vertex is the centre, which a picture may not mean. */
function arcsGivenAsAngles(ours: Facts, theirs: Facts): LiteralDifference[] {
  const isOfArc = ({ subject, term }: Fact): boolean =>
    subject !== undefined && [...walk(term)].some(({ name }) => name === 'Arc');
  return theirs.all
    .filter((fact) => fact.origin === 'diagram' && isOfArc(fact) && ours.say(fact))
    .filter(({ value }) => !ours.all.some((own) => own.value === value && isOfArc(own)))
    .map((fact) => literalDifference(undefined, fact));
}

function figureOffers(figure: Formalization, reading: Reading): OfferedDifference[] {
  const read = asFormalization(reading);
  const places = drawingOf(read).points;
  const lies = (inner: string[], [a, b]: [string, string]): boolean => {
    const segment = { from: places.get(a) as Position, to: places.get(b) as Position };
    return inner.every((name) => distanceTo(segment, places.get(name) as Position) < SAME_PLACE_PX);
  };
  const differences = figureDifferences(figure, read);
  const lacking = differences.flatMap(({ edit }) => (edit.kind === 'line' ? [edit] : []));
  // The pieces of one straight line are offered as one.
  const lines = reading.lines
    .filter((line) => !reading.lines.some((other) => other !== line && lies(line.ends, other.ends)))
    .flatMap(({ ends, confidence }): OfferedDifference[] => {
      const edits = lacking.filter(({ line }) => lies(line, ends));
      const [edit, subject] = [{ kind: 'line' as const, line: ends }, `line ${ends.join('')}`];
      return edits.length > 0 ? [{ kind: 'line', edit, edits, verb: 'Add', subject, confidence }] : [];
    });
  const others = differences.flatMap(({ kind, edit }): OfferedDifference[] => {
    const offered = (subject: string, { confidence }: Rated, verb: 'Add' | 'Move' = 'Add'): OfferedDifference[] => [
      { kind, edit, edits: [edit], verb, subject, confidence },
    ];
    if (edit.kind === 'circle')
      return offered(`circle ${edit.circle.center}`, reading.circles[read.circles.indexOf(edit.circle)] as Rated);
    if (edit.kind === 'arc')
      return offered(`arc ${edit.arc.from}${edit.arc.to}`, reading.arcs[read.arcs.indexOf(edit.arc)] as Rated);
    if (edit.kind !== 'place') return [];
    const [point, own] = [reading, figure].map(({ points }) => points.find(({ name }) => name === edit.place.name));
    const { name, confidence, printed } = point as ReadPoint;
    const rated = { confidence: Math.min(confidence, printed?.confidence ?? 1) };
    if (!own) return offered(`keypoint ${name}`, rated);
    return offered(`keypoint ${name} by ${Math.round(distance(own, edit.place))} px`, rated, 'Move');
  });
  return [...others.filter(({ kind }) => kind === 'point'), ...lines, ...others.filter(({ kind }) => kind !== 'point')];
}
