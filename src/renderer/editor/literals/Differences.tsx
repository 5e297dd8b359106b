import { Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../../core/common/numbers.ts';
import { addLiterals } from '../../../core/editing/literal-edits.ts';
import type { Formalization, Literal } from '../../../core/problem/formalization.ts';
import { edit, working } from '../../state/editor.ts';
import { notify } from '../../state/overlays.ts';
import { ItemButton, LinkButton } from '../../widgets/Buttons.tsx';
import { leaveRow } from '../../widgets/focus.ts';
import { mathOf, pointingAt } from './shown-literal.ts';

interface Props {
  title: string;
  verb: 'Add' | 'Remove';
  literals: Literal[];
  /** Where each deserves a look, there is no button for all. */
  oneByOne?: true;
  /** The same literals as their own formalization has them, where that names its points otherwise. */
  written?: Literal[];
  add?(figure: Formalization, literals: Literal[]): Formalization;
}

/** Literals that a click adds to the working formalization, or removes from it. */
export function Differences({
  title,
  verb,
  literals,
  oneByOne,
  written = literals,
  add = addLiterals,
}: Props): ReactNode {
  if (literals.length === 0) return null;
  const Icon = verb === 'Add' ? Plus : Minus;
  const take = (taken: Literal[]): void => {
    const texts = taken.map(({ text }) => text);
    leaveRow();
    const before = working();
    edit(`${verb} ${taken.length === 1 ? texts[0] : count(taken.length, 'literal')}`, (figure) =>
      verb === 'Add'
        ? add(figure, taken)
        : {
            ...figure,
            literals: figure.literals.filter(
              (literal) => !taken.some((each) => each.text === literal.text && each.origin === literal.origin),
            ),
          },
    );
    if (working() === before) notify('The problem says that already, in its own names.');
  };
  return (
    <section className={`differences ${verb}`}>
      <div className="row">
        <h3 className="grow">{title}</h3>
        {literals.length > 1 && !oneByOne && (
          <LinkButton onClick={() => take(literals)}>
            {verb} all {literals.length}
          </LinkButton>
        )}
      </div>
      <ul>
        {literals.map((literal, index) => (
          <li key={literal.text}>
            <ItemButton title={verb} onClick={() => take([literal])} {...pointingAt([literal.text])}>
              <Icon role="img" aria-label={verb} />
              <code className="grow">{literal.text}</code>
              <span className="as-math">
                {mathOf(literal.text)}
                {written[index]?.text !== literal.text && ` (there: ${mathOf(written[index]?.text ?? '')})`}
              </span>
            </ItemButton>
          </li>
        ))}
      </ul>
    </section>
  );
}
