import { valuesIn } from '../../../../core/tables/columns.ts';
import { isOwnTable } from '../../../../core/tables/key-column.ts';
import {
  answersFor,
  chooseTables,
  type Doubt,
  type Mapping,
  NO_COLUMN,
  TABLE_PART,
} from '../../../../core/tables/mapping.ts';
import { guessProblemColumns, PROBLEM_PARTS, type ProblemGuess } from '../../../../core/tables/problem-columns.ts';
import type { WorkerPool } from '../../../jobs/pool.ts';
import { safeName } from '../../export/names.ts';
import { folded, type Source, stemOf } from '../../source/source.ts';
import { orReport } from '../reader.ts';
import type { Log } from '../report.ts';
import { mentionedSplit, namingSplit, subsetOf } from './file-names.ts';
import { type SampledTable, sampleTables } from './sample.ts';

export interface ProblemTable extends SampledTable {
  guess: ProblemGuess;
  /** For the rows that state none. */
  split?: string;
}

export interface TablePlan {
  tables: ProblemTable[];
  /** The sheets or subsets to choose from, if there are several. */
  names: string[];
}

/** Which tables of the files are read, and how. The import and its preview both follow this. */
export async function planTables(
  source: Source,
  files: readonly string[],
  { pool, log, map = {} }: { pool: WorkerPool; log: Log; map?: Mapping },
): Promise<TablePlan> {
  const opened: SampledTable[] = [];
  for (const path of files)
    opened.push(
      ...((await orReport({ file: path }, log, () => sampleTables(source, path, pool, PROBLEM_PARTS, map))) ?? []),
    );
  const hasQuestions = ({ sample }: SampledTable): boolean =>
    map.text ? valuesIn(sample, map.text).length > 0 : guessProblemColumns(sample).mapping.text !== NO_COLUMN;
  const { kept: candidates = opened, others = [] } = Object.groupBy(opened, (table) =>
    hasQuestions(table) ? 'kept' : 'others',
  );
  for (const { path, name } of candidates === opened ? [] : others) {
    const message = `${name ? `"${name}"` : 'It'} has no column of questions.`;
    log.reports.push({ severity: 'warning', file: path, kind: 'skipped-file', message });
  }
  const groups = groupsOf(candidates);
  const names = [...new Set(groups.values())];
  const { chosen, doubt } = chooseTables(
    names.length > 0 || !map[TABLE_PART] ? names : candidates.map(nameOf),
    map[TABLE_PART],
  );
  const tables: ProblemTable[] = [];
  for (const table of candidates.filter((each) => !groups.has(each) || chosen.includes(groups.get(each) ?? ''))) {
    const guess = await orReport({ file: table.path }, log, () => guessProblemColumns(table.sample, map));
    if (!guess) continue;
    if (doubt) guess.doubts[TABLE_PART] = doubt;
    tables.push({ ...table, guess, split: mentionedSplit(source, table.path, table.name) });
  }
  if (map.split === undefined) settleSplits(tables);
  return { tables, names };
}

function nameOf({ name, path }: SampledTable): string {
  return name ?? subsetOf(path)?.subset ?? path;
}

/** Names the tables that may be versions of each other: a workbook's sheets, and subsets that have the same split. */
function groupsOf(tables: readonly SampledTable[]): Map<SampledTable, string> {
  const subsets = tables.flatMap((table) => {
    const place = subsetOf(table.path);
    return place ? [{ table, ...place }] : [];
  });
  const haveRivals = [...Map.groupBy(subsets, ({ split }) => split).values()].some((alike) =>
    alike.some(({ subset }) => subset !== alike[0]?.subset),
  );
  const groups = new Map(haveRivals ? subsets.map(({ table, subset }) => [table, subset]) : []);
  for (const sheets of Map.groupBy(tables, ({ path }) => path).values()) {
    const areSplits = sheets.every(({ name }) => namingSplit('', name));
    if (sheets.length > 1 && !areSplits) for (const sheet of sheets) groups.set(sheet, sheet.name ?? '');
  }
  return groups;
}

/**
 * A column of splits holds, whatever words the file's name has. But someone who divides the rows anew names one file for
 * each split and leaves the column as it was. One such file alone may be either.
 */
function settleSplits(tables: readonly ProblemTable[]): void {
  const isDivided = new Set(tables.flatMap(({ path, name }) => namingSplit(path, name) ?? [])).size > 1;
  for (const { path, name, sample, guess } of tables) {
    const [named, column] = [namingSplit(path, name), guess.mapping.split];
    if (named === undefined || !column) continue;
    const others = valuesIn(sample, column)
      .map((cell) => folded(String(cell).trim()))
      .filter((split) => split !== named && !folded(stemOf(path)).startsWith(folded(safeName(split))));
    const [other] = others;
    if (other === undefined) continue;
    if (isDivided || isOwnTable(guess) || others.every((split) => named.startsWith(split) || split.startsWith(named)))
      guess.mapping.split = '';
    else guess.doubts.split = splitDoubt(named, column, other);
  }
}

function splitDoubt(named: string, column: string, other: string): Doubt {
  return {
    message: `The table is named for the split ${named}, but "${column}" says ${other}.`,
    answers: [...answersFor('split', column), { label: `All are ${named}`, change: { split: '' } }],
  };
}
