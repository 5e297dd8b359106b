import { boxAround } from '../../geometry/boxes.ts';
import { drawingOf } from '../../geometry/drawing.ts';
import { COLOURS } from '../../language/shapes.ts';
import { isCall, isGoal, walk } from '../../language/term.ts';
import { holds } from '../../regions/faces.ts';
import { facesUnder } from '../../regions/read.ts';
import type { LaidFigure } from './figure.ts';
import type { Ledger } from './ledger.ts';
import type { Question } from './question.ts';

/** A tint is decoration, unless the question asks for the area in its colour. The goal must then cover it. */
export function accountForTints(ledger: Ledger, figure: LaidFigure, { clauses }: Question): void {
  const { tints } = figure.reading;
  if (tints.length === 0) return;
  const said = clauses.flatMap(({ literals }) => literals);
  const colour = COLOURS.find((name) => said.some((literal) => literal.startsWith(`Find(AreaOf(${name}(`)));
  const goal = ledger.ours.all.find(
    ({ term }) => isGoal(term) && [...walk(term)].some((part) => isCall(part, 'AreaOf')),
  );
  const faces = colour && goal ? facesUnder(goal.text, drawingOf(figure.labels)) : [];
  for (const tint of tints) {
    const boxes = [boxAround(tint, figure.reach(0.5))];
    const isAsked = colour === 'Shaded' || colour?.toLowerCase() === tint.colour;
    const isCovered = faces.some((face) => holds(face, tint));
    const status = !isAsked ? 'idle' : isCovered ? 'used' : 'unaccounted';
    ledger.item('tint', tint.colour, status, { boxes }, goal && status === 'used' ? [goal] : []);
    if (status === 'unaccounted')
      ledger.gap('tint', `The goal leaves out this ${tint.colour} region.`, { boxes, literal: goal?.index });
  }
}
