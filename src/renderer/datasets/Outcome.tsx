import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { bySeverity } from '../../core/audit/kinds.ts';
import type { BadItem } from '../../core/common/bad-item.ts';
import type { Log, Report } from '../../engine/datasets/formats/report.ts';
import { desktop } from '../state/api.ts';
import { closeDialog } from '../state/overlays.ts';
import { BadItems } from '../widgets/BadItems.tsx';
import { Button } from '../widgets/Buttons.tsx';
import { focusOnMount } from '../widgets/focus.ts';
import { VirtualList } from '../widgets/VirtualList.tsx';
import { SourceDifferences } from './SourceDifferences.tsx';

const ROW_HEIGHT = 58;

interface Props {
  summary: string;
  report: Log & { failed?: BadItem[] };
  children?: ReactNode;
  /** Nothing has happened yet, and `children` offers to go on. */
  isPreview?: boolean;
}

/** How an import or export ended: what it did, and what it has to say of single records. */
export function Outcome({ summary, report: { reports, notes, failed }, children, isPreview }: Props): ReactNode {
  const worstFirst = reports.filter(({ differences }) => !differences).toSorted(bySeverity);
  return (
    <div className="form">
      <p className="outcome-summary">
        {!isPreview && <CircleCheck />} {summary}
      </p>
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      <BadItems title="Not written" items={failed} />
      <SourceDifferences reports={reports} />
      {[...Map.groupBy(worstFirst, ({ kind }) => kind)].map(([kind, group]) => (
        <details key={kind} className="report-group" open={group[0]?.severity === 'error'}>
          <summary>
            <span className={`badge ${group[0]?.severity}`}>
              {group.reduce((total, { records = 1 }) => total + records, 0).toLocaleString('en-US')}
            </span>{' '}
            {kind.replaceAll('-', ' ')}
          </summary>
          <div style={{ height: Math.min(group.length, 3.5) * ROW_HEIGHT }}>
            <VirtualList label={kind} count={group.length} rowHeight={ROW_HEIGHT}>
              {(index) => <ReportRow report={group[index] as Report} />}
            </VirtualList>
          </div>
        </details>
      ))}
      <footer>
        {children}
        <Button className={isPreview ? undefined : 'primary'} ref={focusOnMount} onClick={closeDialog}>
          {isPreview ? 'Cancel' : 'Done'}
        </Button>
      </footer>
    </div>
  );
}

export function RevealButton({ folder }: { folder: string }): ReactNode {
  return desktop && <Button onClick={() => desktop?.reveal(folder)}>Show the folder</Button>;
}

function ReportRow({ report: { file, id, message } }: { report: Report }): ReactNode {
  return (
    <div className="report-row" title={`${file}\n${message}`}>
      <code>{id && !file.includes(id) ? `${file} (${id})` : file}</code>
      <span>{message}</span>
    </div>
  );
}
