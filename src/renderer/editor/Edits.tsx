import type { ReactNode } from 'react';
import { uniqueBy } from '../../core/common/lists.ts';
import {
  addedBy,
  describeEdit,
  type Edit,
  partsOfEdit,
  removedBy,
  type SupportedEdit,
} from '../../core/editing/edits.ts';
import { pointing } from '../state/editor.ts';
import { ItemButton } from '../widgets/Buttons.tsx';
import { mathOf } from './literals/shown-literal.ts';
/** One proposed edit, wherever it is offered. With `isBrief`, its literals are written as mathematics. */
export function EditText({ edit, isBrief }: { edit: Edit; isBrief?: boolean }): ReactNode {
  const [remove, add] = [removedBy(edit), addedBy(edit)];
  const literal = (className: string, sign: string, text: string): ReactNode => (
    <code className={className} title={mathOf(text)}>
      {sign}&nbsp;{(isBrief && mathOf(text)) || text}
    </code>
  );
  return (
    <span className="edit-text grow">
      {remove && literal('removed', '−', remove.text)}
      {add && literal('added', '+', add.text)}
      {!remove && !add && <span>{describeEdit(edit)}</span>}
    </span>
  );
}

/** Edits under the evidence that they share. Each lights up on the diagram. */
export function EditList({ edits, literals }: { edits: SupportedEdit[]; literals: string[] }): ReactNode {
  return (
    <ul className="edits" aria-label="Changes">
      {[...Map.groupBy(edits, ({ support }) => support)].map(([support, own]) => (
        <li key={support}>
          {uniqueBy(own, describeEdit).map((edit) => (
            <ItemButton key={describeEdit(edit)} {...pointing(() => partsOfEdit(edit, literals))}>
              <EditText edit={edit} />
            </ItemButton>
          ))}
          <p className="muted">{support}</p>
        </li>
      ))}
    </ul>
  );
}
