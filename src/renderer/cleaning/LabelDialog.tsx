import { type ReactNode, useEffect, useState } from 'react';
import {
  CAUSES,
  type Cause,
  describeGapCounts,
  describeLabelEstimate,
  describeLabelling,
  describeReadings,
  type LabelReport,
  type LabelStanding,
  type ProposedKey,
} from '../../core/review/labelling.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api, useRoute } from '../state/api.ts';
import { useModels } from '../state/models.ts';
import { showGallery, showProblems, useNavigation } from '../state/navigation.ts';
import { closeDialog } from '../state/overlays.ts';
import { useAction } from '../state/use-action.ts';
import { useJob } from '../state/use-job.ts';
import { BadItems } from '../widgets/BadItems.tsx';
import { Button, LinkButton } from '../widgets/Buttons.tsx';
import { Choose, ChooseSplit } from '../widgets/Choose.tsx';
import { FormDialog } from '../widgets/Form.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';
import { CountCell, TableHead } from '../widgets/Table.tsx';

/** More than these are listed as the first ones are accepted. */
const MOST_KEYS_LISTED = 50;

export function LabelDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [split, setSplit] = useState(useNavigation.getState().filter.split);
  const [chosen, setChosen] = useState<string | null>();
  const models = useModels().data;
  const formalizer = chosen === undefined ? (models?.roles.formalizer ?? null) : chosen;
  const scope = { dataset: dataset.name, split };
  const { data: estimate } = useRoute(
    'label-estimate',
    api.labelling.estimate,
    { ...scope, formalizer },
    { gcTime: 0, enabled: models !== undefined },
  );
  const job = useJob<LabelReport>(() => api.labelling.start.mutate({ ...scope, formalizer }));
  const report = job.result;
  const [recounted, setRecounted] = useState<LabelStanding>();
  useEffect(() => {
    if (report) showGallery({ split });
  }, [report, split]);
  const title = `Label ${dataset.name}`;
  if (report) {
    return (
      <Modal title={title} size="medium">
        <div className="form">
          <Report report={{ ...report, ...recounted }} split={split} />
          <ProposedKeys scope={scope} onAccepted={() => api.labelling.standing.query(scope).then(setRecounted)} />
          <footer>
            <Button className="primary" onClick={closeDialog}>
              See them in the gallery
            </Button>
          </footer>
        </div>
      </Modal>
    );
  }
  return (
    <FormDialog title={title} size="medium" verb="Label" action={job} isReady={estimate !== undefined}>
      <p className="hint">
        The parsers draft the labels, a model corrects those that are not verified, and cleaning closes the gaps that it
        can. Approved and excluded problems are left alone. If you stop it, it goes on from there next time.
      </p>
      <fieldset className="row" disabled={job.isBusy}>
        <ChooseSplit showLabel dataset={dataset} value={split} onChange={setSplit} />
        <Choose
          showLabel
          label="Model"
          value={formalizer ?? undefined}
          options={models?.profiles.map(({ name }) => name) ?? []}
          any={{ name: 'None', onChoose: () => setChosen(null) }}
          onChange={setChosen}
        />
      </fieldset>
      <p role="status">
        {job.running ? `Now ${job.running.message || 'starting'}…` : estimate && describeLabelEstimate(estimate)}
        {!job.running && models?.profiles.length === 0 && ' To use one, add an endpoint on the Models screen.'}
      </p>
      {!job.isBusy && <ProposedKeys scope={scope} />}
    </FormDialog>
  );
}

function Report({ report, split }: { report: LabelReport; split: string | undefined }): ReactNode {
  const row = (state: Cause | 'verified', name: string, amount: number): ReactNode => (
    <tr key={state}>
      <th>{name}</th>
      <CountCell
        amount={amount}
        label={`${name}: ${amount}`}
        onOpen={() => {
          showGallery({ split, state });
          closeDialog();
        }}
      />
    </tr>
  );
  return (
    <>
      <p role="status">{describeLabelling(report)}</p>
      <table className="breakdown" aria-label="Problems by cause">
        <TableHead heads={['Outcome', 'Problems']} />
        <tbody>
          {row('verified', 'Verified', report.verified)}
          {report.left.map(({ state, problems }) => row(state, CAUSES[state], problems))}
        </tbody>
      </table>
      {report.gaps.length > 0 && <p className="hint">{describeGapCounts(report)}</p>}
      <BadItems title="Failed" items={report.failed} />
      <BadItems title="No diagram was read" items={report.unread} />
      <BadItems title="The model gave no literals" items={report.unanswered} />
      <BadItems title="Doubtful key" items={report.doubtfulKeys} />
    </>
  );
}

function ProposedKeys({
  scope,
  onAccepted,
}: {
  scope: { dataset: string; split: string | undefined };
  onAccepted?(): Promise<void>;
}): ReactNode {
  const { data: proposed = [], refetch } = useRoute('proposed-keys', api.labelling.proposedKeys, scope, {
    gcTime: 0,
    refetchOnMount: 'always',
  });
  const accepting = useAction({
    async mutationFn({ key, value }: ProposedKey) {
      await api.labelling.acceptKey.mutate({ key, value });
      await Promise.all([refetch(), onAccepted?.()]);
    },
  });
  if (proposed.length === 0) return null;
  const open = (key: number): void => {
    showProblems(
      scope.dataset,
      'With a proposed key',
      proposed.map((each) => each.key),
      key,
    );
    closeDialog();
  };
  return (
    <>
      <table className="breakdown" aria-label="Proposed keys">
        <TableHead heads={['Problem without a key', 'Proposed key', 'Decision']} />
        <tbody>
          {proposed.slice(0, MOST_KEYS_LISTED).map((each) => (
            <tr key={each.key}>
              <th>
                <LinkButton onClick={() => open(each.key)}>{each.id}</LinkButton>{' '}
                <span className="muted">{describeReadings(each)}</span>
              </th>
              <td>{each.shown}</td>
              <td>
                <Button
                  aria-label={`Accept the key of ${each.id}`}
                  disabled={accepting.isPending}
                  onClick={() => accepting.mutate(each)}
                >
                  Accept
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Failure error={accepting.error} />
    </>
  );
}
