import type { ReactNode } from 'react';
import { SOURCE, WORKING } from '../../core/problem/formalization.ts';
import { describePart, isBlind } from '../../core/problem/parts.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api, queries } from '../state/api.ts';
import { closeDialog, openDialog } from '../state/overlays.ts';
import { reloadProblems } from '../state/problem-loader.ts';
import { allSaved } from '../state/saving.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../widgets/Buttons.tsx';
import { CommitField } from '../widgets/CommitField.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';

/** Renames and removes a data set and its formalizations. */
export function ManageDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const renaming = useAction({
    mutationFn: async ({ forms, to }: { forms?: string; to: string }) => {
      await allSaved();
      await api.housekeeping.rename.mutate({ dataset: dataset.name, forms, to });
      await Promise.all([queries.invalidateQueries(), reloadProblems()]);
    },
  });
  const row = (label: string, forms?: string): ReactNode => (
    <div key={forms} className="row">
      {forms !== undefined && isBlind(forms) ? (
        <span className="grow">{describePart(forms)}</span>
      ) : (
        <CommitField
          className="grow"
          label={label}
          value={forms ?? dataset.name}
          onCommit={(to) => renaming.mutate({ forms, to })}
        />
      )}
      <Button
        aria-label={`Remove ${forms ?? dataset.name}`}
        onClick={() => openDialog({ name: 'remove', removal: { dataset: dataset.name, forms } })}
      >
        Remove…
      </Button>
    </div>
  );
  const others = dataset.formalizations.filter((name) => name !== SOURCE && name !== WORKING);
  return (
    <Modal title="Rename or remove">
      <div className="form">
        <fieldset className="field">
          <legend>Data set</legend>
          {row('Name of the data set')}
        </fieldset>
        {others.length > 0 && (
          <fieldset className="field choice-fields">
            <legend>Its further formalizations</legend>
            {others.map((forms) => row(`Name of ${forms}`, forms))}
          </fieldset>
        )}
        <Failure error={renaming.error} />
        <footer>
          <span className="hint grow">
            Type a new name and press Enter. A problem is renamed where its question is edited, and a run on the Runs
            screen.
          </span>
          <Button className="primary" onClick={closeDialog}>
            Done
          </Button>
        </footer>
      </div>
    </Modal>
  );
}
