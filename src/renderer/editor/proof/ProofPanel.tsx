import { Network, ShieldCheck } from 'lucide-react';
import { memo, type ReactNode, useDeferredValue, useMemo } from 'react';
import { uniqueBy } from '../../../core/common/lists.ts';
import { count, decimal, duration } from '../../../core/common/numbers.ts';
import { addLiterals } from '../../../core/editing/literal-edits.ts';
import { outcomeOf } from '../../../core/grading/outcome.ts';
import { goldValue } from '../../../core/grading/value.ts';
import { caveatsOf } from '../../../core/narration/caveats.ts';
import { closingOf } from '../../../core/narration/closing.ts';
import { PROOF_FORMATS } from '../../../core/narration/export.ts';
import { gapInBrief } from '../../../core/overlay/gaps.ts';
import type { Literal } from '../../../core/problem/formalization.ts';
import type { Problem } from '../../../core/problem/problem.ts';
import type { Statement } from '../../../core/solver/verdict.ts';
import { useAccount, useIsDraft } from '../../state/account.ts';
import { edit } from '../../state/editor.ts';
import { type LiveVerdict, useVerdict } from '../../state/verdict.ts';
import { Button, ItemButton } from '../../widgets/Buttons.tsx';
import { CommandButton } from '../../widgets/CommandButton.tsx';
import { Formula } from '../../widgets/Formula.tsx';
import { Failure, Remarks } from '../../widgets/Messages.tsx';
import { revealLiteral } from '../literals/actions.ts';
import { mathOf, pointingAt } from '../literals/shown-literal.ts';
import { ProofSteps, Sentences } from './ProofSteps.tsx';
import { pageOf } from './page.ts';

export function ProofPanel({ problem }: { problem: Problem }): ReactNode {
  // Typesetting a proof must not hold up a keystroke.
  const result = useDeferredValue(
    useVerdict((state) => state.result),
    null,
  );
  const error = useVerdict((state) => state.error);
  const doubts = useAccount((state) => state.doubts);
  if (!result) return <Failure error={error} />;
  return (
    <>
      {doubts.length > 0 && <Doubts doubts={doubts} />}
      <Derivation problem={problem} {...result} />
    </>
  );
}

/** More than these would push the proof out of view. */
const OPEN_DOUBTS = 3;

function Doubts({ doubts }: { doubts: string[] }): ReactNode {
  return (
    <details className="remark warning doubts" open={doubts.length <= OPEN_DOUBTS}>
      <summary>{`The draft may be misread: ${count(doubts.length, 'doubt')}`}</summary>
      <ul>
        {doubts.map((message) => (
          <li key={message}>{gapInBrief({ message })}</li>
        ))}
      </ul>
    </details>
  );
}

const Derivation = memo(
  ({ problem, verdict, solved }: { problem: Problem } & NonNullable<LiveVerdict['result']>): ReactNode => {
    const { status, proof, notes, message } = verdict;
    const account = useDeferredValue(useAccount((state) => state.result));
    const page = useMemo(() => pageOf(problem, solved, account), [problem, solved, account]);
    const isWrong = outcomeOf(verdict, problem) === 'wrong';
    const isDraft = useIsDraft();
    const literalsAt = (indices: number[]): Literal[] => indices.flatMap((index) => solved.literals[index] ?? []);
    const generalNotes = notes.filter(
      (note) =>
        (status === 'solved' || !message.includes(note.message)) &&
        note.kind !== 'assumed-layout' &&
        note.kind !== 'impossible-figure' &&
        (note.literal === undefined || note.kind === 'malformed'),
    );
    return (
      <>
        {isWrong && (
          <p className="remark error">
            The literals give {decimal(verdict.value)}, but the key says {decimal(goldValue(problem))}.{' '}
            {isDraft ? 'Check the literals that a machine drafted first.' : 'A literal or the key is likely wrong.'}
          </p>
        )}
        {status !== 'solved' && (
          <p className={`remark ${status === 'inconsistent' ? 'error' : 'warning'}`}>{message}</p>
        )}
        <Remarks kind="note" texts={[...generalNotes.map((note) => note.message), ...caveatsOf(verdict)]} />
        {verdict.assumedLiterals.map((text) => (
          <p key={text} className="row panel-tools">
            <code className="grow clipped">{text}</code>
            <Button
              onClick={() =>
                edit('State an assumption', (figure) => addLiterals(figure, [{ text, origin: 'diagram' }]))
              }
            >
              Add
            </Button>
          </p>
        ))}
        {verdict.figures.length > 1 && (
          <p className="panel-tools">
            <CommandButton name="to-scale" className="link">
              Show or hide the two figures
            </CommandButton>
          </p>
        )}
        <Clash literals={literalsAt(verdict.clashingLiterals)} />
        {proof.length > 0 && (
          <>
            <div className="row panel-tools">
              {verdict.checked && <ShieldCheck className="good" />}
              <span
                className="muted grow clipped"
                title={`Proved in ${duration(verdict.ms)}.${verdict.checked ? ' The independent checker confirmed every step.' : ''}`}
              >
                {count(proof.length, verdict.checked ? 'checked step' : 'step')}
              </span>
              <CommandButton name="graph" icon={Network} className="link">
                Graph
              </CommandButton>
              {Object.entries(PROOF_FORMATS).map(([format, { label }]) => (
                <CommandButton key={format} name={`proof-${format}`} className="link">
                  {label}
                </CommandButton>
              ))}
            </div>
            <ProofSteps proof={proof} page={page} />
          </>
        )}
        {verdict.answer && (
          <p className="answer">
            <Sentences prose={closingOf(verdict, page)} />
          </p>
        )}
        <Statements title="The goal still depends on" statements={verdict.openQuantities} />
        <Statements title="Found so far" statements={verdict.learned} />
      </>
    );
  },
);

function Clash({ literals }: { literals: Literal[] }): ReactNode {
  if (literals.length === 0) return null;
  return (
    <ul className="clash" aria-label="Clashing literals">
      {literals.map((literal) => (
        <li key={literal.text}>
          <ItemButton onClick={() => revealLiteral(literal)} {...pointingAt([literal.text])}>
            <code className="grow">{literal.text}</code>
            <span className="as-math">{mathOf(literal.text)}</span>
          </ItemButton>
        </li>
      ))}
    </ul>
  );
}

function Statements({ title, statements }: { title: string; statements: Statement[] }): ReactNode {
  if (statements.length === 0) return null;
  return (
    <section className="statements">
      <h3>{title}</h3>
      <ul className="chips">
        {uniqueBy(statements, ({ text }) => text).map((statement) => (
          <li key={statement.text}>
            <Formula {...statement} />
          </li>
        ))}
      </ul>
    </section>
  );
}
