import type { ReactNode } from 'react';
import { score } from '../../../core/common/numbers.ts';
import { WORKING } from '../../../core/problem/formalization.ts';
import { annotatorOf } from '../../../core/problem/parts.ts';
import { type Annotation, annotationPairs, pickedOver, pickLabel } from '../../../core/review/agreement.ts';
import { similarity } from '../../../core/similarity/similarity.ts';
import { edit, useEditor, workingOf } from '../../state/editor.ts';
import { usePreferences } from '../../state/preferences.ts';
import { approveAndAdvance } from '../../state/review.ts';
import { Button, LinkButton } from '../../widgets/Buttons.tsx';

export function compareAligned(reference: string): void {
  usePreferences.setState({ panel: 'similarity', reference, mode: 'aligned' });
}

function pick({ name, content }: Annotation): void {
  if (name !== WORKING) edit(pickLabel(name), (figure) => pickedOver(figure, content));
  approveAndAdvance();
}

/** For a problem that was annotated twice: how far the annotations agree, and the reviewer's pick. */
export function Annotations(): ReactNode {
  const others = useEditor((state) => state.open?.others) ?? [];
  const pairs = annotationPairs([{ name: WORKING, content: useEditor(workingOf) }, ...others]);
  if (pairs.length === 0) return null;
  return (
    <section className="remark annotations" aria-label="Annotated twice">
      {pairs.map(([first, second]) => (
        <p key={`${first.name} ${second.name}`} className="row">
          <span className="grow">
            Aligned agreement of {annotatorOf(first.name)} and {annotatorOf(second.name)}:{' '}
            <strong>{score(similarity(first.content, second.content, 'aligned').jaccard)}</strong>
          </span>
          {first.name === WORKING && <LinkButton onClick={() => compareAligned(second.name)}>Compare</LinkButton>}
        </p>
      ))}
      <p className="row">
        {[...new Set(pairs.flat())].map((annotation) => (
          <Button key={annotation.name} title="Make it the ground truth, and go on" onClick={() => pick(annotation)}>
            Pick {annotatorOf(annotation.name)}
          </Button>
        ))}
      </p>
    </section>
  );
}
