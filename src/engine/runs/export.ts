import { z } from 'zod';
import { InputError } from '../../core/common/errors.ts';
import { joinPages } from '../../core/common/lists.ts';
import { asLatexTable, asMarkdownTable, type Cell, csvLine } from '../../core/common/table.ts';
import type { ResultFormat } from '../../core/runs/evaluation/settings.ts';
import { readCall } from '../models/calls.ts';
import type { Workspace } from '../store/workspace.ts';
import { outlineRun } from './report.ts';
import { type RunRow, readRun, rowsAfter } from './results.ts';
import { overviewTable, runTables } from './tables.ts';

const CSV_FIELDS = [
  'run',
  'id',
  'split',
  'outcome',
  'answer',
  'value',
  'expected',
  'shapes',
  'goals',
  'jaccard',
  'message',
  'reply',
  'level',
];

/** Where a page of an export begins: at this index among the runs, and after the problem with this key. */
export const pageSchema = z.object({ index: z.int(), after: z.int() });

export type Page = z.infer<typeof pageSchema>;

export function exportResults(workspace: Workspace, ids: number[], format: ResultFormat): Promise<string> {
  return joinPages<Page>((from) => resultsPage(workspace, ids, format, from));
}

/** One reply that held a large run would keep the engine from answering anything else. */
export async function resultsPage(
  workspace: Workspace,
  ids: number[],
  format: ResultFormat,
  from?: Page,
): Promise<{ text: string; next?: Page }> {
  const runs = ids.map((id) => readRun(workspace, id));
  const evolution = runs.find(({ kind }) => kind === 'evolve');
  if (evolution) throw new InputError(`Run ${evolution.id} is an evolution. "runs show --json" prints all of it.`);
  if (format === 'markdown' || format === 'latex') {
    const [only] = ids.length === 1 ? ids : [];
    const tables = only === undefined ? [overviewTable(runs)] : runTables(await outlineRun(workspace, only));
    return { text: tables.map(format === 'latex' ? asLatexTable : asMarkdownTable).join('\n') };
  }
  const cell = (value: unknown): Cell => (Array.isArray(value) ? value.join('; ') : ((value ?? null) as Cell));
  const line = (record: Record<string, unknown>): string =>
    format === 'jsonl' ? `${JSON.stringify(record)}\n` : csvLine(CSV_FIELDS.map((field) => cell(record[field])));
  // The mark tells a spreadsheet that √ and π are UTF-8.
  const head = from || format === 'jsonl' ? '' : `\uFEFF${csvLine(CSV_FIELDS)}`;
  const { index, after } = from ?? { index: 0, after: 0 };
  const id = ids[index];
  if (id === undefined) return { text: head };
  const rows = rowsAfter(workspace, id, after);
  const last = rows.at(-1);
  return {
    text: head + recordsOf(workspace, id, rows).map(line).join(''),
    next: last ? { index, after: last.key } : { index: index + 1, after: 0 },
  };
}

function recordsOf(workspace: Workspace, run: number, rows: RunRow[]): Record<string, unknown>[] {
  const textOf = (call: string | undefined): string | undefined => call && readCall(workspace, run, call).text;
  return rows.map(({ key: _, generation, samples, rounds, ...row }) => ({
    run,
    ...row,
    description: textOf(generation),
    // With several samples, this is the reply of the one that gave the answer.
    reply: textOf((samples?.find(({ answer }) => answer === row.answer) ?? samples?.[0])?.call),
    samples: samples?.map(({ call, ...graded }) => ({ ...graded, reply: textOf(call) })),
    rounds: rounds?.map(({ call, ...round }) => ({ ...round, reply: textOf(call) })),
  }));
}
