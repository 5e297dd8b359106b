import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { FINDING_KINDS } from '../../core/audit/kinds.ts';
import { gapInBrief } from '../../core/overlay/gaps.ts';
import type { StoredFinding } from '../../engine/curation/findings.ts';
import { revealLiteral } from '../editor/literals/actions.ts';
import { mathOf, pointingAt } from '../editor/literals/shown-literal.ts';
import { api, refresh } from '../state/api.ts';
import { select, useEditor, working } from '../state/editor.ts';
import { useAction } from '../state/use-action.ts';
import { Button, LinkButton } from '../widgets/Buttons.tsx';
import { Suggestions } from '../widgets/Fields.tsx';
import { focusOnMount } from '../widgets/focus.ts';
import { Failure } from '../widgets/Messages.tsx';

const USUAL_REASONS = [
  'The diagram is not to scale',
  'The parser misread it',
  'The labels are right',
  'The solver falls short',
];

export function FindingRow({ problem, finding }: { problem: number; finding: StoredFinding }): ReactNode {
  const { code, kind, severity, message, literals, points, dismissed } = finding;
  const [isDismissing, setDismissing] = useState(false);
  const change = useAction({
    mutationFn: (reason?: string) =>
      reason === undefined
        ? api.audit.restore.mutate({ problem, code })
        : api.audit.dismiss.mutate({ problem, code, reason }),
    onSuccess() {
      useEditor.setState({ pointedAt: null });
      refresh('findings', 'rows', 'review', 'audit');
    },
  });
  const { label } = FINDING_KINDS[kind];
  const show = (): void => {
    select(points.filter((name) => working().points.some((point) => point.name === name)));
    goTo(literals[0]);
  };
  return (
    <li className={dismissed ? 'finding dismissed' : 'finding'}>
      <div className="row">
        <Button className="item grow" onClick={show} {...pointingAt(literals, points)}>
          <span className="grow">
            <span className={`badge ${dismissed ? 'note' : severity}`}>{dismissed ? 'dismissed' : severity}</span>{' '}
            <b>{label}.</b> {gapInBrief({ message })}
            {dismissed && <small>{`${dismissed.author}: ${dismissed.reason}`}</small>}
          </span>
        </Button>
        <LinkButton
          aria-label={`${dismissed ? 'Restore' : 'Dismiss'}: ${label}`}
          onClick={() => (dismissed ? change.mutate(undefined) : setDismissing(!isDismissing))}
        >
          {dismissed ? 'Restore' : 'Dismiss'}
        </LinkButton>
      </div>
      {literals.length > 1 && !dismissed && (
        <div className="chips concerned">
          {[...new Set(literals)].map((text) => (
            <Button key={text} title={text} onClick={() => goTo(text)} {...pointingAt([text])}>
              {mathOf(text) || text}
            </Button>
          ))}
        </div>
      )}
      {isDismissing && !dismissed && <ReasonForm onGiven={change.mutate} onCancel={() => setDismissing(false)} />}
      <Failure error={change.error} />
    </li>
  );
}

function goTo(text: string | undefined): void {
  const literal = working().literals.find((each) => each.text === text);
  if (literal) revealLiteral(literal);
}

function ReasonForm({ onGiven, onCancel }: { onGiven(reason: string): void; onCancel(): void }): ReactNode {
  const [reason, setReason] = useState('');
  const cancelOnEscape = ({ key }: KeyboardEvent): void => void (key === 'Escape' && onCancel());
  return (
    <form className="row dismissal" onSubmit={() => onGiven(reason)}>
      <input
        ref={focusOnMount}
        className="grow"
        aria-label="Reason for dismissing"
        placeholder="Why is this no fault?"
        list="usual-reasons"
        required
        value={reason}
        onChange={({ target }) => setReason(target.value)}
        onKeyDown={cancelOnEscape}
      />
      <Suggestions id="usual-reasons" values={USUAL_REASONS} />
      <button type="submit">Dismiss</button>
    </form>
  );
}
