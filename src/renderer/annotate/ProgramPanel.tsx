import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { decimal } from '../../core/common/numbers.ts';
import { changeFields } from '../../core/editing/field-edits.ts';
import { goldValue } from '../../core/grading/value.ts';
import type { Machine } from '../../core/problem/credits.ts';
import { fieldsOf } from '../../core/problem/fields.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { api } from '../state/api.ts';
import { partOf, useEditor } from '../state/editor.ts';
import { replaceFields } from '../state/review.ts';
import { allSaved } from '../state/saving.ts';
import { Button } from '../widgets/Buttons.tsx';
import { CommitField } from '../widgets/CommitField.tsx';
import { Failure } from '../widgets/Messages.tsx';

/** The solution program that models of PGPS9K train on, with the value of every operand. */
export function ProgramPanel({ problem }: { problem: StoredProblem }): ReactNode {
  const literals = useEditor(({ open }) => open && partOf(open, WORKING));
  const {
    data: view,
    error,
    isFetching,
  } = useQuery({
    queryKey: ['program', problem.key, fieldsOf(problem), literals],
    queryFn: () => allSaved().then(() => api.audit.program.query(problem.key)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!view) return <Failure error={error} />;
  const set = (program: string, machine?: Machine): void =>
    replaceFields(fieldsOf(problem), changeFields(problem, { program, programBasis: view.basis }), machine);
  const { offered } = view;
  return (
    <section className="program" aria-label="Program" aria-busy={isFetching}>
      <CommitField
        label="Solution program"
        placeholder="No program yet, such as Sum N0 N1 V0 Get V0"
        value={view.expression}
        onCommit={(program) => set(program)}
      />
      {view.numbers.length > 0 && (
        <p className="muted">{view.numbers.map((number, index) => `N${index} = ${number}`).join(',  ')}</p>
      )}
      <ol aria-label="Steps">
        {view.steps.map(({ operator, operands }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its place
          <li key={index}>
            <b>{operator}</b>
            {operands.map(({ name, value }, place) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: an operand may stand twice
              <span key={place}>
                {name}
                {!name.startsWith('C') && (
                  <span className="muted">{` = ${value === null ? '?' : decimal(value)}`}</span>
                )}
              </span>
            ))}
          </li>
        ))}
      </ol>
      {view.steps.length > 0 && (
        <p className={view.problem && !isFetching ? 'remark flush error' : undefined}>
          {isFetching
            ? 'Running…'
            : (view.problem ??
              `It gives ${decimal(view.value)}${goldValue(problem) === null ? '' : ', which is the key'}.`)}
        </p>
      )}
      {offered && (
        <div className="row">
          <span className="grow">
            From the proof: <code>{offered}</code>
          </span>
          <Button disabled={isFetching} onClick={() => set(offered, 'cleaning')}>
            Use it
          </Button>
        </div>
      )}
    </section>
  );
}
