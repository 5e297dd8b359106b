import { History, type LucideIcon, MessageSquare, ScanLine, Sigma, Waypoints } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { score } from '../../core/common/numbers.ts';
import { SOURCE } from '../../core/problem/formalization.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { FindingsPanel, FindingsSummary } from '../audit/FindingsPanel.tsx';
import { DetectPanel } from '../detect/DetectPanel.tsx';
import { ProofPanel } from '../editor/proof/ProofPanel.tsx';
import { LiveStanding, VerdictSummary } from '../editor/proof/VerdictSummary.tsx';
import { CommentsPanel } from '../review/CommentsPanel.tsx';
import { useComparison } from '../state/comparison.ts';
import { useEditor } from '../state/editor.ts';
import { type Panel, shownPanel, usePreferences } from '../state/preferences.ts';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { HistoryPanel } from './HistoryPanel.tsx';
import { KeypointsPanel } from './KeypointsPanel.tsx';
import { ProgramPanel } from './ProgramPanel.tsx';
import { SimilarityPanel } from './SimilarityPanel.tsx';

const VIEWS = {
  proof: ProofPanel,
  similarity: SimilarityPanel,
  findings: FindingsPanel,
  program: ProgramPanel,
  comments: CommentsPanel,
  detect: DetectPanel,
  keypoints: KeypointsPanel,
  history: HistoryPanel,
};

/** Three tabs carry the verdict, the similarity and the findings, so those are in view whichever panel is open. */
export function Panels({ problem }: { problem: StoredProblem }): ReactNode {
  const panel = usePreferences(shownPanel);
  const isBlind = usePreferences((state) => state.blind);
  const share = usePreferences((state) => state.panelShare);
  const tab = (name: Panel, summary: ReactNode): ReactNode => (
    <CommandButton name={`panel-${name}`} className={`tab ${name}-tab`} pressed={name === panel}>
      {summary}
    </CommandButton>
  );
  const View = VIEWS[panel];
  return (
    <div className="panels" style={{ height: `${share}vh` }}>
      {!isBlind && (
        <nav aria-label="Panels">
          {tab(
            'proof',
            <>
              <VerdictSummary problem={problem} />
              <LiveStanding problem={problem} />
            </>,
          )}
          {tab('similarity', <SimilaritySummary />)}
          {tab('findings', <FindingsSummary problem={problem} />)}
        </nav>
      )}
      <div className="panel" key={`${panel} ${problem.key}`}>
        <View problem={problem} />
      </div>
      <Rail panel={panel} />
    </div>
  );
}

const Rail = memo(({ panel }: { panel: Panel }): ReactNode => {
  const comments = useEditor(({ open }) => open?.comments.filter(({ resolvedBy }) => resolvedBy === null).length);
  const icon = (name: Panel, picture: LucideIcon, caption: string): ReactNode => (
    <CommandButton name={`panel-${name}`} icon={picture} caption={caption} pressed={name === panel} />
  );
  return (
    <div className="rail" role="toolbar" aria-label="More panels" aria-orientation="vertical">
      {icon('comments', MessageSquare, 'Comments')}
      {Boolean(comments) && <b title="Open comments">{comments}</b>}
      {icon('program', Sigma, 'Program')}
      {icon('detect', ScanLine, 'Detect')}
      {icon('keypoints', Waypoints, 'Keypoints')}
      {icon('history', History, 'History')}
    </div>
  );
});

function SimilaritySummary(): ReactNode {
  const comparison = useComparison();
  // A problem that was made from an image has an empty source.
  if (!comparison || (comparison.reference.name === SOURCE && comparison.reference.content.literals.length === 0))
    return 'Similarity';
  const { jaccard, reference, missing, extra } = comparison;
  return (
    <span className="summary" data-testid="similarity">
      <small>{reference.name === SOURCE ? 'Change from source' : `Against ${reference.name}`}</small>
      <strong>
        Jaccard {score(jaccard)} {jaccard < 1 && <span className="muted">{`+${extra.length} −${missing.length}`}</span>}
      </strong>
    </span>
  );
}
