import { z } from 'zod';
import { joinPages, only } from '../../core/common/lists.ts';
import { asLatexTable, asMarkdownTable, type Cell, csvLine, LATEX_NEEDS } from '../../core/common/table.ts';
import type { ResultFormat } from '../../core/runs/evaluation/settings.ts';
import type { Engine } from '../api/engine.ts';
import { readCall } from '../models/calls.ts';
import type { Workspace } from '../store/workspace.ts';
import { readExperiment } from './experiments/records.ts';
import { tablesOfReport } from './experiments/report.ts';
import { kindOf } from './kinds.ts';
import { PROVENANCE_NAMES, type Provenance, provenanceOf } from './provenance.ts';
import { reportRun } from './report.ts';
import { readRun } from './results.ts';
import { type RunRow, rowPages } from './run-rows.ts';
import { runTables } from './tables.ts';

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
  'labelsProved',
  'cause',
  'falseMeasure',
];

/** Where a page of an export begins: at this index among the runs, and after the problem with this key. */
export const pageSchema = z.object({ index: z.int(), after: z.int() });

export type Page = z.infer<typeof pageSchema>;

export function exportResults(engine: Engine, ids: number[], format: ResultFormat): Promise<string> {
  return joinPages<Page>((from) => resultsPage(engine, ids, format, from));
}

/** One reply that held a large run would keep the engine from answering anything else. */
export async function resultsPage(
  engine: Engine,
  ids: number[],
  format: ResultFormat,
  from?: Page,
): Promise<{ text: string; next?: Page }> {
  const { workspace } = engine;
  const runs = ids.map((id) => readRun(workspace, id));
  // Beside runs that have rows, a run with a report of its own adds no line.
  const own = only([...new Set(runs.map((run) => kindOf(run).report))]);
  if (format === 'markdown' || format === 'latex') {
    const lone = only(runs);
    const isPlain = lone && !own && !readExperiment(workspace, lone.id).paper;
    const tables = isPlain
      ? runTables(workspace, await reportRun(workspace, lone.id))
      : tablesOfReport(await engine.query('reportRuns', ids));
    return {
      text:
        format === 'latex'
          ? [LATEX_NEEDS, ...tables.map(asLatexTable)].join('\n')
          : tables.map(asMarkdownTable).join('\n'),
    };
  }
  const fields = [...(own?.fields ?? CSV_FIELDS), ...Object.keys(PROVENANCE_NAMES)];
  const cell = (value: unknown): Cell => (Array.isArray(value) ? value.join('; ') : ((value ?? null) as Cell));
  // The mark tells a spreadsheet that √ and π are UTF-8.
  const head = from || format === 'jsonl' ? '' : `\uFEFF${csvLine(fields)}`;
  const { index, after } = from ?? { index: 0, after: 0 };
  const run = runs[index];
  if (!run) return { text: head };
  const provenance = provenanceOf(workspace, [run]);
  const line = (record: Record<string, unknown>): string =>
    format === 'jsonl'
      ? `${JSON.stringify({ ...record, provenance })}\n`
      : csvLine(fields.map((field) => cell(record[field] ?? provenance[field as keyof Provenance])));
  const [rows = []] = rowPages(workspace, run.id, after);
  const last = rows.at(-1);
  const records = own?.records(workspace, run.id) ?? recordsOf(workspace, run.id, rows);
  return {
    text: head + records.map(line).join(''),
    next: last ? { index, after: last.key } : { index: index + 1, after: 0 },
  };
}

function recordsOf(workspace: Workspace, run: number, rows: RunRow[]): Record<string, unknown>[] {
  const textOf = (call: string | undefined): string | undefined => call && readCall(workspace, run, call).text;
  return rows.map(({ key: _, generation, samples, rounds, diagnosis, ...row }) => ({
    run,
    ...row,
    labelsProved: diagnosis?.isProved,
    cause: diagnosis?.cause,
    falseMeasure: diagnosis?.falseMeasure?.text,
    description: textOf(generation),
    // With several samples, this is the reply of the one that gave the answer.
    reply: textOf((samples?.find(({ answer }) => answer === row.answer) ?? samples?.[0])?.call),
    samples: samples?.map(({ call, ...graded }) => ({ ...graded, reply: textOf(call) })),
    rounds: rounds?.map(({ call, ...round }) => ({ ...round, reply: textOf(call) })),
  }));
}
