import type { ReactNode } from 'react';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { Diagram } from '../editor/diagram/Diagram.tsx';
import { GapBar, UnseenNote } from '../editor/GapBar.tsx';
import { Literals } from '../editor/literals/Literals.tsx';
import { ToScale } from '../editor/proof/ToScale.tsx';
import { Question } from '../review/Question.tsx';
import { ReviewBar, SignOffPrompt } from '../review/ReviewBar.tsx';
import { useEditor } from '../state/editor.ts';
import { usePreferences } from '../state/preferences.ts';
import { Empty, Failure } from '../widgets/Messages.tsx';
import { Splitter } from '../widgets/Splitter.tsx';
import { Panels } from './Panels.tsx';
import { ProblemList } from './ProblemList.tsx';
import { SelectionBar } from './SelectionBar.tsx';

export function AnnotateScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const listWidth = usePreferences((state) => state.listWidth);
  const sideWidth = usePreferences((state) => state.sideWidth);
  const isBlind = usePreferences((state) => state.blind);
  const isToScale = usePreferences((state) => state.toScale);
  const problem = useEditor((state) => state.open?.problem);
  const loadError = useEditor((state) => state.loadError);
  return (
    <div className="annotate">
      <aside className="problems" style={{ width: listWidth }} aria-label="Problem list">
        <ProblemList dataset={dataset} />
      </aside>
      <Splitter pane="listWidth" />
      {problem ? (
        <>
          <section className="stage" aria-label="Problem">
            <Question problem={problem} />
            <div className="stage-row">
              <Diagram />
              {isToScale && !isBlind && <ToScale />}
            </div>
            {!isBlind && <GapBar />}
            <SelectionBar />
          </section>
          <Splitter pane="sideWidth" />
          <aside className="side" style={{ width: sideWidth }} aria-label="Formalization">
            <UnseenNote />
            <Literals />
            <Splitter pane="panelShare" />
            <Panels problem={problem} />
            <SignOffPrompt />
            {!isBlind && <ReviewBar />}
          </aside>
        </>
      ) : (
        <Empty title={loadError ? 'This problem cannot be opened' : 'Choose a problem from the list'}>
          <Failure error={loadError} />
        </Empty>
      )}
    </div>
  );
}
