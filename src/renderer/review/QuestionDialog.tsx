import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { decimal } from '../../core/common/numbers.ts';
import type { FieldChange } from '../../core/editing/field-edits.ts';
import { changeFields, faultOfFields } from '../../core/editing/field-edits.ts';
import { goldValue } from '../../core/grading/value.ts';
import { numericValue } from '../../core/grading/written-number.ts';
import type { InputField } from '../../core/problem/fields.ts';
import {
  choiceIndex,
  choiceLetter,
  fieldDifferences,
  INPUT_FIELDS,
  type ProblemFields,
} from '../../core/problem/fields.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { api } from '../state/api.ts';
import { useEditor } from '../state/editor.ts';
import { closeDialog, useOverlays } from '../state/overlays.ts';
import { replaceFields } from '../state/review.ts';
import { allSaved } from '../state/saving.ts';
import { useAction } from '../state/use-action.ts';
import { IconButton, LinkButton } from '../widgets/Buttons.tsx';
import { TextField, useForm } from '../widgets/Fields.tsx';
import { FormDialog } from '../widgets/Form.tsx';
import { Prose } from '../widgets/Formula.tsx';

type Draft = Required<Omit<FieldChange, 'value' | 'level' | 'program' | 'programBasis'>>;

export function QuestionDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  // The edit is made on the problem as it was when the dialog opened, so that a change meanwhile is caught.
  const [open] = useState(useEditor.getState().open);
  return open && <QuestionForm dataset={dataset} before={open.problem} />;
}

function inputsOf(fields: Pick<ProblemFields, InputField>): Record<InputField, string> {
  return Object.fromEntries(INPUT_FIELDS.map(({ name }) => [name, fields[name]?.trim() ?? ''])) as Record<
    InputField,
    string
  >;
}

function QuestionForm({ dataset, before }: { dataset: DatasetOverview; before: StoredProblem }): ReactNode {
  const { text, choices, answer, split } = before;
  const [draft, change, bind] = useForm<Draft>({ text, choices, answer, split, ...inputsOf(before) });
  const [number, setNumber] = useState('');
  const value = number.trim() === '' ? undefined : numericValue(number);
  const after = changeFields(before, { ...draft, ...inputsOf(draft), split: draft.split.trim(), value });
  const isChanged = fieldDifferences(before, after).length > 0;
  const ownFault = faultOfFields(after) === faultOfFields(before) ? undefined : faultOfFields(after);
  const fault = value === null ? `"${number}" is not a number.` : ownFault;
  const finish = (fields: ProblemFields): void => {
    replaceFields(before, fields);
    closeDialog();
  };
  // Only the workspace knows whether another problem has the id.
  const renaming = useAction({
    mutationFn: ({ split, id }: ProblemFields) =>
      allSaved().then(() => api.housekeeping.requireFreeId.query({ problem: before.key, split, id })),
    onSuccess: (_free, fields) => useOverlays.getState().dialog?.name === 'question' && finish(fields),
  });
  const isAsChecked = renaming.variables?.id === after.id && renaming.variables.split === after.split;
  const submit = (): void => {
    if (fault) return;
    if (after.id === before.id && after.split === before.split) finish(after);
    else renaming.mutate(after);
  };
  return (
    <FormDialog
      title={`Edit problem ${before.id}`}
      size="medium"
      verb="Save"
      action={{ submit, error: fault ?? (isAsChecked && renaming.error) }}
      isReady={isChanged && fault === undefined}
      footer={<span className="hint grow">The source is kept, and History restores any version.</span>}
    >
      <label className="field">
        <span>Text, with LaTeX</span>
        <textarea
          rows={3}
          value={draft.text}
          onChange={({ target }) => change({ text: target.value })}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            submit();
          }}
        />
      </label>
      <p className="question-text">
        <Prose text={draft.text} />
      </p>
      <ChoiceFields draft={draft} onChange={change} />
      <div className="pairs">
        <TextField
          label="The key's number (empty: it follows the right choice)"
          placeholder={decimal(goldValue(after))}
          value={number}
          onChange={setNumber}
        />
        <TextField label="Split" suggestions={dataset.splits.map(({ name }) => name)} {...bind('split')} />
        {INPUT_FIELDS.map(({ name, label }) => (
          <TextField key={name} label={label} {...bind(name)} />
        ))}
      </div>
    </FormDialog>
  );
}

function ChoiceFields({ draft, onChange }: { draft: Draft; onChange(change: Partial<Draft>): void }): ReactNode {
  const { choices, answer } = draft;
  const remove = (index: number): void => {
    const right = choiceIndex(answer);
    const moved = right === index ? null : right > index ? choiceLetter(right - 1) : answer;
    onChange({ choices: choices.toSpliced(index, 1), answer: moved });
  };
  return (
    <fieldset className="field choice-fields">
      <legend>Choices, and which is right</legend>
      {choices
        .map((text, index) => ({ text, index, letter: choiceLetter(index) }))
        .map(({ text, index, letter }) => (
          <div key={letter} className="row">
            <label className="row">
              <input
                type="radio"
                name="answer"
                aria-label={`${letter} is right`}
                checked={letter === answer}
                onChange={() => onChange({ answer: letter })}
              />
              <b>{letter}</b>
            </label>
            <input
              className="grow"
              aria-label={`Choice ${letter}`}
              spellCheck={false}
              value={text}
              onChange={({ target }) => onChange({ choices: choices.with(index, target.value) })}
            />
            <span className="grow clipped">
              <Prose text={text} />
            </span>
            <IconButton icon={X} label={`Remove ${letter}`} onClick={() => remove(index)} />
          </div>
        ))}
      <LinkButton onClick={() => onChange({ choices: [...choices, ''] })}>
        <Plus />
        Add a choice
      </LinkButton>
    </fieldset>
  );
}
