import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Check, Pencil, Undo2, X } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { type Edit, partsOfEdit } from '../../core/editing/edits.ts';
import type { Box } from '../../core/geometry/boxes.ts';
import { drawingOf } from '../../core/geometry/drawing.ts';
import { joinParts } from '../../core/language/figure-parts.ts';
import { drawHighlight } from '../../core/overlay/scene.ts';
import { type Formalization, literalTexts } from '../../core/problem/formalization.ts';
import type { Size } from '../../core/tools/viewport.ts';
import type { OpenProposal } from '../../engine/curation/proposals.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { figureScene, wholeView } from '../editor/diagram/figure-scene.ts';
import { Layer } from '../editor/diagram/layer.ts';
import { EditList } from '../editor/Edits.tsx';
import { ProofSteps } from '../editor/proof/ProofSteps.tsx';
import { queries, refresh } from '../state/api.ts';
import { useEditor } from '../state/editor.ts';
import { loadPicture } from '../state/pictures.ts';
import { Choices } from '../widgets/Choices.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { Prose } from '../widgets/Formula.tsx';
import { Empty, Failure } from '../widgets/Messages.tsx';
import { proposalQuery, useQueue } from './queue.ts';
/** `next` is fetched ahead, so that it is there at a key's press. */
export function ProposalView({ listed, next }: { listed: OpenProposal; next: OpenProposal | undefined }): ReactNode {
  const { data, error, isPlaceholderData } = useQuery({ ...proposalQuery(listed), placeholderData: keepPreviousData });
  const shown = isPlaceholderData ? undefined : data;
  const isShown = Boolean(shown);
  useEffect(() => {
    useQueue.setState({ shown: shown ? { problem: shown.problem, id: shown.stored.id, code: shown.code } : undefined });
    useEditor.setState({ pointedAt: null });
    if (shown && next) void queries.prefetchQuery(proposalQuery(next));
    return () => useQueue.setState({ shown: undefined });
  }, [shown, next]);
  // New evidence can change a proposal when it is opened, and the queue must list what is shown.
  const isOutdated = shown !== undefined && shown?.code !== listed.code;
  useEffect(() => void (isOutdated && refresh('cleaning')), [isOutdated]);
  if (!data)
    return (
      <Empty title={data === null ? 'This problem has changed, and has no proposal now' : ''}>
        <Failure error={error} />
      </Empty>
    );

  const { stored, printed, before, content, edits, outcome, proof, grade } = data;
  const literals = literalTexts(content);
  const removed = edits.flatMap(shownBefore);
  const added = edits.filter(({ kind }) => kind !== 'remove' && kind !== 'erase' && kind !== 'unplace');
  const isWide = stored.image !== null && stored.image.width > 1.5 * stored.image.height;
  return (
    <>
      <section className="stage" aria-label="Proposal" aria-busy={!isShown}>
        <header className="question">
          <div className="row">
            <h2>{stored.id}</h2>
            <span className="muted">
              {stored.split} · {grade}
            </span>
          </div>
          <p className="question-text">
            <Prose text={stored.text} />
          </p>
          <Choices problem={stored} />
        </header>
        <div className={isWide ? 'before-after wide' : 'before-after'}>
          <Pane title="Before" problem={stored} printed={printed} figure={before} changed={removed} marker="removed" />
          <Pane title="After" problem={stored} printed={printed} figure={content} changed={added} marker="added" />
        </div>
      </section>
      <aside className="side" aria-label="Evidence">
        <div className="clean-evidence">
          <h3>Changes, and who supports them</h3>
          {listed.overrulesPerson && <p className="remark warning">This would undo an edit that a person made.</p>}
          <EditList edits={edits} literals={literals} />
          <h3>Afterwards</h3>
          <p className="outcome-note">{outcome}</p>
          <ProofSteps proof={proof} />
        </div>
        <footer className="row">
          <CommandButton name="decide-accept" icon={Check} className="primary" disabled={!isShown}>
            Accept <kbd>Y</kbd>
          </CommandButton>
          <CommandButton name="decide-reject" icon={X} disabled={!isShown}>
            Reject <kbd>N</kbd>
          </CommandButton>
          <span className="spacer" />
          <CommandButton name="edit-proposed" icon={Pencil} />
          <CommandButton name="decide-again" icon={Undo2} />
        </footer>
      </aside>
    </>
  );
}

/** The side of an edit that shows in the labels before it, in the names that hold there. */
function shownBefore(edit: Edit): Edit[] {
  if (edit.kind === 'replace') return [{ kind: 'remove', remove: edit.remove }];
  if (edit.kind === 'rename')
    return [{ kind: 'rename', rename: { kept: [], names: edit.rename.names.map(([from, to]) => [to, from]) } }];
  return ['remove', 'erase', 'unplace', 'place'].includes(edit.kind) ? [edit] : [];
}

interface PaneProps {
  title: string;
  problem: StoredProblem;
  printed: Box[] | null;
  figure: Formalization;
  changed: Edit[];
  marker: 'removed' | 'added';
}

/** The image with one state of the labels on it. What is pointed at lights up in place of the changes. */
function Pane({ title, problem, printed, figure, changed, marker }: PaneProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [canvas, setCanvas] = useState<{ layer: Layer; size: Size }>();
  const pointedAt = useEditor((state) => state.pointedAt);
  useLayoutEffect(() => {
    const element = host.current as HTMLElement;
    const layer = new Layer(element);
    const resizing = new ResizeObserver(() => {
      const size = { width: element.clientWidth, height: element.clientHeight };
      layer.resize(size);
      setCanvas({ layer, size });
    });
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      layer.dispose();
    };
  }, []);
  useEffect(() => {
    let isWanted = true;
    void Promise.resolve(problem.image && loadPicture(problem.image.hash)).then(() => {
      if (!isWanted || !canvas) return;
      const drawing = drawingOf(figure);
      const lit = pointedAt ?? joinParts(changed.map((edit) => partsOfEdit(edit, literalTexts(figure))));
      const scene = figureScene(
        { problem, printed },
        wholeView({ problem, formalization: figure }, canvas.size),
        drawing,
      );
      canvas.layer.show({
        ...scene,
        content: [scene.content, lit],
        draw(pen) {
          scene.draw(pen);
          drawHighlight(pen, drawing, lit, pointedAt ? 'pointed' : marker);
        },
      });
    });
    return () => {
      isWanted = false;
    };
  }, [canvas, problem, printed, figure, changed, marker, pointedAt]);
  return (
    <div className="diagram">
      <div ref={host} className="canvas" role="img" aria-label={`The labels ${title.toLowerCase()}`} />
      <h3>{title}</h3>
    </div>
  );
}
