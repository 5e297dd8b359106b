import { ArrowDownWideNarrow } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import {
  FINDING_KIND_NAMES,
  FINDING_KINDS,
  type FindingKind,
  SEVERITIES,
  type Severity,
} from '../../core/audit/kinds.ts';
import { REVIEW_STATES, stateName } from '../../core/problem/review.ts';
import type { ProblemState } from '../../core/review/listing.ts';
import { PROBLEM_STATES } from '../../core/review/listing.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { Navigation } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';
import { IconButton } from '../widgets/Buttons.tsx';
import { Choose, ChooseSplit } from '../widgets/Choose.tsx';

type Filter = Navigation['filter'];

const STATE_NAMES: Partial<Record<ProblemState, string>> = {
  unverified: 'proved, with gaps',
  proved: 'labels prove the key',
  unproved: 'labels do not prove the key',
};

interface Props {
  dataset: DatasetOverview;
  filter: Filter;
  searchId?: string;
  onChange(change: Filter): void;
}

export const Filters = memo(({ dataset, filter, searchId, onChange }: Props): ReactNode => {
  const isBlind = usePreferences((state) => state.blind);
  const category = (field: 'shape' | 'goal' | 'assignee', label: string, options: string[]): ReactNode =>
    (options.length > 0 || filter[field]) && (
      <Choose
        label={label}
        value={filter[field]}
        options={options}
        any={{ name: `Any ${field}`, onChoose: () => onChange({ [field]: undefined }) }}
        onChange={(value) => onChange({ [field]: value })}
      />
    );
  return (
    <div className="filters">
      <div className="row">
        <input
          id={searchId}
          type="search"
          className="grow"
          aria-label="Search"
          placeholder={isBlind ? 'Search id or text' : 'Search id, text or literals'}
          spellCheck={false}
          value={filter.search ?? ''}
          onChange={({ target }) => onChange({ search: target.value })}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            event.currentTarget.blur();
          }}
        />
        {!isBlind && (
          <IconButton
            icon={ArrowDownWideNarrow}
            label="Most suspicious first"
            aria-pressed={filter.order === 'queue'}
            onClick={() => onChange({ order: filter.order ? undefined : 'queue' })}
          />
        )}
      </div>
      <ChooseSplit dataset={dataset} value={filter.split} onChange={(split) => onChange({ split })} />
      <Choose
        label="State"
        value={filter.state}
        options={isBlind ? (['edited', 'unedited'] as const) : PROBLEM_STATES}
        nameOf={(state) => STATE_NAMES[state] ?? state.replace('-', ' ')}
        any={{ name: 'Any state', onChoose: () => onChange({ state: undefined }) }}
        onChange={(state) => onChange({ state })}
      />
      {!isBlind && <ReviewFilters filter={filter} onChange={onChange} />}
      {category('shape', 'Shape', dataset.shapes)}
      {category('goal', 'Goal', dataset.goals)}
      {category('assignee', 'Assignee', dataset.assignees)}
    </div>
  );
});

function ReviewFilters({ filter, onChange }: Pick<Props, 'filter' | 'onChange'>): ReactNode {
  const isKind = (name: FindingKind | Severity): name is FindingKind => name in FINDING_KINDS;
  const noFinding = { finding: undefined, severity: undefined };
  return (
    <>
      <Choose
        label="Review state"
        value={filter.review?.[0]}
        options={REVIEW_STATES}
        nameOf={stateName}
        any={{ name: 'Any review', onChoose: () => onChange({ review: undefined }) }}
        onChange={(state) => onChange({ review: [state] })}
      />
      <Choose
        label="Finding"
        value={filter.finding ?? filter.severity}
        options={[...SEVERITIES, ...FINDING_KIND_NAMES]}
        nameOf={(name) => (isKind(name) ? FINDING_KINDS[name].label : `All ${name}s`)}
        any={{ name: 'Any finding', onChoose: () => onChange(noFinding) }}
        onChange={(name) => onChange({ ...noFinding, ...(isKind(name) ? { finding: name } : { severity: name }) })}
      />
    </>
  );
}
