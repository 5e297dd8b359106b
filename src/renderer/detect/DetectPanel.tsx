import { useQuery } from '@tanstack/react-query';
import { CircleHelp, Move, Plus } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useMemo } from 'react';
import { count } from '../../core/common/numbers.ts';
import { applyChanges, partsOfEdit } from '../../core/editing/edits.ts';
import type { FigureParts } from '../../core/language/figure-parts.ts';
import { literalTexts } from '../../core/problem/formalization.ts';
import { compareWithReading, type OfferedDifference } from '../../core/vision/proposals.ts';
import { DOUBTFUL_BELOW, type Reading } from '../../core/vision/reading.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { EditText } from '../editor/Edits.tsx';
import { Differences } from '../editor/literals/Differences.tsx';
import { mathOf } from '../editor/literals/shown-literal.ts';
import { acceptProposed, pointing, useEditor, working, workingOf } from '../state/editor.ts';
import { readingQuery, useShownReading } from '../state/reading.ts';
import { Button, ItemButton, LinkButton } from '../widgets/Buttons.tsx';
import { leaveRow } from '../widgets/focus.ts';
import { Failure } from '../widgets/Messages.tsx';

const GROUPS: Record<string, OfferedDifference['kind'][]> = {
  Literals: ['literal'],
  Keypoints: ['point'],
  'Lines and circles': ['line', 'circle', 'arc'],
};

export function DetectPanel({ problem }: { problem: StoredProblem }): ReactNode {
  const { data: reading, error } = useQuery(readingQuery(problem));
  if (reading) return <Proposals reading={reading} question={problem.text} />;
  return (
    <div className="panel-note" role="status">
      {error ? <Failure error={error} /> : 'Reading the diagram…'}
    </div>
  );
}

function take(proposals: OfferedDifference[]): void {
  const [first] = proposals;
  leaveRow();
  acceptProposed(
    first && proposals.length === 1
      ? `${first.verb} ${first.subject}`
      : `Accept ${count(proposals.length, 'detected change')}`,
    'diagram parser',
    (figure) => ({ content: applyChanges(figure, proposals) }),
  );
}

function Proposals({ reading: original, question }: { reading: Reading; question: string }): ReactNode {
  // Typing goes first.
  const figure = useDeferredValue(useEditor(workingOf));
  const { reading, proposals, unseen, doubted } = useMemo(
    () => compareWithReading(figure, original, question),
    [figure, original, question],
  );
  useEffect(() => {
    useShownReading.setState({ reading });
    return () => useShownReading.setState({ reading: null });
  }, [reading]);
  const sure = proposals.filter(({ confidence }) => confidence >= DOUBTFUL_BELOW);
  return (
    <>
      <div className="row panel-tools">
        <span className="grow" role="status">
          {proposals.length === 0
            ? 'The diagram shows nothing to add.'
            : `${count(proposals.length, 'change')} from the diagram`}
        </span>
        {sure.length > 0 && sure.length < proposals.length && (
          <Button onClick={() => take(sure)}>Accept the {sure.length} sure</Button>
        )}
        {proposals.length > 0 && (
          <Button className="primary" onClick={() => take(proposals)}>
            Accept all
          </Button>
        )}
      </div>
      {Object.entries(GROUPS).map(([title, kinds]) => (
        <Group key={title} title={title} proposals={proposals.filter(({ kind }) => kinds.includes(kind))} />
      ))}
      <Differences verb="Remove" oneByOne title="Here already, but doubtful: check them" literals={doubted} />
      <Differences
        verb="Remove"
        oneByOne
        title="Not seen in the diagram; kept unless you remove them"
        literals={unseen}
      />
    </>
  );
}

function Group({ title, proposals }: { title: string; proposals: OfferedDifference[] }): ReactNode {
  if (proposals.length === 0) return null;
  return (
    <section className="differences Add">
      <div className="row">
        <h3 className="grow">{title}</h3>
        {proposals.length > 1 && (
          <LinkButton title={`Accept these ${title.toLowerCase()}`} onClick={() => take(proposals)}>
            Accept these {proposals.length}
          </LinkButton>
        )}
      </div>
      <ul>
        {proposals.map((proposal) => (
          <Row key={`${proposal.subject} ${proposal.confidence}`} proposal={proposal} />
        ))}
      </ul>
    </section>
  );
}

function readLiterals(): string[] {
  return useShownReading.getState().reading?.literals.map(({ text }) => text) ?? [];
}

function Row({ proposal }: { proposal: OfferedDifference }): ReactNode {
  const { kind, verb, subject, edit, confidence } = proposal;
  // A numbered angle is found by the parser's literals too, which may not be accepted yet.
  const parts = (): FigureParts => partsOfEdit(edit, [...literalTexts(working()), ...readLiterals()]);
  const Icon = verb === 'Move' ? Move : Plus;
  const isDoubtful = confidence < DOUBTFUL_BELOW;
  return (
    <li>
      <ItemButton onClick={() => take([proposal])} {...pointing(parts)}>
        {kind === 'literal' ? <span className="unseen">{verb}</span> : <Icon role="img" aria-label={verb} />}
        {kind === 'literal' ? (
          <>
            <EditText edit={edit} />
            <span className="as-math">{mathOf(subject)}</span>
          </>
        ) : (
          <span className="grow">
            <span aria-hidden="true">{verb}</span> {subject}
          </span>
        )}
        {isDoubtful && (
          <span className="confidence doubtful">
            <CircleHelp aria-hidden="true" /> doubtful
          </span>
        )}
      </ItemButton>
    </li>
  );
}
