import type { Fact } from '../../compare/facts.ts';
import type { Box } from '../../geometry/boxes.ts';
import { printMath } from '../../language/math.ts';
import { isCall, type Term } from '../../language/term.ts';
import type { Formalization } from '../../problem/formalization.ts';
import type { Account } from './entries.ts';
import type { Ledger } from './ledger.ts';

/** What the studio put into a picture that it drew from some labels. */
export interface PageDrawing {
  /** Every name and measure, in plain Unicode. */
  texts: { text: string; box: Box }[];
  /** The texts of the literals that a measure or a mark says. */
  printed: string[];
}

/** The page was made from the labels, so it has no gap, whatever a parser makes of it. */
export function accountOfDrawing(ledger: Ledger, { points }: Formalization, { texts, printed }: PageDrawing): Account {
  const names = texts.filter(({ text }) => points.some(({ name }) => name === text));
  for (const { text, box } of names) ledger.item('name', text, 'used', { boxes: [box] });
  const unused = new Set(texts.filter((each) => !names.includes(each)));
  for (const fact of ledger.ours.all.filter(({ text }) => printed.includes(text))) {
    const alike = texts.filter(({ text }) => valuesIn(fact).includes(text));
    // The picture does not record which of two equal measures belongs to which literal.
    const boxes = alike.map(({ box }) => box);
    ledger.support(fact, 'printed', { boxes });
    ledger.item(alike[0] ? 'text' : 'mark', alike[0]?.text ?? fact.term.name, 'used', { boxes }, [fact]);
    for (const each of alike) unused.delete(each);
  }
  for (const { text, box } of unused) ledger.item('text', text, 'idle', { boxes: [box] });
  for (const fact of ledger.unsupported) ledger.support(fact, fact.origin === 'text' ? 'stated' : 'drawn');
  const { supports, items } = ledger.close();
  return { supports, items: items.filter(({ status }) => status !== 'unaccounted'), gaps: [] };
}

/** The sides of an equation as a picture would print them. An angle may have a number for its name. */
function valuesIn({ term }: Fact): string[] {
  const bare = (side: Term): Term =>
    isCall(side, 'MeasureOf', 'Angle') && side.args.length === 1 ? bare(side.args[0] as Term) : side;
  return term.name === 'Equals' ? term.args.map((side) => printMath(bare(side)).text) : [];
}
