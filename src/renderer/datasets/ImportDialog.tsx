import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { count } from '../../core/common/numbers.ts';
import { describeUpdate } from '../../core/review/merge-report.ts';
import { asUpdate } from '../../core/tables/mapping.ts';
import type { ImportReport } from '../../engine/datasets/import/import.ts';
import { api, desktop } from '../state/api.ts';
import { useDatasets } from '../state/catalog.ts';
import { useNavigation } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { pause } from '../state/timing.ts';
import { useAction } from '../state/use-action.ts';
import { useJob } from '../state/use-job.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Choose } from '../widgets/Choose.tsx';
import { TextField } from '../widgets/Fields.tsx';
import { FileButton } from '../widgets/FileButton.tsx';
import { Form } from '../widgets/Form.tsx';
import { JobProgress } from '../widgets/JobProgress.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';
import { PathField } from '../widgets/PathField.tsx';
import { ColumnMapping } from './ColumnMapping.tsx';
import { Outcome } from './Outcome.tsx';
import { showImported } from './sample.ts';
import { upload } from './upload.ts';
import { useLastPreview } from './use-last-preview.ts';

const TYPING_PAUSE_MS = 300;

export function ImportDialog({ dropped }: { dropped?: Promise<string> }): ReactNode {
  const datasets = (useDatasets().data ?? []).map((dataset) => dataset.name);
  const current = useNavigation((state) => state.dataset);
  const [{ path, map }, setSource] = useState<{ path: string; map?: Record<string, string> }>({ path: '' });
  const setPath = (typed: string): void => setSource({ path: typed });
  const [typedName, setName] = useState<string>();
  const [chosenTarget, setTarget] = useState<string>();
  const sending = useAction({ mutationFn: (sent: Promise<string>) => sent, onSuccess: setPath });
  const detection = useQuery({
    queryKey: ['detect', path, map],
    queryFn: async ({ signal }) => {
      // Looking into every folder on the way to the path would be slow.
      await pause(TYPING_PAUSE_MS, signal);
      return api.transfer.detect.query({ path, map });
    },
    enabled: path.trim() !== '',
    gcTime: 0,
  });
  const detected = useLastPreview(path, detection.data);
  const isReady = detection.data !== undefined && Object.keys(detection.data.table?.doubts ?? {}).length === 0;
  const table = detection.data?.table;
  const isReadyToUpdate = isReady || (table && Object.keys(asUpdate(table).doubts).length === 0);
  const name = typedName ?? detected?.suggestedName ?? '';
  const needsTarget = detected?.holds === 'formalizations';
  const into = chosenTarget ?? (needsTarget ? (current ?? undefined) : undefined);
  const job = useJob<ImportReport>(() =>
    api.transfer.import.mutate(into === undefined ? { path, name, map } : { path, into, as: name, map }),
  );

  const previewing = useJob<ImportReport>(() =>
    api.transfer.import.mutate({ path, name, map, update: true, preview: true }),
  );
  const updating = useJob<ImportReport>(() => api.transfer.import.mutate({ path, name, map, update: true }));
  const canUpdate = detected !== undefined && into === undefined && datasets.includes(name.trim());

  const send = (files: File[]): void =>
    sending.mutate(upload(files.map((file) => [file.webkitRelativePath || file.name, file])));

  useEffect(() => dropped && sending.mutate(dropped), [dropped, sending.mutate]);
  const imported = (job.result ?? updating.result)?.dataset;
  useEffect(() => {
    if (imported !== undefined && imported !== useNavigation.getState().dataset) void showImported(imported);
  }, [imported]);

  const update = updating.result ?? previewing.result;
  if (update) {
    const isPreview = !updating.result;
    return (
      <Modal title={`Update ${update.dataset}`} size="medium">
        <Outcome summary={describeUpdate(update.dataset, update, isPreview)} report={update} isPreview={isPreview}>
          <Failure error={updating.error} />
          {updating.running && <JobProgress job={updating.running} />}
          {isPreview && (
            <Button className="primary" disabled={updating.isBusy} onClick={updating.submit}>
              Update
            </Button>
          )}
          {!isPreview && Boolean(update.conflicts) && (
            <Button onClick={() => openDialog({ name: 'merge-changes' })}>Settle the conflicts…</Button>
          )}
        </Outcome>
      </Modal>
    );
  }
  const error = sending.error ?? detection.error ?? (job.error || previewing.error);
  const action = { ...job, running: job.running ?? previewing.running, error };
  const previewButton = canUpdate && (
    <Button disabled={!isReadyToUpdate || job.isBusy || previewing.isBusy} onClick={previewing.submit}>
      Preview an update…
    </Button>
  );
  return (
    <Modal title="Import" size={detected?.table && !job.result ? 'medium' : undefined}>
      {job.result ? (
        <Outcome summary={summaryOf(job.result, into !== undefined)} report={job.result}>
          {into === undefined && job.result.added > 0 && (
            <Button disabled={current !== imported} onClick={() => openDialog({ name: 'label' })}>
              Label…
            </Button>
          )}
        </Outcome>
      ) : (
        <Form verb="Import" action={action} isReady={isReady} footer={previewButton}>
          <PathField
            label="Folder, zip or file"
            value={path}
            onChange={setPath}
            pickers={[
              ['folder', 'Folder…'],
              ['file', 'File…'],
            ]}
          >
            {!desktop && (
              <>
                <FileButton isFolder onChoose={send}>
                  Upload a folder…
                </FileButton>
                <FileButton onChoose={send}>A file…</FileButton>
              </>
            )}
          </PathField>
          <p className="hint">
            {sending.isPending && 'Sending the files…'}
            {!sending.isPending &&
              (detected
                ? `Detected: ${detected.label}`
                : 'Geometry3K, PGPS9K, GeoQA, FormalGeo7K, tables (JSON Lines, JSON, Parquet, CSV, TSV, xlsx), images (also with LabelMe’s files), or formalizations from AutoGPS, Inter-GPS and IMP-Geometry3K.')}
          </p>
          {detected && (
            <div className="row">
              <Choose
                showLabel
                label="Add to"
                value={into}
                options={datasets}
                nameOf={(dataset) => `${dataset}, as further formalizations`}
                any={
                  needsTarget && datasets.length > 0
                    ? undefined
                    : {
                        name: datasets.includes(name.trim()) ? `The problems of ${name}` : 'A new data set',
                        onChoose: () => setTarget(undefined),
                      }
                }
                onChange={setTarget}
              />
              <TextField
                label={into === undefined ? 'Name' : 'Name of the formalizations'}
                required
                value={name}
                suggestions={into === undefined ? datasets : undefined}
                onChange={setName}
              />{' '}
            </div>
          )}
          {detected?.mayBeTable && (
            <div className="row">
              <Button onClick={() => setSource({ path, map: {} })}>Read it as a table, and choose the columns</Button>
            </div>
          )}
          {detected?.table && (
            <ColumnMapping
              table={detected.table}
              chosen={map}
              onChange={(chosen) => setSource({ path, map: chosen })}
            />
          )}
          {canUpdate && (
            <p className="hint">{`${name} is here already. Import adds only the problems that it lacks. An update also merges what has changed in the others.`}</p>
          )}
        </Form>
      )}
    </Modal>
  );
}

function summaryOf({ added, unchanged, dataset, formalizations }: ImportReport, isAddition: boolean): string {
  const what = isAddition
    ? `${count(added, 'formalization')} added to ${dataset} as “${formalizations}”`
    : `${count(added, 'problem')} added to ${dataset}`;
  return unchanged > 0 ? `${what}; ${unchanged} were already there.` : `${what}.`;
}
