import type { ResultFormat } from '../../core/evaluation/result-formats.ts';
import { asCsv, asLatexTable, asMarkdownTable, type Cell } from '../../core/text/table.ts';
import { InputError } from '../errors.ts';
import { readCall } from '../models/calls.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type RunReport, reportRun } from './report.ts';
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
];

export function exportResults(workspace: Workspace, ids: number[], format: ResultFormat): string {
  const reports = ids.map((id) => reportRun(workspace, id));
  const evolution = reports.find(({ kind }) => kind === 'evolve');
  if (evolution) throw new InputError(`Run ${evolution.id} is an evolution. "runs show --json" prints all of it.`);
  if (format === 'markdown' || format === 'latex') {
    const tables = reports.length > 1 ? [overviewTable(reports)] : reports.flatMap(runTables);
    return tables.map(format === 'latex' ? asLatexTable : asMarkdownTable).join('\n');
  }
  const records = reports.flatMap((report) => recordsOf(workspace, report));
  if (format === 'jsonl') return records.map((record) => `${JSON.stringify(record)}\n`).join('');
  const cell = (value: unknown): Cell => (Array.isArray(value) ? value.join('; ') : ((value ?? null) as Cell));
  // The mark tells a spreadsheet that √ and π are UTF-8.
  return `\uFEFF${asCsv({ heads: CSV_FIELDS, rows: records.map((record) => CSV_FIELDS.map((field) => cell(record[field]))) })}`;
}

function recordsOf(workspace: Workspace, { id: run, rows }: RunReport): Record<string, unknown>[] {
  const textOf = (call: string | undefined): string | undefined => call && readCall(workspace, run, call).text;
  return rows.map(({ key: _, generation, samples, rounds, ...row }) => ({
    run,
    ...row,
    description: textOf(generation),
    // That of the sample which gave the answer.
    reply: textOf((samples?.find(({ answer }) => answer === row.answer) ?? samples?.[0])?.call),
    samples: samples?.map(({ call, ...graded }) => ({ ...graded, reply: textOf(call) })),
    rounds: rounds?.map(({ call, ...round }) => ({ ...round, reply: textOf(call) })),
  }));
}
