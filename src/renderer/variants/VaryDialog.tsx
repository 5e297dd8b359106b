import { type ReactNode, useRef } from 'react';
import { count } from '../../core/common/numbers.ts';
import { VARIANT_CHANGES } from '../../core/problem/variant.ts';
import { describeVarying, type VaryReport } from '../../core/review/varying.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { VaryRequest } from '../../engine/variants/config.ts';
import { api, useRoute } from '../state/api.ts';
import { useDatasets } from '../state/catalog.ts';
import { showDataset, showGallery, useNavigation } from '../state/navigation.ts';
import { closeDialog, openDialog } from '../state/overlays.ts';
import { useJob } from '../state/use-job.ts';
import { BadItems } from '../widgets/BadItems.tsx';
import { Button, LinkButton } from '../widgets/Buttons.tsx';
import { useForm } from '../widgets/Fields.tsx';
import { FormDialog } from '../widgets/Form.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';
import { Options, recipeOf, type Values } from './Options.tsx';
import { Preview } from './Preview.tsx';

export function VaryDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const names = useDatasets().data?.map(({ name }) => name) ?? [];
  const [values, change] = useForm<Values>({
    dataset: freeName(`${dataset.name}-variants`, names),
    filter: withoutQueue(useNavigation.getState().filter),
    changes: [...VARIANT_CHANGES],
  });
  const recipe = recipeOf(values);
  const resumed = useRef<VaryRequest>(undefined);
  const job = useJob<VaryReport>(() => {
    const request = resumed.current ?? { ...values, originals: dataset.name };
    resumed.current = undefined;
    return api.variants.start.mutate(request);
  });
  const listing = useRoute(
    'to-vary',
    api.catalog.find,
    { ...values.filter, dataset: dataset.name },
    { gcTime: 0, placeholderData: (before) => before },
  );
  const stopped = useRoute('stopped-varying', api.variants.stopped, dataset.name, { gcTime: 0 }).data ?? [];
  const title = `Make variants of ${dataset.name}`;
  if (job.result) return <Report title={title} report={job.result} />;

  const keys = listing.data;
  const isReady = recipe !== undefined && Boolean(keys?.length);
  const summary = !keys
    ? 'Finding the problems…'
    : recipe
      ? `${count(keys.length, 'problem')}. Each that is verified gets up to ${count(recipe.count, 'variant')}.`
      : values.changes.length === 0 && 'Choose a kind of change.';
  const footer = (
    <output className="grow">{job.running ? `Now ${job.running.message || 'starting'}…` : summary}</output>
  );
  return (
    <FormDialog
      title={title}
      size="wide"
      verb="Make variants"
      action={job}
      isReady={isReady && values.dataset.trim() !== ''}
      footer={footer}
    >
      {!job.isBusy &&
        stopped.map(({ id, config, status, done, total }) => (
          <p key={id} className="remark flush">
            {config.dataset}{' '}
            {status === 'done'
              ? 'lacks the variants of problems that failed.'
              : `was stopped after ${done} of ${count(total, 'problem')}.`}{' '}
            <LinkButton
              onClick={() => {
                resumed.current = config;
                change(config);
                job.submit();
              }}
            >
              Resume it
            </LinkButton>
          </p>
        ))}
      <Options dataset={dataset} values={values} change={change} isDisabled={job.isBusy} />
      <Failure error={listing.error} />
      {isReady && keys && <Preview keys={keys} recipe={recipe} />}
    </FormDialog>
  );
}

/** The queue hides what a reviewer has approved, and those are the best originals. */
function withoutQueue({ order, ...filter }: Values['filter']): Values['filter'] {
  return order ? { ...filter, review: undefined } : filter;
}

function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}-${number}`;
  return name;
}

function Report({ title, report }: { title: string; report: VaryReport }): ReactNode {
  const isListed = useDatasets().data?.some(({ name }) => name === report.dataset);
  const show = (): void => {
    showDataset(report.dataset);
    showGallery({});
    closeDialog();
  };
  const evaluate = (): void => {
    show();
    openDialog({ name: 'start', command: 'evaluate' });
  };
  return (
    <Modal title={title} size="medium">
      <div className="form">
        <p role="status">{describeVarying(report)}</p>
        <BadItems title="Failed" items={report.failed} />
        <BadItems title="Not varied" items={report.unvaried} />
        <BadItems title="Too few variants" items={report.short} />
        {report.variants > 0 && (
          <footer>
            <Button disabled={!isListed} onClick={evaluate}>
              Evaluate against the originals…
            </Button>
            <Button className="primary" disabled={!isListed} onClick={show}>
              See them in the gallery
            </Button>
          </footer>
        )}
      </div>
    </Modal>
  );
}
