import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { count } from '../../core/common/numbers.ts';
import type { Formalization } from '../../core/problem/formalization.ts';
import { sharedOrigins } from '../../core/similarity/coverage.ts';
import { SIMILARITY_MODES } from '../../core/similarity/similarity.ts';
import { adopted, takeOver } from '../../core/similarity/take-over.ts';
import { Differences } from '../editor/literals/Differences.tsx';
import { Annotations } from '../review/team/Annotations.tsx';
import { referencesOf, useComparison } from '../state/comparison.ts';
import { acceptProposed, edit, PROPOSAL, useEditor } from '../state/editor.ts';
import { openDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { LinkButton } from '../widgets/Buttons.tsx';
import { Choose, Segmented } from '../widgets/Choose.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';

export function SimilarityPanel(): ReactNode {
  const comparison = useComparison();
  const others = useEditor(useShallow(referencesOf));

  const overlay = usePreferences((state) => state.overlay);
  if (!comparison)
    return <p className="panel-note">This problem has no other formalization. Import one to compare with it.</p>;
  const { reference, missing, offered, extra, shared, mode, placed, names } = comparison;
  const adopt = (): void => {
    const label = `Adopt ${reference.name}`;
    const change = (figure: Formalization): Formalization => adopted(figure, placed, sharedOrigins(reference));
    if (reference.name === PROPOSAL) acceptProposed(label, 'formalizer', (figure) => ({ content: change(figure) }));
    else edit(label, change);
  };
  return (
    <>
      <Annotations />
      <div className="row panel-tools">
        <Choose
          label="Compare with"
          value={reference.name}
          options={others.map(({ name }) => name)}
          onChange={(name) => usePreferences.setState({ reference: name, mode: null })}
        />
        <Segmented
          label="Mode"
          value={mode}
          options={SIMILARITY_MODES}
          onChange={(chosen) => usePreferences.setState({ mode: chosen })}
        />
        <span className="spacer" />
        {reference.name === PROPOSAL && <LinkButton onClick={() => openDialog({ name: 'rounds' })}>Rounds</LinkButton>}
        {missing.length + extra.length > 0 && (
          <LinkButton title={`Take all of ${reference.name} in place of this`} onClick={adopt}>
            Adopt
          </LinkButton>
        )}
        <CommandButton name="overlay" icon={Layers} pressed={overlay}>
          Overlay
        </CommandButton>
      </div>
      {reference.flags.map(({ kind, message }) => (
        <p key={message} className={kind.endsWith('-only') ? 'remark' : 'remark warning'}>
          {message}
        </p>
      ))}
      <Differences
        title={`Only in ${reference.name}`}
        verb="Add"
        literals={offered}
        written={missing}
        add={(figure, taken) => takeOver(figure, taken, placed, names)}
      />
      <Differences title="Only here" verb="Remove" literals={extra} />
      <p className="panel-note">
        {missing.length + extra.length === 0
          ? `The same ${count(shared, 'literal')} as in ${reference.name}.`
          : `${count(shared, 'literal')} in both.`}
      </p>
    </>
  );
}
