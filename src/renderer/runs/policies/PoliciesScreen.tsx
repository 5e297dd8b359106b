import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { INITIAL_POLICY } from '../../../core/runs/evaluation/settings.ts';
import { OBJECTIVE_NAMES, OBJECTIVES, type Objective } from '../../../core/runs/evolution/step.ts';
import type { Policy } from '../../../engine/runs/policies/library.ts';
import { useEditor } from '../../state/editor.ts';
import { usePolicies } from '../../state/models.ts';
import { useNavigation } from '../../state/navigation.ts';
import { notifyError, openDialog } from '../../state/overlays.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { Choose } from '../../widgets/Choose.tsx';
import { download } from '../../widgets/download.ts';
import { TextField } from '../../widgets/Fields.tsx';
import { FileButton } from '../../widgets/FileButton.tsx';
import { Failure } from '../../widgets/Messages.tsx';
import { importPolicy, removePolicy, savePolicy } from './library.ts';
import { Trial } from './Trial.tsx';

/** Unsaved edits, by the policy's name and stored text. They outlive the screen and the window. */
const useDrafts = create<Record<string, string | undefined>>()(persist(() => ({}), { name: 'policy drafts' }));

export function PoliciesScreen(): ReactNode {
  const { data: policies, error } = usePolicies();
  const chosen = useNavigation((state) => state.policy);
  const shown = policies?.find(({ name }) => name === chosen) ?? policies?.[0];
  if (!policies || !shown) return <Failure error={error} />;
  return (
    <div className="runs">
      <aside aria-label="Policies">
        <div className="starters">
          <FileButton onChoose={([file]) => importPolicy(file).catch(notifyError)}>Import a text file…</FileButton>
        </div>
        <ul>
          {policies.map((policy) => (
            <li key={policy.name}>
              <Button
                className="run-row"
                aria-current={policy === shown}
                onClick={() => useNavigation.setState({ policy: policy.name })}
              >
                <strong className="clipped">{policy.name}</strong>
                <span className="muted clipped">from {policy.origin}</span>
              </Button>
            </li>
          ))}
        </ul>
      </aside>
      <PolicyEditor key={shown.name} policy={shown} others={policies.filter((policy) => policy !== shown)} />
    </div>
  );
}

function PolicyEditor({ policy, others }: { policy: Policy; others: Policy[] }): ReactNode {
  const { name } = policy;
  const slot = `${name}\n${policy.text}`;
  const text = useDrafts((drafts) => drafts[slot]) ?? policy.text;
  const setDraft = (draft: string | undefined): void => void useDrafts.setState({ [slot]: draft });
  const [newName, setNewName] = useState('');
  const isEdited = text !== policy.text;
  const button = (label: string, isPossible: boolean, act: () => unknown): ReactNode => (
    <Button disabled={!isPossible} onClick={() => Promise.resolve(act()).catch(notifyError)}>
      {label}
    </Button>
  );
  const remove = (): unknown => confirm(`Remove the policy "${name}"?`) && removePolicy(name);
  return (
    <section className="run policy" aria-label={`Policy ${name}`}>
      <header className="row">
        <h2 className="grow">
          {name} {isEdited && <span className="badge warning">edited, not saved</span>}
        </h2>
        {button('Evaluate…', !isEdited, () => openDialog({ name: 'start', command: 'evaluate', policy: name }))}
        {button('Evolve from it…', !isEdited, () => openDialog({ name: 'start', command: 'evolve', policy: name }))}
        {button('Export as text', true, () => download(`${name}.txt`, `${text}\n`))}
        {button('Remove', name !== INITIAL_POLICY, remove)}
      </header>
      <p className="hint">
        A policy is the prompt that tells a model how to describe a problem to the one that solves it.
      </p>
      <textarea
        className="policy-text"
        aria-label="The policy's text"
        spellCheck={false}
        value={text}
        onChange={({ target }) => setDraft(target.value)}
      />
      <div className="row fields">
        {button('Save', isEdited && name !== INITIAL_POLICY, () =>
          savePolicy(name, text, true).then(() => setDraft(undefined)),
        )}
        {button('Discard the edits', isEdited, () => setDraft(undefined))}
        <span className="spacer" />
        <TextField label="A new name" value={newName} onChange={setNewName} />
        {button('Save as', newName.trim() !== '', () => savePolicy(newName, text).then(() => setDraft(undefined)))}
      </div>
      <OpenProblemTrial policy={{ name, text }} others={others} />
    </section>
  );
}

function OpenProblemTrial({ policy, others }: { policy: Omit<Policy, 'origin'>; others: Policy[] }): ReactNode {
  const problem = useEditor((state) => state.open?.problem);
  const [objective, setObjective] = useState<Objective>('choice');
  const [rival, setRival] = useState<string>();
  if (!problem) return <p className="hint">Open a problem on the Annotate screen to try the policy on it.</p>;
  return (
    <Trial
      key={rival}
      problem={problem.key}
      objective={objective}
      policies={[policy, ...others.filter(({ name }) => name === rival)]}
      verb={`Try on problem ${problem.id}`}
    >
      <Choose
        showLabel
        label="Scored by"
        value={objective}
        options={OBJECTIVE_NAMES}
        nameOf={(each) => OBJECTIVES[each]}
        onChange={setObjective}
      />
      <Choose
        showLabel
        label="Side by side with"
        value={rival}
        options={others.map(({ name }) => name)}
        any={{ name: 'No other policy', onChoose: () => setRival(undefined) }}
        onChange={setRival}
      />
    </Trial>
  );
}
