import { setTimeout as sleep } from 'node:timers/promises';
import { isBlankReply } from '../../../core/chat/chat.ts';
import type { Formalization } from '../../../core/problem/formalization.ts';
import { asFormalization, attempt } from '../../../core/runs/evaluation/attempt.ts';
import { POLICY_PREFIX } from '../../../core/runs/evaluation/settings.ts';
import { bestOf } from '../../../core/runs/evolution/step.ts';
import type { EvaluationRequest } from '../../../core/runs/options.ts';
import { similarity } from '../../../core/similarity/similarity.ts';
import type { RunContext } from '../../jobs/context.ts';
import { readJob, updateJob } from '../../jobs/records.ts';
import { Caller } from '../../models/caller.ts';
import { groundTruth } from '../../problems/as-of.ts';
import type { EvolutionResult } from '../evolution/report.ts';
import { readSteps } from '../evolution/steps.ts';
import { isRun, type RunKind } from '../kind.ts';
import { verdictFields, workRows } from '../rows.ts';
import { areRowsComplete, outcomeCounts, planRows } from '../run-rows.ts';
import { describeEvaluation, repeatGrid } from './describe.ts';
import { diagnoseRows } from './diagnose-rows.ts';
import { describeGrid } from './grid.ts';
import { type EvaluateConfig, planEvaluation } from './plan.ts';
import { planWithOriginals } from './plan-variants.ts';
import { answerersOf, pose } from './posing.ts';
import { redrawProblems } from './redrawn.ts';

const POLL_MS = 200;

export const EVALUATE_RUN: RunKind<EvaluationRequest, EvaluateConfig> = {
  name: 'evaluate',
  plan: (workspace, request) => (request.withOriginals ? planWithOriginals : planEvaluation)(workspace, request),
  describe: describeEvaluation,
  describeAll: (configs) => (configs.length > 1 ? describeGrid(configs) : undefined),
  repeat: repeatGrid,
  hasWorkAfterRows: true,

  prepare(config, workspace, run) {
    planRows(workspace, run, config.problems, config.forms);
    // The rows now say which they are, and the configuration is read with every list of runs.
    updateJob(workspace, run, { config: { ...config, problems: [] } });
  },

  async run(planned, context) {
    const config = await afterEarlierRun(planned, context);
    const { forms, method, annotate, reasoner, formalizer, cache } = config;
    const { asOf } = readJob(context.workspace, context.id);
    const caller = new Caller(context, cache);
    const answerers = answerersOf(context, caller, config, config.without);
    const redrawnOf = config.side === 'redrawn' ? await redrawProblems(context, config) : undefined;
    await workRows(
      context,
      { forms, mode: method.mode, width: caller.width(reasoner, formalizer) },
      async (problem, formalization) => {
        const redrawn = redrawnOf?.(problem.key);
        const posed = pose(problem, formalization, annotate);
        const picture = redrawn && {
          image: redrawn.image.hash,
          points: annotate ? redrawn.formalization.points : undefined,
        };
        const { outcome, answer, value, verdict, description, generation, replies, samples } = await attempt(
          { ...posed, picture: picture ?? posed.picture },
          method,
          answerers,
        );
        const remarks = [
          generation?.truncated && 'The description was cut off.',
          generation && isBlankReply(generation) && 'The description was empty.',
          ...[generation, ...replies].flatMap((reply) => reply?.adjustments ?? []),
        ];
        return {
          ...(verdict && verdictFields(verdict)),
          ...{ outcome, answer, value, samples },
          generation: generation?.call,
          image: picture?.image,
          jaccard:
            generation && verdict && similarityToTruth(description, groundTruth(context.workspace, problem.key, asOf)),
          message: [...new Set([verdict?.status !== 'solved' && verdict?.message, ...remarks])]
            .filter(Boolean)
            .join(' '),
        };
      },
    );
    await diagnoseRows(context, context.id);
  },
};

function similarityToTruth(description: string, truth: Formalization): number | undefined {
  return truth.literals.length > 0
    ? similarity(asFormalization(description, truth), truth, 'canonical').jaccard
    : undefined;
}

/** Waits for the run that makes what this one is given, and takes an evolution's winner from it. */
async function afterEarlierRun(
  config: EvaluateConfig,
  { workspace, id, signal, pause, progress }: RunContext,
): Promise<EvaluateConfig> {
  const { after, ...rest } = config;
  if (after === undefined) return config;
  const { done, total } = readJob(workspace, id);
  if (!isRun(workspace, after))
    throw pause(`It follows run ${after}, which was removed. Repeat the experiment to get its result.`);
  progress(done, total, `It follows run ${after}`);
  while (readJob(workspace, after).status === 'running') await sleep(POLL_MS, undefined, { signal });
  const earlier = readJob(workspace, after);
  const rows = outcomeCounts(workspace, after);
  const isComplete = rows.length > 0 ? areRowsComplete(rows, earlier.total) : earlier.status === 'done';
  if (!isComplete) throw pause(`It follows run ${after}, which is not complete.`);
  const policy = bestOf(readSteps(workspace, after))?.policy;
  const winner = (earlier.result as EvolutionResult | null)?.winner;
  const ready = policy
    ? { ...rest, given: POLICY_PREFIX + winner, method: { ...rest.method, given: { policy } } }
    : rest;
  updateJob(workspace, id, { config: { ...ready, problems: [] } });
  return ready;
}
