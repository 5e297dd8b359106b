import type { ReactNode } from 'react';
import { describeGain, inPoints } from '../../../core/common/numbers.ts';
import type { Table } from '../../../core/common/table.ts';
import type { Matrix } from '../../../engine/runs/experiments/matrix.ts';
import { showRun } from '../../state/navigation.ts';
import { ItemButton } from '../../widgets/Buttons.tsx';
import { IntervalBar } from '../../widgets/IntervalBar.tsx';

export function ReportTable({ table: { caption, heads, rows, note, isProse } }: { table: Table }): ReactNode {
  const isList = isProse && heads.length === 2;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section className="report-table" aria-label={caption} tabIndex={0}>
      <h3>{caption}</h3>
      <table className={isProse ? 'breakdown prose' : 'breakdown'}>
        {!isList && (
          <thead>
            <tr>{heads.map((head) => (head ? <th key={head}>{head}</th> : <td key={head} />))}</tr>
          </thead>
        )}
        <tbody>
          {[...rows.entries()].map(([place, [name, ...cells]]) => (
            <tr key={place}>
              <th scope="row">{name}</th>
              {[...cells.entries()].map(([column, cell]) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {note && <p className="hint">{note}</p>}
    </section>
  );
}

/** Each cell opens its run. */
export function AccuracyTable({
  matrix: { columns, heads, rows },
  table: { caption, note },
}: {
  matrix: Matrix;
  table: Table;
}): ReactNode {
  return (
    <div className="report-table grid-view">
      <h3>{caption}</h3>
      <table className="breakdown" aria-label="Grid">
        <thead>
          <tr>
            <td />
            {columns.map((name, place) => (
              <th key={name}>{heads[place]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, cells }) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {cells.map((cell, column) => (
                <td key={columns[column]}>
                  {cell && (
                    <ItemButton onClick={() => showRun(cell.runs[0] as number, false)}>
                      <IntervalBar value={cell.accuracy} interval={cell.interval} />
                      <small>
                        {[
                          cell.spread !== null && `± ${inPoints(cell.spread)}`,
                          cell.gain && describeGain(cell.gain),
                          ...cell.marks,
                        ]
                          .filter(Boolean)
                          .join(' · ')}
                      </small>
                    </ItemButton>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="hint">{note}</p>
    </div>
  );
}
