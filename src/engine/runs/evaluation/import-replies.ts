import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { splitThinking } from '../../../core/chat/chat.ts';
import { InputError } from '../../../core/common/errors.ts';
import { omit } from '../../../core/common/lists.ts';
import { categoriesOf } from '../../../core/grading/categories.ts';
import { expectedAnswer, GRADING_MODES, GRADING_RULES } from '../../../core/grading/reply.ts';
import { literalTexts, SOURCE } from '../../../core/problem/formalization.ts';
import { NOTHING } from '../../../core/runs/evaluation/settings.ts';
import { gradeSample, majority } from '../../../core/runs/evaluation/vote.ts';
import { evaluationSchema } from '../../../core/runs/options.ts';
import { readWhole } from '../../datasets/formats/exchange/lines.ts';
import { name, readFields, requiredName, text } from '../../datasets/formats/fields.ts';
import { jsonLines, parseRecord } from '../../datasets/formats/json.ts';
import { requireProblemKey } from '../../datasets/search.ts';
import type { JobRunner } from '../../jobs/runner.ts';
import { storeCall } from '../../models/calls.ts';
import { readPart } from '../../problems/parts.ts';
import { problemKeys, readProblem, requireDataset } from '../../problems/problems.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { pinRest, planRows } from '../pins.ts';
import { storeRow } from '../rows.ts';
import { EVALUATE_RUN } from './evaluate-run.ts';
import type { EvaluateConfig } from './plan.ts';
import { RESOLVED } from './plan.ts';

export const replyImportSchema = z.object({
  path: z.string(),
  dataset: z.string(),
  split: z.string().optional(),
  mode: z.enum(GRADING_MODES),
  rule: z.enum(GRADING_RULES).default('standard'),
});

const lineSchema = z.object({ id: requiredName, split: name, reply: text, finish_reason: name });

const LINES_AT_ONCE = 200;

interface ImportedReply {
  reply: string;
  truncated: boolean;
}

/** Several lines with one id are that problem's samples. A line that cannot be used is reported, and the rest go in. */
export async function importReplies(
  workspace: Workspace,
  jobs: JobRunner,
  request: z.infer<typeof replyImportSchema>,
): Promise<{ id: number; skipped: string[] }> {
  const { path, dataset, split, mode, rule } = request;
  problemKeys(workspace, requireDataset(workspace, dataset), split);
  const replies = new Map<number, ImportedReply[]>();
  const skipped: string[] = [];
  for (const { line, text: written } of jsonLines(await readWhole(path))) {
    if (line % LINES_AT_ONCE === 0) await setImmediate();
    try {
      const record = parseRecord(written);
      const fields = readFields(lineSchema, record);
      if (!('reply' in record)) throw new InputError('It has no "reply".');
      const key = requireProblemKey(workspace, dataset, fields.id, split ?? (fields.split || undefined));
      if (expectedAnswer(readProblem(workspace, key), mode) === null)
        throw new InputError(`Problem ${fields.id} has no key for ${mode}.`);
      replies.set(key, [
        ...(replies.get(key) ?? []),
        { reply: fields.reply, truncated: fields.finish_reason.toLowerCase() === 'length' },
      ]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(`${basename(path)}:${line}: ${error.message}`);
    }
  }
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
      async run(_config, { id: run, signal }) {
        await pinRest(workspace, run, SOURCE, signal);
        await inShortTransactions(
          workspace,
          replies,
          ([key, own]) => storeReplies(workspace, run, config, key, own),
          () => signal.throwIfAborted(),
        );
      },
    },
    config,
  );
  await finished;
  return { id, skipped };
}

function storeReplies(
  workspace: Workspace,
  run: number,
  { method }: EvaluateConfig,
  key: number,
  replies: ImportedReply[],
): void {
  const problem = readProblem(workspace, key);
  const samples = replies.map(({ reply, truncated }, index) => {
    const call = `imported ${key} ${index}`;
    const record = {
      ...splitThinking(reply),
      truncated,
      request: null,
      adjustments: [],
      cached: false,
      promptTokens: null,
      completionTokens: null,
      ms: 0,
    };
    storeCall(workspace, run, call, record);
    return gradeSample({ ...record, call }, method, problem);
  });
  const { outcome, answer, value } = majority(samples);
  storeRow(workspace, run, problem, {
    ...categoriesOf(problem, literalTexts(readPart(workspace, key, SOURCE))),
    ...{ outcome, answer, value, samples, expected: expectedAnswer(problem, method.mode) },
    options: method.mode === 'choice' ? problem.choices.length : undefined,
  });
}
