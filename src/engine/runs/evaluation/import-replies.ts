import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { splitThinking } from '../../../core/chat/chat.ts';
import { InputError } from '../../../core/common/errors.ts';
import { omit, only } from '../../../core/common/lists.ts';
import { expectedAnswer, GRADING_MODES, GRADING_RULES } from '../../../core/grading/reply.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import { plainText } from '../../../core/problem/wording.ts';
import { NOTHING } from '../../../core/runs/evaluation/settings.ts';
import { gradeSample, majority } from '../../../core/runs/evaluation/vote.ts';
import { evaluationSchema } from '../../../core/runs/options.ts';
import { questionIn } from '../../../core/tables/choices.ts';
import { turnIn } from '../../../core/tables/columns.ts';
import { requireSure } from '../../../core/tables/mapping.ts';
import { asksTheSame, type ImportedReply } from '../../../core/tables/reply-columns.ts';
import type { Engine } from '../../api/engine.ts';
import { readReplyRow, withReplyTable } from '../../datasets/formats/table/replies.ts';
import { isMadeUpId } from '../../datasets/import/content-id.ts';
import { storeCall } from '../../models/calls.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { type Question, questionsOf } from '../../problems/lists.ts';
import { problemKeys, readProblem, requireProblemKey, type StoredProblem } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type RowResult, workRows } from '../rows.ts';
import { planRows } from '../run-rows.ts';
import { diagnoseRows } from './diagnose-rows.ts';
import { EVALUATE_RUN } from './evaluate-run.ts';
import type { EvaluateConfig } from './plan.ts';
import { RESOLVED } from './plan.ts';

export const replyImportSchema = z.object({
  path: z.string(),
  dataset: z.string(),
  split: z.string().optional(),
  mode: z.enum(GRADING_MODES),
  rule: z.enum(GRADING_RULES).default('standard'),
  map: z.record(z.string(), z.string()).optional(),
});

const LINES_AT_ONCE = 200;
/** What the record of a call says if its reply was made elsewhere. */
const NOT_SENT = { request: null, adjustments: [], cached: false, promptTokens: null, completionTokens: null, ms: 0 };

/** Several lines with one id are that problem's samples. A line that cannot be used is reported, and the rest go in. */
export async function importReplies(
  { workspace, jobs, batchPool }: Pick<Engine, 'workspace' | 'jobs' | 'batchPool'>,
  request: z.infer<typeof replyImportSchema>,
): Promise<{ id: number; skipped: string[] }> {
  const { path, dataset, split, mode, rule } = request;
  problemKeys(workspace, requireDataset(workspace, dataset), split);
  const replies = new Map<number, ImportedReply[]>();
  const skipped: string[] = [];
  const problemOf = problemFinder(workspace, dataset);
  await withReplyTable(path, batchPool, request.map, async (entries, guess) => {
    requireSure(basename(path), guess);
    for (const [index, entry] of entries.entries()) {
      if (index % LINES_AT_ONCE === 0) await setImmediate();
      try {
        const row = await readReplyRow(entry, guess.mapping);
        const key = problemOf(row.id, split ?? (row.split || undefined), row.question);
        const problem = readProblem(workspace, key);
        if (expectedAnswer(problem, mode) === null) throw new InputError(`Problem ${row.id} has no key for ${mode}.`);
        if (!asksTheSame(row.question, problem.text))
          throw new InputError(
            `Its question is not that of problem ${row.id}. If the id is right all the same, give --map text=.`,
          );
        if (row.replies.length === 0) throw new InputError('It has no reply.');
        replies.set(key, [...(replies.get(key) ?? []), ...row.replies]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        skipped.push(`${entry.file}: ${error.message}`);
      }
    }
  });
  if (replies.size === 0)
    throw new InputError(`${path} has no reply to a problem of "${dataset}". ${skipped[0] ?? ''}`);

  const samples = [...replies.values()].reduce((most, own) => Math.max(most, own.length), 0);
  const config: EvaluateConfig = {
    ...omit(evaluationSchema.parse({ dataset, split, cache: false }), RESOLVED),
    ...{ given: NOTHING, forms: SOURCE, annotate: false, problems: [], imported: basename(path) },
    method: { mode, rule, samples, answerer: 'model', given: NOTHING, reasonerPrompt: '' },
  };
  const { id, finished } = jobs.start<EvaluateConfig, void>(
    {
      name: EVALUATE_RUN.name,
      prepare: (_config, _workspace, run) => planRows(workspace, run, [...replies.keys()], SOURCE),
      async run(_config, context) {
        await workRows(context, { forms: SOURCE, mode, width: 1 }, async (problem) => {
          // Nothing here waits, so other requests get their turn only this way.
          await setImmediate();
          return gradeReplies(workspace, context.id, config, problem, replies.get(problem.key) ?? []);
        });
        await diagnoseRows(context, context.id);
      },
    },
    config,
  );
  await finished;
  return { id, skipped };
}

/** Another harness numbers the rows of a table without ids, so a reply to one of those is known by its question. */
function problemFinder(
  workspace: Workspace,
  dataset: string,
): (id: string, split: string | undefined, question: unknown) => number {
  let byQuestion: Map<string, Question[]> | undefined;
  const asking = (question: unknown): Question[] => {
    byQuestion ??= Map.groupBy(
      questionsOf(workspace, requireDataset(workspace, dataset).key).filter(isMadeUpId),
      ({ text }) => plainText(text),
    );
    const asked = turnIn(question, 'user') ?? (typeof question === 'string' ? question : '');
    const { text } = questionIn({ asked }, { text: 'asked' }, []);
    return text === '' ? [] : (byQuestion.get(plainText(text)) ?? []);
  };
  return (id, split, question) => {
    try {
      return requireProblemKey(workspace, dataset, id, split);
    } catch (error) {
      const found = only(asking(question).filter((problem) => split === undefined || problem.split === split));
      if (!found) throw error;
      return found.key;
    }
  };
}

function gradeReplies(
  workspace: Workspace,
  run: number,
  { method }: EvaluateConfig,
  problem: StoredProblem,
  replies: ImportedReply[],
): RowResult {
  const calls = replies.map(({ reply, truncated }, index) => ({
    call: `imported ${problem.key} ${index}`,
    record: { ...splitThinking(reply), truncated, ...NOT_SENT },
  }));
  const samples = calls.map(({ call, record }) => gradeSample({ ...record, call }, method, problem));
  const { outcome, answer, value } = majority(samples);
  const store = (): void => {
    for (const { call, record } of calls) storeCall(workspace, run, call, record);
  };
  return { outcome, answer, value, samples, store };
}
