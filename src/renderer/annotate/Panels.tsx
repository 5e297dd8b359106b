import { History, ScanLine, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import { SOURCE } from '../../core/model/formalization.ts';
import { score } from '../../core/text/numbers.ts';
import type { StoredProblem } from '../../engine/workspace/problems.ts';
import { FindingsPanel, FindingsSummary } from '../audit/FindingsPanel.tsx';
import { DetectPanel } from '../detect/DetectPanel.tsx';
import { CommentsPanel, CommentsSummary } from '../review/CommentsPanel.tsx';
import { CommandButton } from '../shell/CommandButton.tsx';
import { useComparison } from '../state/comparison.ts';
import { panelsOf, shownPanel, usePreferences } from '../state/preferences.ts';
import { HistoryPanel } from './HistoryPanel.tsx';
import { KeypointsPanel } from './KeypointsPanel.tsx';
import { ProofPanel } from './proof/ProofPanel.tsx';
import { VerdictSummary } from './proof/VerdictSummary.tsx';
import { SimilarityPanel } from './SimilarityPanel.tsx';

const VIEWS = {
  proof: ProofPanel,
  similarity: SimilarityPanel,
  findings: FindingsPanel,
  comments: CommentsPanel,
  detect: DetectPanel,
  keypoints: KeypointsPanel,
  history: HistoryPanel,
};

/** The tabs carry the verdict and the similarity, so both are in view whichever panel is open. */
export function Panels({ problem }: { problem: StoredProblem }): ReactNode {
  const panel = usePreferences(shownPanel);
  const panels = usePreferences(panelsOf);
  const height = usePreferences((state) => state.panelHeight);
  const tabs = {
    proof: <VerdictSummary problem={problem} />,
    similarity: <SimilaritySummary />,
    findings: <FindingsSummary problem={problem} />,
    comments: (
      <IconTab name="Comments">
        <CommentsSummary />
      </IconTab>
    ),
    detect: (
      <IconTab name="Detect">
        <ScanLine />
      </IconTab>
    ),
    keypoints: (
      <IconTab name="Keypoints">
        <Waypoints />
      </IconTab>
    ),
    history: (
      <IconTab name="History">
        <History />
      </IconTab>
    ),
  };
  const View = VIEWS[panel];
  return (
    <div className="panels" style={{ height }}>
      <nav aria-label="Panels">
        {panels.map((name) => (
          <CommandButton key={name} name={`panel-${name}`} className={`tab ${name}-tab`} pressed={name === panel}>
            {tabs[name]}
          </CommandButton>
        ))}
      </nav>
      <div className="panel" key={`${panel} ${problem.key}`}>
        <View problem={problem} />
      </div>
    </div>
  );
}

/** The name shows where there is room. */
function IconTab({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      {children}
      <span className="tab-name">{name}</span>
    </>
  );
}

function SimilaritySummary(): ReactNode {
  const comparison = useComparison();
  if (!comparison) return 'Similarity';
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
