import { Layers, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { addLiterals, removeLiterals } from '../../core/editing/literal-edits.ts';
import type { Literal } from '../../core/model/formalization.ts';
import { SIMILARITY_MODES } from '../../core/similarity/similarity.ts';
import { count } from '../../core/text/numbers.ts';
import { CommandButton } from '../shell/CommandButton.tsx';
import { referencesOf, useComparison } from '../state/comparison.ts';
import { edit, PROPOSAL, useEditor } from '../state/editor.ts';
import { openDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { Annotations } from '../team/Annotations.tsx';
import { Choose, Segmented } from '../widgets/Choose.tsx';
import { leaveRow } from '../widgets/leave-row.ts';
import { pointingAtLiteral, readingOf } from './literals/reading.ts';

export function SimilarityPanel(): ReactNode {
  const comparison = useComparison();
  const others = useEditor(useShallow(referencesOf));
  const mode = usePreferences((state) => state.mode);
  const overlay = usePreferences((state) => state.overlay);
  if (!comparison)
    return <p className="panel-note">This problem has no other formalization. Import one to compare with it.</p>;
  const { reference, missing, extra, shared } = comparison;
  return (
    <>
      <Annotations />
      <div className="row panel-tools">
        <Choose
          label="Compare with"
          value={reference.name}
          options={others.map(({ name }) => name)}
          onChange={(name) => usePreferences.setState({ reference: name })}
        />
        <Segmented
          label="Mode"
          value={mode}
          options={SIMILARITY_MODES}
          onChange={(chosen) => usePreferences.setState({ mode: chosen })}
        />
        <span className="spacer" />
        {reference.name === PROPOSAL && (
          <button type="button" className="link" onClick={() => openDialog({ name: 'rounds' })}>
            Rounds
          </button>
        )}
        <CommandButton name="overlay" icon={Layers} pressed={overlay}>
          Overlay
        </CommandButton>
      </div>
      {reference.flags.map(({ message }) => (
        <p key={message} className="remark warning">
          {message}
        </p>
      ))}
      <Differences title={`Only in ${reference.name}`} verb="Add" literals={missing} />
      <Differences title="Only here" verb="Remove" literals={extra} />
      <p className="panel-note">
        {missing.length + extra.length === 0
          ? `The same ${count(shared, 'literal')} as in ${reference.name}.`
          : `${count(shared, 'literal')} in both.`}
      </p>
    </>
  );
}

function Differences({
  title,
  verb,
  literals,
}: {
  title: string;
  verb: 'Add' | 'Remove';
  literals: Literal[];
}): ReactNode {
  if (literals.length === 0) return null;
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
        {literals.length > 1 && (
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
              aria-label={`${verb} ${literal.text}`}
              title={verb}
              onClick={() => take([literal])}
              {...pointingAtLiteral(literal.text)}
            >
              {verb === 'Add' ? <Plus /> : <Minus />}
              <code className="grow">{literal.text}</code>
              <span className="reading">{readingOf(literal.text)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
