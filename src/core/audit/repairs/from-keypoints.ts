import { pairsOf } from '../../common/lists.ts';
import { pointNamedTwice } from '../../language/collapse.ts';
import { applyPatches, replacing } from '../../language/fault.ts';
import { parseLiteral } from '../../language/parse.ts';
import { type Call, hasOpening, isCall, walk } from '../../language/term.ts';
import type { Formalization } from '../../problem/formalization.ts';
import { atomsOf, isGoal, keysAmong, type Stated } from '../case.ts';
import type { DrawnFigure } from '../drawn-figure.ts';
import { knownPoints } from '../literals.ts';
import { type Mark, unstatedIncidences, unstatedRelations } from '../marks.ts';
import { misfitsOf } from '../misfits.ts';
import { type RepairCandidate, replacement } from './repair.ts';

/** How ill a literal suits the figure, on the scale of `Misfit.excess`. */
interface Fit {
  excess: number;
  shows: string;
}

const IMPOSSIBLE = 3;
/** For a literal that the keypoints neither bear out nor refute, such as a side that is labelled x. */
const UNMEASURED = 0.3;
const FITS = 0.45;
const LEAST_GAIN = 0.3;

const MARK_STRENGTH: Record<Mark['kind'], number> = {
  'on-line': 0.76,
  'on-circle': 0.76,
  perpendicular: 0.42,
  parallel: 0.36,
  'equal-lengths': 0.3,
  'equal-angles': 0.28,
};

export function markCandidates(drawnFigure: DrawnFigure): RepairCandidate[] {
  return [...unstatedIncidences(drawnFigure), ...unstatedRelations(drawnFigure)].map(({ kind, text, shows, miss }) => ({
    edit: { add: { text, origin: 'diagram' } },
    source: 'keypoints',
    support: `${shows}.`,
    strength: MARK_STRENGTH[kind] - 0.05 * miss,
  }));
}

/** For each literal that the keypoints speak against: another point or digit with which they agree, or its removal. */
export function refitCandidates(
  formalization: Formalization,
  drawnFigure: DrawnFigure,
  suspects: readonly Stated[],
): RepairCandidate[] {
  const fitOf = judgeOfFit(formalization, drawnFigure);
  const names = [...drawnFigure.drawing.points.keys()];
  return suspects.flatMap((old) => {
    const before = hasOpening(old.term) ? undefined : fitOf(old.term, old.term);
    if (!before || before.excess < LEAST_GAIN) return [];
    const against = `${sentence(before.shows)}.`;
    // Keypoints settle an incidence. Of a measure they only give a hint, so the key has to bear that out.
    const refit = (text: string, most: number): RepairCandidate[] => {
      const { term } = parseLiteral(text);
      const after = term && fitOf(term, old.term);
      if (!after || after.excess > FITS || before.excess - after.excess < LEAST_GAIN) return [];
      const gain = Math.min(before.excess, 2) / 2;
      const isNews = after.shows && after.shows !== before.shows;
      const support = `${against} ${isNews ? `The new literal fits: ${after.shows}.` : 'The new literal fits what is drawn.'}`;
      const strength = most * (0.55 + 0.45 * gain) - 0.15 * after.excess;
      return [{ edit: replacement(old, text), source: 'keypoints', support, strength }];
    };
    const removal: RepairCandidate = {
      edit: { remove: { text: old.text, origin: old.origin } },
      source: 'keypoints',
      support: against,
      strength: 0.2,
    };
    return [
      ...withOtherPoints(old, names).flatMap((text) =>
        refit(text, old.term.name.startsWith('PointLiesOn') ? 0.95 : 0.68),
      ),
      ...(drawnFigure.labelIn(old.term) ? withOtherDigits(old).flatMap((text) => refit(text, 0.55)) : []),
      ...(before.excess >= 1 && !isGoal(old.term) ? [removal] : []),
    ];
  });
}

function judgeOfFit(formalization: Formalization, drawnFigure: DrawnFigure): (literal: Call, replacing: Call) => Fit {
  const known = knownPoints(formalization);
  const keyOf = keysAmong(drawnFigure.stated);
  const keyed = drawnFigure.stated.map(({ term, origin }) => ({
    term,
    origin,
    key: keyOf(term),
    labels: labelledBy(term),
  }));
  function labelledBy({ name, args }: Call): string | undefined {
    const measures = name === 'Equals' ? args.filter((side) => isCall(side, 'LengthOf', 'MeasureOf')) : [];
    return measures.length === 1 ? keyOf(measures[0] as Call) : undefined;
  }
  return (literal, replacing) => {
    const twice = pointNamedTwice(literal);
    if (twice) return { excess: IMPOSSIBLE, shows: `it names ${twice} twice` };
    const stranger = atomsOf(literal, 'point').find(({ name }) => !known.has(name));
    if (stranger) return { excess: IMPOSSIBLE, shows: `the figure has no point ${stranger.name}` };
    const origin = keyed.find(({ term }) => term === replacing)?.origin;
    const others = keyed.filter((other) => other.term !== replacing && other.origin === origin);
    const [key, labels] = [keyOf(literal), labelledBy(literal)];
    const [worst = { excess: UNMEASURED, shows: '' }] = misfitsOf(drawnFigure, literal, replacing);
    if (worst.excess >= 1) return worst;
    if (others.some((other) => other.key === key)) return { excess: 1, shows: 'another literal says the same' };
    const isTaken = labels !== undefined && others.some((other) => other.labels === labels);
    return isTaken ? { excess: 1, shows: 'another literal labels the same part' } : worst;
  };
}

/** One point for another, or two of one figure's points in each other's places. */
function withOtherPoints({ text, term }: Stated, names: readonly string[]): string[] {
  const replaced = atomsOf(term, 'point').flatMap((point) =>
    names.filter((name) => name !== point.name).map((name) => [replacing(point.span, name)]),
  );
  const exchanged = [...walk(term)]
    .flatMap((part) =>
      isCall(part) && part.args.length > 2 ? pairsOf(part.args.filter(({ kind }) => kind === 'point')) : [],
    )
    .map(([a, b]) => [replacing(a.span, b.name), replacing(b.span, a.name)]);
  return [...replaced, ...exchanged].map((patches) => applyPatches(text, patches));
}

/** One digit changed, dropped or added, two exchanged, or the decimal point moved. */
function withOtherDigits({ text, term }: Stated): string[] {
  return atomsOf(term, 'number').flatMap(({ name, span }) => {
    const slips = [...`${name} `].flatMap((_, at) => {
      const [head, tail] = [name.slice(0, at), name.slice(at)];
      const written = [...'0123456789.'].flatMap((sign) => [head + sign + tail.slice(1), head + sign + tail]);
      return [...written, head + tail.slice(1), head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2)];
    });
    return [...new Set(slips)]
      .filter((slip) => /^(?:0|[1-9]\d*)(?:\.\d*[1-9])?$/.test(slip) && Number(slip) !== Number(name))
      .map((slip) => applyPatches(text, [replacing(span, slip)]));
  });
}

function sentence(clause: string): string {
  return /^[a-z]+ /.test(clause) ? clause.charAt(0).toUpperCase() + clause.slice(1) : clause;
}
