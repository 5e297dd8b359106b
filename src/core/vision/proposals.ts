import { applyEdits, type Edit } from '../editing/edits.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { distance, distanceTo, type Position } from '../geometry/plane.ts';
import { type FigureParts, noParts } from '../language/figure-parts.ts';
import { partsOfLiteral } from '../language/parts.ts';
import { pointsIn } from '../language/rename.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import { type Formalization, type Keypoint, type Literal, literalTexts, pointNames } from '../problem/formalization.ts';
import { similarity } from '../similarity/similarity.ts';
import { inNamesOfFigure } from './naming/figure-names.ts';
import { asFormalization, DOUBTFUL_BELOW, type Rated, type Reading } from './reading.ts';
import { withQuestion } from './with-question.ts';

/** A keypoint nearer than this to where it was detected is left alone. */
const NEAR_ENOUGH_PX = 3;

/** One change that would bring a formalization nearer to what the diagram parser sees. */
export interface Detection extends Rated {
  kind: 'point' | 'stroke' | 'literal';
  verb: 'Add' | 'Move' | 'Replace';
  /** Such as `keypoint A`, or a literal. */
  subject: string;
  /** The literal that it takes the place of. */
  replaces?: string;
  parts: FigureParts;
  edits: Edit[];
}

export interface Comparison {
  /** In the figure's own names. */
  reading: Reading;
  proposals: Detection[];
  /** The figure's diagram literals that the parser does not see. They may well be right, so nothing removes them in bulk. */
  unseen: Literal[];
  /** The figure's literals that the parser reads too, but doubts: in an accepted draft, the ones to look at. */
  doubted: Literal[];
}

export function compareWithReading(figure: Formalization, original: Reading, question: string): Comparison {
  const asked = withQuestion(inNamesOfFigure(original, figure), question, pointNames(figure));
  const draft = preformalize(question, { ...asFormalization(asked), tints: asked.tints });
  // A region may have a corner where strokes only cross.
  const corners = draft.points.slice(asked.points.length).map((point) => ({ ...point, confidence: DOUBTFUL_BELOW }));
  const reading = { ...asked, points: [...asked.points, ...corners] };
  const { proposals, unseen } = literalProposals(figure, reading, draft);
  const needingPoints = [...strokeProposals(figure, reading), ...proposals].map(
    (proposal): Detection => ({
      ...proposal,
      edits: [
        ...reading.points
          .filter(
            ({ name }) => proposal.parts.points.includes(name) && figure.points.every((point) => point.name !== name),
          )
          .map(placing),
        ...proposal.edits,
      ],
    }),
  );
  const doubtful = reading.literals.filter(({ confidence }) => confidence < DOUBTFUL_BELOW).map(({ text }) => text);
  const doubted = figure.literals.filter(({ text }) => doubtful.includes(text));
  return { reading, doubted, proposals: [...pointProposals(figure, reading), ...needingPoints], unseen };
}

export function accept(figure: Formalization, proposals: readonly Detection[]): Formalization {
  return applyEdits(
    figure,
    proposals.flatMap(({ edits }) => edits),
  );
}

const placing = ({ name, x, y }: Keypoint): Edit => ({ place: { name, x, y } });

function pointProposals(figure: Formalization, reading: Reading): Detection[] {
  return reading.points.flatMap((point): Detection[] => {
    const { name, confidence, printed } = point;
    const existing = figure.points.find((each) => each.name === name);
    const away = existing ? distance(existing, point) : Infinity;
    if (away <= NEAR_ENOUGH_PX) return [];
    return [
      {
        kind: 'point',
        verb: existing ? 'Move' : 'Add',
        subject: `keypoint ${name}${existing ? ` by ${Math.round(away)} px` : ''}`,
        confidence: Math.min(confidence, printed?.confidence ?? 1),
        parts: { ...noParts(), points: [name] },
        edits: [placing(point)],
      },
    ];
  });
}

function strokeProposals(figure: Formalization, reading: Reading): Detection[] {
  const stroke = (subject: string, { confidence }: Rated, parts: Partial<FigureParts>, edits: Edit[]): Detection => {
    return { kind: 'stroke', verb: 'Add', subject, confidence, parts: { ...noParts(), ...parts }, edits };
  };
  const places = drawingOf(asFormalization(reading)).points;
  const lies = (inner: string[], [a, b]: [string, string]): boolean => {
    const segment = { from: places.get(a) as Position, to: places.get(b) as Position };
    return inner.every((name) => distanceTo(segment, places.get(name) as Position) < NEAR_ENOUGH_PX);
  };
  // The pieces of one straight line are offered as one.
  const lines = reading.lines
    .filter((line) => !reading.lines.some((other) => other !== line && lies(line.ends, other.ends)))
    .flatMap((line) => {
      const pieces = reading.lines.filter(({ ends }) => lies(ends, line.ends)).map(({ ends }) => ends);
      const edits = pieces.map((ends) => ({ line: ends }));
      const parts = { segments: [line.ends], points: pieces.flat() };
      return applyEdits(figure, edits) === figure ? [] : stroke(`line ${line.ends.join('')}`, line, parts, edits);
    });
  const drawn = drawingOf(figure).circles;
  const circles = reading.circles
    .filter(
      ({ center, radius }) =>
        !drawn.some((circle) => circle.center.name === center && Math.abs(circle.radius - radius) < 0.1 * radius),
    )
    .map((circle) =>
      stroke(`circle ${circle.center}`, circle, { circles: [circle.center], points: [circle.center] }, [
        { circle: { center: circle.center, radius: circle.radius } },
      ]),
    );
  const arcs = reading.arcs
    .filter(
      (arc) => !figure.arcs.some(({ center, from, to }) => center === arc.center && from === arc.from && to === arc.to),
    )
    .map(({ confidence, ...arc }) =>
      stroke(`arc ${arc.from}${arc.to}`, { confidence }, { arcs: [[arc.from, arc.to]], points: Object.values(arc) }, [
        { arc },
      ]),
    );
  return [...lines, ...circles, ...arcs];
}

function literalProposals(
  figure: Formalization,
  reading: Reading,
  draft: Formalization,
): Pick<Comparison, 'proposals' | 'unseen'> {
  const isAsked = figure.literals.some(({ origin, text }) => origin === 'text' && !text.includes('$'));
  const wanted = draft.literals.filter(({ origin }) => origin === 'diagram' || !isAsked);
  const { missing, extra } = similarity(figure, { points: [], literals: wanted }, 'canonical');
  const unseen = extra.filter(({ origin }) => origin === 'diagram');
  const proposals = missing.map((literal): Detection => {
    const rival = extra.find((old) => old.origin === literal.origin && isRival(old.text, literal.text));
    if (rival) extra.splice(extra.indexOf(rival), 1);
    if (rival && unseen.includes(rival)) unseen.splice(unseen.indexOf(rival), 1);
    return {
      kind: 'literal',
      verb: rival ? 'Replace' : 'Add',
      subject: literal.text,
      replaces: rival?.text,
      confidence:
        reading.literals.find(({ text }) => text === literal.text)?.confidence ??
        (literal.text.includes('$') ? 0.5 : 1),
      parts: { ...partsOfLiteral(literal.text, literalTexts(draft)), points: pointsIn(literal.text) },
      edits: [{ remove: rival, add: literal }],
    };
  });
  return { proposals, unseen };
}

/** Two goals, or two values for one segment, angle or arc. */
function isRival(old: string, fresh: string): boolean {
  if (old.startsWith('Find') && fresh.startsWith('Find')) return true;
  const unvalued = (text: string): Literal[] => {
    const measure = /^Equals\((\w+\(\w+\([^()]*\)\)),(?!.*Of\()/.exec(text)?.[1];
    return measure ? [{ text: `Find(${measure})`, origin: 'diagram' }] : [];
  };
  return (
    similarity({ points: [], literals: unvalued(old) }, { points: [], literals: unvalued(fresh) }, 'canonical').shared >
    0
  );
}
