import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ABLATION_NAMES, ABLATIONS, type Ablation } from '../../core/model/ablations.ts';
import { WORKING } from '../../core/model/formalization.ts';
import { DEFAULT_TIMEOUT_MS } from '../../core/solver/verdict.ts';
import type { DatasetOverview } from '../../engine/catalog/datasets.ts';
import { api, refresh } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { closeDialog } from '../state/overlays.ts';
import { allSaved } from '../state/saving.ts';
import { Choose } from '../widgets/Choose.tsx';
import { ChooseSplit } from '../widgets/ChooseSplit.tsx';
import { Failure } from '../widgets/Failure.tsx';
import { Modal } from '../widgets/Modal.tsx';

export function SolveDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [split, setSplit] = useState(useNavigation.getState().filter.split);
  const [forms, setForms] = useState(WORKING);
  const [seconds, setSeconds] = useState(String(DEFAULT_TIMEOUT_MS / 1000));
  const [without, setWithout] = useState<Ablation[]>([]);
  const start = useMutation({
    mutationFn: () =>
      allSaved().then(() =>
        api.runs.solve.mutate({ dataset: dataset.name, split, forms, without, timeoutMs: 1000 * Number(seconds) }),
      ),
    onSuccess: (run) => {
      refresh('runs');
      useNavigation.setState({ screen: 'Runs', run });
      closeDialog();
    },
  });
  return (
    <Modal title={`Solve ${dataset.name}`}>
      <form
        className="form"
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate();
        }}
      >
        <div className="pairs">
          <ChooseSplit showLabel dataset={dataset} value={split} onChange={setSplit} />
          <Choose showLabel label="Formalizations" value={forms} options={dataset.formalizations} onChange={setForms} />
          <label className="field">
            <span>Seconds for one problem, at most</span>
            <input
              type="number"
              required
              min="0.01"
              max="3600"
              step="any"
              value={seconds}
              onChange={({ target }) => setSeconds(target.value)}
            />
          </label>
        </div>
        <fieldset className="field">
          <legend>Ablations</legend>
          {ABLATION_NAMES.map((name) => (
            <label key={name} className="row">
              <input
                type="checkbox"
                checked={without.includes(name)}
                onChange={({ target }) =>
                  setWithout(ABLATION_NAMES.filter((each) => (each === name ? target.checked : without.includes(each))))
                }
              />
              Without {ABLATIONS[name].label}
            </label>
          ))}
        </fieldset>
        <Failure error={start.error} />
        <footer>
          <button type="submit" className="primary" disabled={start.isPending}>
            Solve
          </button>
        </footer>
      </form>
    </Modal>
  );
}
