import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import type { Round } from '../../core/runs/formalizer/formalize.ts';
import { Verbatim } from '../widgets/Display.tsx';
import { Remarks } from '../widgets/Messages.tsx';
import { CallView } from './CallView.tsx';

/** The formalizer's draft and each of the model's replies, with what the checks had against it. */
export function Rounds({ job, rounds }: { job: number; rounds: Round[] }): ReactNode {
  const drafts = rounds.filter(({ call }) => call === undefined).length;
  return [...rounds.entries()].map(([place, { call, literals, objections }]) => (
    <details key={place} className="round" open={place === rounds.length - 1}>
      <summary>
        <b>{call ? `Round ${place + 1 - drafts}` : 'Draft'}</b>{' '}
        <span className="muted">
          {count(literals.length, 'literal')}, {count(objections.length, 'objection')}
        </span>
      </summary>
      {call ? <CallView job={job} call={call} /> : <Verbatim>{literals.join('\n') || '(empty)'}</Verbatim>}
      <Remarks kind="flush warning" texts={objections} />
    </details>
  ));
}
