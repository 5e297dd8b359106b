import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Flag, Pencil, X } from 'lucide-react';
import { memo, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { FINDING_KINDS } from '../../core/audit/kinds.ts';
import { count } from '../../core/common/numbers.ts';
import { plainText } from '../../core/language/typeset.ts';
import { needsVerdict } from '../../core/review/listing.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { Filters } from '../editor/Filters.tsx';
import { FIELDS } from '../editor/fields.ts';
import { StateIcon } from '../review/ReviewBar.tsx';
import { api } from '../state/api.ts';
import { listQuery } from '../state/catalog.ts';
import { type Navigation, showProblem, useNavigation } from '../state/navigation.ts';
import { usePagedRow } from '../state/paged-row.ts';
import { usePreferences } from '../state/preferences.ts';
import { prefetchNeighbours } from '../state/problem-loader.ts';
import { isRevisited } from '../state/visits.ts';
import { Button, IconButton } from '../widgets/Buttons.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { VirtualList } from '../widgets/VirtualList.tsx';

const ROW_HEIGHT = 44;

function narrow(change: Navigation['filter']): void {
  // Switching to the queue's order leaves the open problem, so that work starts at the top.
  useNavigation.setState(({ filter, problem }) => ({
    filter: { ...filter, ...change },
    problem: change.order ? null : problem,
  }));
}

export function ProblemList({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const listing = useNavigation(useShallow(({ dataset, filter, scope }) => ({ dataset, filter, scope })));
  const {
    data: keys,
    error,
    isPlaceholderData,
  } = useQuery({ ...listQuery(listing), placeholderData: keepPreviousData });
  const problem = useNavigation((state) => state.problem);

  const isSolving = needsVerdict(listing.filter.state) && !error && (isPlaceholderData || !keys);

  // Only a new filter moves to another problem: one that is being corrected stays, though it may have left the list.
  const followed = useRef<unknown>(null);
  const selection = useMemo(() => [listing.filter, listing.scope], [listing.filter, listing.scope]);
  useEffect(() => {
    if (!keys || isPlaceholderData || (followed.current === selection && problem !== null)) return;
    followed.current = selection;
    if (keys[0] !== undefined && !keys.includes(problem ?? -1) && !isRevisited(problem)) showProblem(keys[0]);
    else prefetchNeighbours();
  }, [keys, isPlaceholderData, selection, problem]);

  return (
    <>
      <Filters dataset={dataset} filter={listing.filter} searchId={FIELDS.search} onChange={narrow} />
      {listing.scope && (
        <p className="scope">
          <span title={listing.scope.label}>{listing.scope.label}</span>
          <IconButton icon={X} label="Show all problems" onClick={() => useNavigation.setState({ scope: null })} />
        </p>
      )}
      <Failure error={error} />
      {keys?.length === 0 && !isSolving && (
        <div className="panel-note">
          <p>No problem matches. Findings come with an audit.</p>
          <Button onClick={() => useNavigation.setState({ filter: {}, scope: null })}>Clear the filters</Button>
        </div>
      )}
      {isSolving && (
        <p className="panel-note" role="status">
          Solving the problems that are new or were edited…
        </p>
      )}
      {keys && !isSolving && <Rows keys={keys} current={keys.indexOf(problem ?? -1)} />}
    </>
  );
}

function Rows({ keys, current }: { keys: number[]; current: number }): ReactNode {
  return (
    <>
      <VirtualList label="Problems" count={keys.length} rowHeight={ROW_HEIGHT} current={current}>
        {(index) => <Row keys={keys} index={index} isCurrent={index === current} />}
      </VirtualList>
      <p className="list-count">
        {current >= 0 && `${(current + 1).toLocaleString('en-US')} of `}
        {count(keys.length, 'problem')}
      </p>
    </>
  );
}

const Row = memo(({ keys, index, isCurrent }: { keys: number[]; index: number; isCurrent: boolean }): ReactNode => {
  const row = usePagedRow(['rows'], keys, index, (page) =>
    (usePreferences.getState().blind ? api.team.blindRows : api.catalog.rows).query(page),
  );
  if (!row) return null;
  return (
    <Button
      className="problem-row"
      tabIndex={isCurrent ? 0 : -1}
      aria-current={isCurrent}
      onClick={() => showProblem(row.key)}
    >
      <span className="row">
        <strong className="clipped" title={row.id}>
          {row.id}
        </strong>
        <span className="muted">{row.split}</span>
        <span className="spacer" />
        {row.flags.some((flag) => flag.kind !== 'shared-image') && <Flag className="warning" aria-label="flagged" />}
        {row.edited && <Pencil className="accent" aria-label="edited" />}
        {row.outcome && !row.isOutcomeStale && <span className={`outcome ${row.outcome}`}>{row.outcome}</span>}
        {row.isOutcomeStale && (
          <span className="muted" title="By another version of the solver">{`was ${row.outcome}`}</span>
        )}
        {row.review !== 'unchecked' && <StateIcon state={row.review} isNamed />}
      </span>
      <span className="muted clipped">
        {row.finding && row.finding.severity !== 'note' && (
          <span
            className={`worst-finding ${row.finding.severity}`}
          >{`${FINDING_KINDS[row.finding.kind].label} · `}</span>
        )}
        {plainText(row.text)}
      </span>
    </Button>
  );
});
