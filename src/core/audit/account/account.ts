import { Incidences, isIncidence } from '../../compare/facts.ts';
import { pointsIn } from '../../language/rename.ts';
import type { Formalization, Literal } from '../../problem/formalization.ts';
import { nameLines } from '../../vision/meaning/names.ts';
import type { Reading } from '../../vision/reading.ts';
import { type Account, gap } from './entries.ts';
import { LaidFigure } from './figure.ts';
import { accountOfDrawing, type PageDrawing } from './generated.ts';
import { accountForIncidences, drawnIncidences, isDrawn } from './incidences.ts';
import { accountForKeypoints } from './keypoints.ts';
import { Ledger } from './ledger.ts';
import { accountForLettering } from './lettering.ts';
import { accountForMarks } from './marks.ts';
import { accountForLineNames, tieNames } from './names.ts';
import { accountForQuestion, questionOf } from './question.ts';
import { accountForStrokes, LooseInk } from './strokes.ts';
import { accountForTints } from './tints.ts';

/** All that an account is derived from. It has no place for the key. */
export interface AccountInput {
  text: string;
  formalization: Formalization;
  /** What the diagram parser saw, if it has looked. */
  reading?: Reading;
  /** The texts of the literals that a machine wrote and no reviewer has approved. */
  drafted?: readonly string[];
  /** Set for a problem that has no picture. It has no gap if its question says everything. */
  isTextOnly?: boolean;
  /** In place of a reading, where the studio made this very page from these labels. */
  drawing?: PageDrawing;
}

/** Far above any real figure. Comparing with the picture takes time by the square of these. */
const MOST = { points: 80, lines: 300, literals: 500 };
export const TOO_LARGE = `Labels are compared with the picture and the question up to ${MOST.points} keypoints, ${MOST.lines} lines and ${MOST.literals} literals.`;

const EVEN_ODDS = 0.5;

export function isTooLarge({ points, lines, literals }: Formalization): boolean {
  return points.length > MOST.points || lines.length > MOST.lines || literals.length > MOST.literals;
}

/** Ties each label to the question or the picture, and each thing on the page to a label. */
export function accountOf({ text, formalization, reading, drafted = [], isTextOnly, drawing }: AccountInput): Account {
  if (isTooLarge(formalization)) return unchecked(formalization.literals);
  const question = questionOf(text, { ...formalization, tints: reading?.tints });
  const figure = reading?.page && new LaidFigure(formalization, reading, reading.page);
  const drawn = figure ? drawnIncidences(figure) : [];
  const said = [...question.literals, ...drawn].map((each): Literal => ({ text: each, origin: 'text' }));
  const incidences = new Incidences(
    [...formalization.literals, ...said],
    (term) => !figure || !isIncidence(term) || isDrawn(figure, term),
  );
  const ledger = new Ledger(formalization.literals, incidences, drafted);
  const namedLines = figure && nameLines(figure.traced, figure.reading.texts, figure.page.em);
  accountForQuestion(ledger, question, namedLines);
  if (drawing) return accountOfDrawing(ledger, formalization, drawing);
  if (!figure) {
    const ofDiagram = ledger.unsupported.filter(({ origin }) => origin === 'diagram');
    for (const fact of ofDiagram) ledger.support(fact, 'unchecked');
    if (!isTextOnly) ledger.gap('unchecked', reading?.refusal ?? 'The diagram has not been read.');
    else if (ofDiagram.length > 0)
      ledger.gap('unchecked', "The problem has no picture to check the diagram's literals against.");
    return ledger.close();
  }
  const asked = new Set(question.clauses.flatMap(({ literals }) => literals.flatMap((each) => pointsIn(each))));
  const [names, loose] = [tieNames(ledger, figure, asked), new LooseInk(figure)];
  accountForMarks(ledger, figure, accountForLettering(ledger, figure, names, loose));
  accountForLineNames(ledger, namedLines);
  accountForIncidences(ledger, figure, drawn);
  // A name that may well belong elsewhere is no evidence of a point.
  const printed = [...names.values()].filter((point) => (point.printed?.confidence ?? 1) >= EVEN_ODDS);
  accountForKeypoints(ledger, figure, new Set([...asked, ...printed.map(({ name }) => name)]));
  accountForTints(ledger, figure, question);
  accountForStrokes(ledger, figure, loose);
  return ledger.close();
}

function unchecked(literals: readonly Literal[]): Account {
  return {
    supports: literals.map(() => ({ kind: 'unchecked', boxes: [] })),
    items: [],
    gaps: [gap('unchecked', TOO_LARGE)],
  };
}
