import { Fragment, type ReactNode } from 'react';
import { capitalized } from '../../core/common/wording.ts';
import {
  changeMapping,
  KEY_PARTS,
  type KeyPart,
  keyPartOf,
  type Mapping,
  NO_COLUMN,
  TABLE_PART,
} from '../../core/tables/mapping.ts';
import type { TablePreview } from '../../engine/datasets/formats/table/preview.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Choose } from '../widgets/Choose.tsx';
import { OneColumn, SeveralColumns } from './ColumnChoice.tsx';

const SHOWN_NOTES = 5;
const KEY_KINDS: Record<KeyPart, string> = {
  answer: 'A letter, a choice or a number',
  answer_as_value: 'A value, never a place',
  answer_from_0: "A choice's place, from 0",
  answer_from_1: "A choice's place, from 1",
};

interface Props {
  table: TablePreview;
  /** Only what the user has chosen. Every other part is still guessed, so its doubt stays until it is answered. */
  chosen: Record<string, string> | undefined;
  onChange(chosen: Record<string, string>): void;
}

/** Which column holds what, beside the first rows as they would then be read. */
export function ColumnMapping({ table, chosen = {}, onChange }: Props): ReactNode {
  const { parts, columns, doubts, rows, tables, notes } = table;
  const mapping = changeMapping(table.mapping, chosen);
  const columnOf = (part: string): string => (mapping[part] === NO_COLUMN ? '' : (mapping[part] ?? ''));
  const change = (changed: Mapping): void => onChange(changeMapping(chosen, changed) as Record<string, string>);
  const keyPart = keyPartOf(mapping) ?? 'answer';
  const box = (part: string, label: string) => ({
    label: capitalized(label),
    value: columnOf(part),
    options: columns,
    onChange: (column: string) => change({ [part]: column }),
  });
  const fieldFor = (part: string, label: string): ReactNode => {
    if (part === 'choices') return <SeveralColumns key={part} {...box(part, label)} />;
    if (part !== 'answer')
      return Object.hasOwn(KEY_KINDS, part) ? null : <OneColumn key={part} {...box(part, label)} />;
    return (
      <Fragment key={part}>
        <OneColumn {...box(keyPart, label)} />
        {columnOf(keyPart) !== '' && (
          <Choose
            showLabel
            label="The key is written as"
            value={keyPart}
            options={KEY_PARTS}
            nameOf={(kind) => KEY_KINDS[kind]}
            onChange={(kind) => change({ [kind]: columnOf(keyPart) })}
          />
        )}
      </Fragment>
    );
  };
  return (
    <div className="mapping">
      {Object.entries(doubts).map(([part, doubt]) => (
        <fieldset
          key={part}
          className="doubt remark flush warning"
          aria-label={`Doubt about the ${parts[part] ?? part}`}
        >
          <p>{doubt?.message}</p>
          {doubt?.answers.map((answer) => (
            <Button key={answer.label} onClick={() => change(answer.change)}>
              {answer.label}
            </Button>
          ))}
        </fieldset>
      ))}
      <fieldset aria-label="Columns">
        {tables.length > 1 && (
          <SeveralColumns
            {...box(TABLE_PART, 'tables')}
            options={tables}
            // Another table may have other columns.
            onChange={(names) => onChange({ [TABLE_PART]: names })}
          />
        )}
        {Object.entries(parts).map(([part, label]) => fieldFor(part, label))}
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
      {notes.length > 0 && <p className="hint">{notes.slice(0, SHOWN_NOTES).join('\n')}</p>}
    </div>
  );
}
