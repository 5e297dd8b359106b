import type { ReactNode } from 'react';
import { NO_COLUMN } from '../../core/tables/mapping.ts';
import type { TablePreview } from '../../engine/datasets/formats/table/preview.ts';
import { Choose } from '../widgets/Choose.tsx';

const NONE = '(none)';

/** Which column holds what, beside the first rows as they would then be read. */
export function ColumnMapping({
  table,
  onChange,
}: {
  table: TablePreview;
  onChange(map: Record<string, string>): void;
}): ReactNode {
  const { parts, columns, doubts, rows } = table;
  const mapping = Object.fromEntries(
    Object.entries(table.mapping).flatMap(([part, column]) =>
      column === undefined || column === NO_COLUMN ? [] : [[part, column]],
    ),
  );
  // A choice's place is a rare kind of key, so it is offered only where the key is in doubt.
  const shown = Object.entries(parts).filter(
    ([part]) => !part.startsWith('answer_from') || doubts.answer || mapping[part],
  );
  return (
    <div className="mapping">
      <fieldset aria-label="Columns">
        {shown.map(([part, label]) => (
          <Choose
            key={part}
            showLabel
            label={label.replace(/^./, (first) => first.toUpperCase())}
            value={mapping[part] ?? ''}
            options={[...new Set(['', mapping[part] ?? '', ...columns])]}
            nameOf={(column) => column || NONE}
            onChange={(column) => onChange({ ...mapping, [part]: column })}
          />
        ))}
      </fieldset>
      <ul aria-label="The first rows">
        {rows.map(({ heading, lines, image, fault }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two rows may have one heading, and the list never moves
          <li key={index}>
            {image && <img src={image} alt="" />}
            <div>
              <b>{heading}</b>
              <p className={fault ? 'warning' : undefined}>{fault ?? lines.join('\n')}</p>
            </div>
          </li>
        ))}
      </ul>
      {Object.keys(doubts).length > 0 && (
        <p className="remark flush warning">
          {Object.values(doubts).join(' ')}{' '}
          <button type="button" onClick={() => onChange(mapping)}>
            These columns are right
          </button>
        </p>
      )}
    </div>
  );
}
