import type { ReactNode } from 'react';
import { bothForms } from '../../core/common/numbers.ts';
import { withoutMarkup } from '../../core/grading/markup.ts';
import { outcomeName } from '../../core/grading/outcome.ts';
import { CAUSES } from '../../core/runs/diagnosis/causes.ts';
import { api } from '../state/api.ts';
import { usePagedRow } from '../state/paged-row.ts';
import { Button } from '../widgets/Buttons.tsx';
import { VirtualList } from '../widgets/VirtualList.tsx';

const ROW_HEIGHT = 30;

export function Results({
  run,
  keys,
  onOpen,
}: {
  run: number;
  keys: number[];
  onOpen(index: number): void;
}): ReactNode {
  return (
    <div className="suspects" style={{ height: (Math.min(keys.length, 16) + 1) * ROW_HEIGHT + 4 }}>
      <div className="table-head suspect">
        <span>Problem</span>
        <span>Outcome</span>
        <span>Answer</span>
        <span>Key</span>
        <span>Message</span>
      </div>
      <VirtualList label="Results" count={keys.length} rowHeight={ROW_HEIGHT}>
        {(index) => <Result run={run} keys={keys} index={index} onOpen={() => onOpen(index)} />}
      </VirtualList>
    </div>
  );
}

function Result({
  run,
  keys,
  index,
  onOpen,
}: {
  run: number;
  keys: number[];
  index: number;
  onOpen(): void;
}): ReactNode {
  const row = usePagedRow(['run', run], keys, index, (problems) => api.runs.rows.query({ run, problems }));
  if (!row) return null;
  const cause = row.diagnosis?.cause;
  const message = [
    cause && cause !== 'unaided' && `${CAUSES[cause]}.`,
    row.diagnosis?.falseMeasure && `False: ${withoutMarkup(row.diagnosis.falseMeasure.text)}.`,
    row.message,
  ]
    .filter(Boolean)
    .join(' ');
  return (
    <Button className="item table-row suspect" onClick={onOpen}>
      <strong className="clipped">{row.id}</strong>
      <span className={`outcome ${row.outcome}`}>{outcomeName(row.outcome)}</span>
      <span className="figure clipped">
        {(row.exact && row.exact === row.answer && row.value !== null ? bothForms(row.exact, row.value) : row.answer) ??
          '–'}
      </span>
      <span className="figure clipped">{row.expected ?? '–'}</span>
      <span className="muted clipped" title={message}>
        {message}
      </span>
    </Button>
  );
}
