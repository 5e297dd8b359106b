import { questionOf } from '../audit/account/question.ts';
import { only } from '../common/lists.ts';
import { printedNamesIn, touchesIn } from '../drawing/redraw/outline.ts';
import type { Template } from '../drawing/redraw/template.ts';
import { parseLiteral } from '../language/parse.ts';
import { pointsIn } from '../language/rename.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import type { Original } from './variant.ts';
import { isWellFormed } from './well-formed.ts';
import { Wording } from './wording.ts';
import { isMention, QuestionWriter } from './writer.ts';

/** It speaks of how the picture looks, and so stays as it is. */
const ASSUMPTION = / ?Assume [^.]*\bappears? [^.]*\./;
/** Unlike a shape, these can only be called by their points. */
const NAMED_PART = /\b(?:Point|Line|Angle|Arc)\([^()]*\)/g;

/** The original in better words, the best first. None if its own will do. They have yet to be read back. */
export function* rewordingsOf(original: Original, { outline }: Template): Generator<Original> {
  const { formalization, reading } = original;
  const [assumption = ''] = ASSUMPTION.exec(original.text) ?? [];
  const body = original.text.replace(ASSUMPTION, '').trim();
  const isIdle = assumption.includes('tangent') && touchesIn(outline).length === 0;
  const own = isIdle ? body : original.text;
  if (isWellFormed(own)) {
    if (own !== original.text) yield { ...original, text: own };
    return;
  }
  const shown = new Set(printedNamesIn(outline));
  const isSayable = (literal: string): boolean =>
    (literal.match(NAMED_PART) ?? []).every((part) => pointsIn(part).every((name) => shown.has(name)));
  // The figure says which angle "∠A" is, and which shape "the parallelogram", but may name points that are not printed.
  const { literals: filled } = questionOf(body, { ...formalization, tints: reading?.tints });
  const sayable = [filled, parseText(body)].filter((each) => each.every(isSayable));
  // Only the question can say that a named point is the centre.
  const circle = only(outline.circles.filter(({ center }) => shown.has(center)));
  const withCircle = circle ? sayable.map((each) => [...each, `Circle(${circle.center})`]) : [];
  for (const literals of [...withCircle, ...sayable]) {
    const prose = new QuestionWriter(shown).write(literals.flatMap((literal) => parseLiteral(literal).term ?? []));
    if (!prose) continue;
    const text = [new Wording(body).typeset(prose), isIdle ? '' : assumption.trim()].join(' ').trim();
    const said = parseText(text);
    const kept = formalization.literals.filter(({ text: literal, origin }) => {
      const { term } = parseLiteral(literal);
      return origin !== 'text' || !term || !isMention(term) || said.includes(literal);
    });
    yield { ...original, text, formalization: { ...formalization, literals: kept } };
  }
}
