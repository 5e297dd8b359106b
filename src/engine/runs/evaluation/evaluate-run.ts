import { expectedAnswer } from '../../../core/grading/reply.ts';
import { attempt } from '../../../core/runs/evaluation/attempt.ts';
import type { JobKind } from '../../jobs/runner.ts';
import { Caller } from '../../models/caller.ts';
import { planRows } from '../pins.ts';
import { verdictFields, workRows } from '../rows.ts';
import type { EvaluateConfig } from './plan.ts';
import { answerersOf, pose } from './posing.ts';

export const EVALUATE_RUN: JobKind<EvaluateConfig, void> = {
  name: 'evaluate',

  prepare({ problems, forms }, workspace, run) {
    planRows(workspace, run, problems, forms);
    // The rows now say which they are, and the configuration is read with every list of runs.
    workspace.run("UPDATE jobs SET config = json_set(config, '$.problems', json('[]')) WHERE key = ?", run);
  },

  async run(config, context) {
    const { forms, method, annotate, reasoner, formalizer, cache } = config;
    const caller = new Caller(context, cache);
    const answerers = answerersOf(context, caller, config);
    await workRows(context, { forms, width: caller.width(reasoner, formalizer) }, async (problem, formalization) => {
      const { outcome, answer, value, verdict, generation, replies, samples } = await attempt(
        pose(problem, formalization, annotate),
        method,
        answerers,
      );
      const remarks = [
        generation?.truncated && 'The description was cut off.',
        ...[generation, ...replies].flatMap((reply) => reply?.adjustments ?? []),
      ];
      return {
        ...(verdict && verdictFields(verdict)),
        ...{
          outcome,
          answer,
          value,
          samples,
          generation: generation?.call,
          expected: expectedAnswer(problem, method.mode),
        },
        options: method.mode === 'choice' ? problem.choices.length : undefined,
        message: [...new Set([verdict?.status !== 'solved' && verdict?.message, ...remarks])].filter(Boolean).join(' '),
      };
    });
  },
};
