import { ListOrdered, ScanSearch, Tags, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { FINDING_KINDS } from '../../core/audit/kinds.ts';
import { count, percent } from '../../core/common/numbers.ts';
import { describeUnaudited } from '../../core/review/listing.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { ReviewOverview } from '../../engine/review/overview.ts';
import { SignOff, useSignOffs } from '../datasets/release/SignOff.tsx';
import { api, refresh, useRoute } from '../state/api.ts';
import { showGallery } from '../state/navigation.ts';
import { QUEUE, showFiltered } from '../state/review.ts';
import { useSubmit } from '../state/use-action.ts';
import { Button, LinkButton } from '../widgets/Buttons.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { Statistic } from '../widgets/Display.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { CountCell, TableHead } from '../widgets/Table.tsx';
import { ProgressTable } from './ProgressTable.tsx';
import { AgreementSection } from './team/AgreementSection.tsx';

export function OverviewScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const { data: overview, error } = useRoute(['review', 'overview'], api.review.overview, dataset.name, {
    refetchOnMount: 'always',
  });
  if (!overview) return <Failure error={error} />;
  const { problems, states, splits, people, audited, commented, conflicts } = overview;
  const checked = problems - states.unchecked;
  return (
    <div className="report review-overview">
      <header>
        <Shares overview={overview} />
        <div className="statistics">
          <Statistic
            name="Checked"
            value={percent(checked / Math.max(1, problems))}
            detail={`${checked.toLocaleString('en-US')} of ${count(problems, 'problem')}`}
          />
          <Statistic
            name="Fixed"
            value={states.fixed.toLocaleString('en-US')}
            detail={`${dataset.edited.toLocaleString('en-US')} edited`}
          />
          <Statistic name="Needs discussion" value={states.discuss.toLocaleString('en-US')} />
          <Statistic name="Excluded" value={states.excluded.toLocaleString('en-US')} />
        </div>
        <div className="row">
          <CommandButton name="label" icon={Tags}>
            Label…
          </CommandButton>
          {audited < problems && (
            <CommandButton name="audit.run" icon={ScanSearch} className="primary">
              Audit…
            </CommandButton>
          )}
          <Button className={audited < problems ? undefined : 'primary'} onClick={() => showFiltered(QUEUE)}>
            <ListOrdered />
            Review the queue
          </Button>
        </div>
      </header>
      <div className="columns">
        <Findings overview={overview} />
        <div className="sections">
          <section>
            <h2>Progress</h2>
            <ProgressTable by="split" rows={splits} />
            {commented > 0 && (
              <LinkButton onClick={() => showFiltered({ state: 'commented' })}>
                {count(commented, 'problem')} with open comments
              </LinkButton>
            )}
          </section>
          <SignOffSection dataset={dataset.name} />
          <section>
            <h2>Team</h2>
            {people.length > 0 ? (
              <ProgressTable by="assignee" rows={people} />
            ) : (
              <p className="hint">
                Nothing is assigned. Share out a range or a filter, and exchange files to work apart.
              </p>
            )}
            <div className="row">
              <CommandButton name="assign" icon={UserPlus}>
                Assign…
              </CommandButton>
              <CommandButton name="export-changes">Export changes</CommandButton>
              <CommandButton name="merge-changes" className={conflicts > 0 ? 'primary' : undefined}>
                {conflicts > 0 ? `Settle ${count(conflicts, 'conflict')}…` : 'Merge changes…'}
              </CommandButton>
            </div>
          </section>
          <AgreementSection dataset={dataset.name} />
        </div>
      </div>
    </div>
  );
}

const SHARES = [
  ['verified', 'Verified', 'They prove the key, and say just what the page says.'],
  ['unverified', 'Proved', 'They prove the key, but have a gap.'],
  ['unproved', 'Open', 'They do not prove the key.'],
] as const;

function Shares({ overview: { name: dataset, problems, standings } }: { overview: ReviewOverview }): ReactNode {
  // Listing the verified problems checks them all, in a job that the top bar shows.
  const checking = useSubmit(() =>
    api.catalog.find.query({ dataset, state: 'verified' }).then(() => refresh('review')),
  );
  const isKnown = standings.unchecked === 0;
  return (
    <div className="shares">
      {SHARES.map(([state, name, meaning]) => (
        <Button
          key={state}
          className={state}
          title={`${meaning} Open them in the gallery.`}
          onClick={() => showGallery({ state })}
        >
          <Statistic
            name={name}
            value={percent(isKnown || standings[state] > 0 ? standings[state] / problems : null)}
            detail={`${count(standings[state], 'problem')}${isKnown ? '' : ' so far'}`}
          />
        </Button>
      ))}
      {standings.unchecked > 0 && (
        <div className="unchecked-share">
          <small>{`${count(standings.unchecked, 'problem')} still to compare with the page`}</small>
          <Button disabled={checking.isBusy} onClick={checking.submit}>
            Compare now
          </Button>
          <Failure error={checking.error} />
        </div>
      )}
    </div>
  );
}

/** The latest sign-off, set against the selection that it was drawn from. */
function SignOffSection({ dataset }: { dataset: string }): ReactNode {
  const latest = useSignOffs(dataset)?.[0];
  const release = { dataset, ...latest?.release };
  const { data } = useRoute('release', api.release.preview, release, { enabled: latest !== undefined, gcTime: 0 });
  const standing = data?.unaudited === 0 ? data.signOffs.find(({ id }) => id === latest?.id) : undefined;
  return (
    <section>
      <h2>Sign-off</h2>
      <SignOff release={release} shown={latest} standing={standing} />
      {Boolean(data?.unaudited) && (
        <p className="hint">Release tells whether it still holds, after checking the problems.</p>
      )}
    </section>
  );
}

function Findings({ overview }: { overview: ReviewOverview }): ReactNode {
  const { findings, audited, problems } = overview;
  return (
    <section>
      <h2>Findings</h2>
      {audited < problems && (
        <p className="hint">{`${describeUnaudited(overview)} The audit puts likely faults at the top of the queue.`}</p>
      )}
      {audited === problems && findings.length === 0 && <p className="hint">No finding is open.</p>}
      {findings.length > 0 && (
        <table className="breakdown" aria-label="Findings by kind">
          <TableHead heads={['Kind', 'Severity', 'Problems', 'Unchecked']} />
          <tbody>
            {findings.map(({ kind, severity, ...counts }) => {
              const { label } = FINDING_KINDS[kind];
              const cell = (amount: number, what: string, filter = {}): ReactNode => (
                <CountCell
                  amount={amount}
                  label={`${label}: ${amount} ${what}`}
                  onOpen={() => showFiltered({ ...filter, order: 'queue', finding: kind, severity })}
                />
              );
              return (
                <tr key={kind + severity}>
                  <th>{label}</th>
                  <td>
                    <span className={`badge ${severity}`}>{severity}</span>
                  </td>
                  {cell(counts.problems, 'in all')}
                  {cell(counts.unchecked, 'unchecked', QUEUE)}
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
    </section>
  );
}
