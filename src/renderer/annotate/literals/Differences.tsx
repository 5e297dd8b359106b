import { Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { addLiterals, removeLiterals } from '../../../core/editing/literal-edits.ts';
import type { Literal } from '../../../core/model/formalization.ts';
import { count } from '../../../core/text/numbers.ts';
import { edit } from '../../state/editor.ts';
import { leaveRow } from '../../widgets/focus.ts';
import { pointingAtLiteral, readingOf } from './reading.ts';

interface Props {
  title: string;
  verb: 'Add' | 'Remove';
  literals: Literal[];
  /** Where each deserves a look, there is no button for all. */
  oneByOne?: true;
}

/** Literals that a click adds to the working formalization, or removes from it. */
export function Differences({ title, verb, literals, oneByOne }: Props): ReactNode {
  if (literals.length === 0) return null;
  const Icon = verb === 'Add' ? Plus : Minus;
  const take = (taken: Literal[]): void => {
    const texts = taken.map(({ text }) => text);
    leaveRow();
    edit(`${verb} ${taken.length === 1 ? texts[0] : count(taken.length, 'literal')}`, (figure) =>
      verb === 'Add' ? addLiterals(figure, taken) : removeLiterals(figure, texts),
    );
  };
  return (
    <section className={`differences ${verb}`}>
      <div className="row">
        <h3 className="grow">{title}</h3>
        {literals.length > 1 && !oneByOne && (
          <button type="button" className="link" onClick={() => take(literals)}>
            {verb} all {literals.length}
          </button>
        )}
      </div>
      <ul>
        {literals.map((literal) => (
          <li key={literal.text}>
            <button
              type="button"
              className="item"
              title={verb}
              onClick={() => take([literal])}
              {...pointingAtLiteral(literal.text)}
            >
              <Icon role="img" aria-label={verb} />
              <code className="grow">{literal.text}</code>
              <span className="reading">{readingOf(literal.text)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
