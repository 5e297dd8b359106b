import type { ReactNode } from 'react';
import { only } from '../../../core/common/lists.ts';
import { count, percent } from '../../../core/common/numbers.ts';
import { EXPERIMENT_STATUSES, type ExperimentFilter, fitsFilter } from '../../../core/runs/experiments.ts';
import { COMMAND_NAMES } from '../../../core/runs/options.ts';
import type { Experiment } from '../../../engine/runs/experiments/records.ts';
import type { Run } from '../../../engine/runs/results.ts';
import { showRun } from '../../state/navigation.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { Choose } from '../../widgets/Choose.tsx';
import { useForm } from '../../widgets/Fields.tsx';
import { OutcomeBar } from '../OutcomeBar.tsx';

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

interface Props {
  experiments: Experiment[];
  current: Experiment | undefined;
  /** The run on screen, unless that shows the whole experiment. */
  run: Run | undefined;
}

/** By day. The open experiment lists its runs. */
export function ExperimentList({ experiments, current, run }: Props): ReactNode {
  const [filter, change, bind] = useForm<ExperimentFilter>({});
  const found = experiments.filter((each) => fitsFilter(each, filter));
  if (experiments.length === 0) return null;
  return (
    <>
      <div className="experiment-filter">
        <input
          type="search"
          aria-label="Search the experiments"
          placeholder="Search titles, notes, models"
          value={filter.search ?? ''}
          onChange={({ target }) => change({ search: target.value })}
        />
        <Choose<string>
          label="Kind"
          options={COMMAND_NAMES}
          any={{ name: 'Any kind', onChoose: () => change({ kind: undefined }) }}
          {...bind('kind')}
        />
        <Choose<string>
          label="Status"
          options={EXPERIMENT_STATUSES}
          any={{ name: 'Any status', onChoose: () => change({ status: undefined }) }}
          {...bind('status')}
        />
      </div>
      {found.length === 0 && <p className="panel-note">No experiment fits. Change the search or the filters.</p>}
      {[...Map.groupBy(found, ({ createdAt }) => DAY.format(new Date(createdAt)))].map(([day, own]) => (
        <div key={day}>
          <p className="experiment-day">{day}</p>
          <ul>
            {own.map((experiment) => (
              <li key={experiment.id}>
                <Entry
                  experiment={experiment}
                  isShown={experiment === current && (!run || experiment.runs.length === 1)}
                />
                {experiment === current && experiment.runs.length > 1 && (
                  <ul className="experiment-runs">
                    {experiment.runs.map((each) => (
                      <Member key={each.id} run={each} isShown={each === run} />
                    ))}
                  </ul>
                )}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}

function Entry({
  experiment: { id, kind, title, status, createdAt, runs },
  isShown,
}: {
  experiment: Experiment;
  isShown: boolean;
}): ReactNode {
  const lone = only(runs);
  const isScored = lone?.hasRows;
  return (
    <Button className="run-row" aria-current={isShown} onClick={() => showRun(runs[0]?.id ?? id)}>
      <span className="row">
        <strong>
          {id} · {kind}
        </strong>
        <small className="grow">{TIME.format(new Date(createdAt))}</small>
        <span className="figure">{isScored ? percent(lone.accuracy) : !lone && count(runs.length, 'run')}</span>
      </span>
      <span className="muted">
        {status !== 'done' && (
          <>
            <span className="badge note">{status}</span>{' '}
          </>
        )}
        {runs.some(({ isStale }) => isStale) && (
          <>
            <span className="badge note" title="Another version of the solver or the grader made it">
              stale
            </span>{' '}
          </>
        )}
        {title}
      </span>
      {isScored && <OutcomeBar counts={lone.counts} total={lone.total} />}
    </Button>
  );
}

function Member({ run, isShown }: { run: Run; isShown: boolean }): ReactNode {
  const name = run.label ?? run.title.slice(run.title.indexOf(': ') + 1);
  return (
    <li>
      <Button className="run-row" title={run.title} aria-current={isShown} onClick={() => showRun(run.id, false)}>
        <span className="row">
          <b>{run.id}</b>
          <span className="muted grow clipped">{name}</span>
          <span className="figure">
            {!run.complete ? `${run.done}/${run.total}` : run.hasRows && percent(run.accuracy)}
          </span>
        </span>
      </Button>
    </li>
  );
}
