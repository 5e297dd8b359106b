import type { ReactNode } from 'react';
import { FINDING_KIND_NAMES, FINDING_KINDS } from '../../../core/audit/kinds.ts';
import { REVIEW_STATES, stateName } from '../../../core/problem/review.ts';
import { USUAL_SHARES } from '../../../core/release/resplit.ts';
import { DEFAULT_SELECTION, describeFilter, dropsUnverified, KEEP_ALL } from '../../../core/release/selection.ts';
import type { DatasetOverview } from '../../../engine/datasets/overview.ts';
import type { ReleaseSelection } from '../../../engine/release/config.ts';
import { useDatasets } from '../../state/catalog.ts';
import { useNavigation } from '../../state/navigation.ts';
import { Choose, ChooseSplit } from '../../widgets/Choose.tsx';
import { binding, Check, CheckList, NumberField, TextField } from '../../widgets/Fields.tsx';

const SEVERITIES = { error: 'Leave out errors', warning: 'Leave out errors and warnings' };
const LEAKS = { problem: 'No problem in two splits', diagram: 'No diagram in two splits' };

interface Props {
  dataset: DatasetOverview;
  selection: ReleaseSelection;
  format: string;
  onChange(changed: Partial<ReleaseSelection>): void;
}

export function SelectionForm({ dataset, selection, format, onChange }: Props): ReactNode {
  const { states, filter, dropFindings, dropKinds, dropConflicts, dropDuplicates, dropLeaks, apartFrom, resplit } =
    selection;
  const others = (useDatasets().data ?? []).map(({ name }) => name).filter((name) => name !== dataset.name);
  const bind = binding(selection, onChange);
  const listFilter = useNavigation((state) => state.filter);
  const listConditions = describeFilter(listFilter);
  const dropUnverified = dropsUnverified(selection, format);
  const keepsAll =
    !dropUnverified &&
    states.length === REVIEW_STATES.length &&
    !(dropFindings || dropConflicts || dropDuplicates || dropLeaks || dropKinds.length + apartFrom.length > 0);
  return (
    <>
      <Check
        value={keepsAll}
        onChange={(isOn) => onChange(isOn ? KEEP_ALL : { ...DEFAULT_SELECTION, dropUnverified: undefined })}
      >
        Keep all problems, whatever their state and findings
      </Check>
      <CheckList label="Review states to keep" options={REVIEW_STATES} nameOf={stateName} {...bind('states')} />
      <div className="pairs">
        <ChooseSplit
          showLabel
          dataset={dataset}
          value={filter.split}
          onChange={(split) => onChange({ filter: { ...filter, split } })}
        />
        {listConditions ? (
          <Check
            value={
              describeFilter({ ...filter, split: listFilter.split }) === listConditions && describeFilter(filter) !== ''
            }
            onChange={(isOn) => onChange({ filter: isOn ? listFilter : {} })}
          >
            Only the list's filter: {listConditions}
          </Check>
        ) : (
          <small className="hint">To narrow it further, filter the problem list first.</small>
        )}
        <Choose
          showLabel
          label="Open findings"
          value={dropFindings ?? undefined}
          options={['error', 'warning']}
          nameOf={(severity) => SEVERITIES[severity]}
          any={{ name: 'Keep', onChoose: () => onChange({ dropFindings: null }) }}
          onChange={(severity) => onChange({ dropFindings: severity })}
        />
        <Choose
          showLabel
          label="Leaks"
          value={dropLeaks ?? undefined}
          options={['problem', 'diagram']}
          nameOf={(rule) => LEAKS[rule]}
          any={{ name: 'Keep', onChoose: () => onChange({ dropLeaks: null }) }}
          onChange={(rule) => onChange({ dropLeaks: rule })}
        />
        <Check {...bind('dropDuplicates')}>Leave out duplicates</Check>
        <Check {...bind('dropConflicts')}>Leave out unsettled conflicts</Check>
        <Check {...bind('dropUnverified')} value={dropUnverified}>
          Only verified problems
        </Check>
        <Check
          value={resplit !== undefined}
          onChange={(isOn) => onChange({ resplit: isOn ? { shares: USUAL_SHARES, seed: 0 } : undefined })}
        >
          Split anew, by diagram
        </Check>
        {resplit && (
          <>
            <TextField
              label="Shares"
              value={resplit.shares}
              required
              onChange={(shares) => onChange({ resplit: { ...resplit, shares } })}
            />
            <NumberField
              label="Seed"
              value={resplit.seed || undefined}
              otherwise={0}
              onChange={(seed = 0) => onChange({ resplit: { ...resplit, seed } })}
            />
          </>
        )}
      </div>
      {others.length > 0 && <CheckList label="Share no diagram with" options={others} {...bind('apartFrom')} />}
      <details>
        <summary>Leave out kinds of finding{dropKinds.length > 0 && ` (${dropKinds.length})`}</summary>
        <CheckList
          label="Kinds"
          options={FINDING_KIND_NAMES}
          nameOf={(kind) => FINDING_KINDS[kind].label}
          {...bind('dropKinds')}
        />
      </details>
    </>
  );
}
