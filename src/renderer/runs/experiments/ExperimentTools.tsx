import { type ReactNode, useState } from 'react';
import { callsModels } from '../../../core/runs/options.ts';
import type { Experiment } from '../../../engine/runs/experiments/records.ts';
import { CacheCheck } from '../../models/ModelFields.tsx';
import { api, refresh, useRoute } from '../../state/api.ts';
import { notify, notifyError, openDialog } from '../../state/overlays.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { CommitField } from '../../widgets/CommitField.tsx';
import { download } from '../../widgets/download.ts';
import { Failure } from '../../widgets/Messages.tsx';
import { Modal } from '../../widgets/Modal.tsx';
import { RunForm } from '../RunForm.tsx';

/** What every experiment has, whether of one run or many. */
export function ExperimentTools({ experiment: { id, notes, runs } }: { experiment: Experiment }): ReactNode {
  const isImported = runs.some(({ imported }) => imported !== undefined);
  const exportConfiguration = async (): Promise<void> => {
    const { command, options } = await api.experiments.command.query(id);
    const name = `${command}-${id}.json`;
    download(name, `${JSON.stringify(options, null, 2)}\n`);
    notify(`Repeat it with: geoform ${command} --config ${name}`);
  };
  return (
    <>
      <CommitField
        label="Notes"
        className="grow"
        placeholder="Notes: what it is for, what you saw"
        value={notes}
        onCommit={(text) =>
          api.experiments.describe.mutate({ id, notes: text }).then(() => refresh('runs', 'report'), notifyError)
        }
      />
      {!isImported && (
        <>
          <Button onClick={() => openDialog({ name: 'repeat', experiment: id })}>Repeat…</Button>
          <Button onClick={() => exportConfiguration().catch(notifyError)}>Save the configuration</Button>
        </>
      )}
    </>
  );
}

export function RepeatDialog({ experiment }: { experiment: number }): ReactNode {
  const { data, error } = useRoute('command', api.experiments.command, experiment, { gcTime: 0 });
  const [cache, setCache] = useState(true);
  const title = `Repeat experiment ${experiment}`;
  if (!data)
    return (
      error && (
        <Modal title={title}>
          <Failure error={error} />
        </Modal>
      )
    );
  const hasModels = callsModels(data.command);
  return (
    <RunForm
      title={title}
      verb="Repeat"
      command={data.command}
      options={hasModels ? { ...data.options, cache } : data.options}
    >
      <p className="hint">It runs again with the same prompts, policies, models and seed, on the data as it is now.</p>
      {hasModels && <CacheCheck value={cache} onChange={setCache} />}
    </RunForm>
  );
}
