import { categoriesOf } from '../../../core/grading/categories.ts';
import { outcomeOf } from '../../../core/grading/outcome.ts';
import type { Formalization } from '../../../core/problem/formalization.ts';
import { hasDiagram, literalTexts } from '../../../core/problem/formalization.ts';
import type { TintedDiagram } from '../../../core/regions/shapes.ts';
import {
  type Formalized,
  type FormalizerInput,
  type FormalizerTools,
  formalize,
} from '../../../core/runs/formalizer/formalize.ts';
import { DIAGRAM_ORIGINS } from '../../../core/runs/given.ts';
import { type FormalizeRequest, STATED_ORIGINS } from '../../../core/runs/options.ts';
import { similarity } from '../../../core/similarity/similarity.ts';
import { NOTHING_READ } from '../../../core/vision/reading.ts';
import { textsOf } from '../../datasets/formats/figure-fields.ts';
import type { RunContext } from '../../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../../jobs/pool.ts';
import { readJob } from '../../jobs/records.ts';
import type { JobKind } from '../../jobs/runner.ts';
import { Caller } from '../../models/caller.ts';
import { groundTruth } from '../../problems/as-of.ts';
import { storeRunOutput } from '../../problems/formalizations.ts';
import { readProblem, type StoredProblem } from '../../problems/problems.ts';
import { withDoubtsOfDraft } from '../../vision/doubts.ts';
import { readingOf } from '../../vision/readings.ts';
import { originOfOutput } from '../diagram-origin.ts';
import { answerersOf } from '../evaluation/posing.ts';
import { describeProblems, type RunKind } from '../kind.ts';
import { verdictFields, workRows } from '../rows.ts';
import { planRows } from '../run-rows.ts';
import { type FormalizeConfig, formalizeKeys, freeFormsName, type PinnedFormalizer, planFormalize } from './plan.ts';

function formalizerFor(
  settings: PinnedFormalizer,
  context: RunContext,
  caller: Caller,
): (problem: StoredProblem, diagram: Formalization) => Promise<Formalized> {
  const { formalizer, solve } = answerersOf(context, caller, settings);
  const tools: FormalizerTools = {
    ask: formalizer,
    solve,
    account: (input) => context.pool.run('account', input, { signal: context.signal, timeoutMs: TASK_TIMEOUT_MS }),
  };
  return async ({ text, image }, diagram) => {
    const picture = image && settings.formalizer ? await pictureFor(context, image.hash) : undefined;
    return formalize({ text, picture, diagram }, settings, tools);
  };
}

async function pictureFor(context: RunContext, image: string): Promise<FormalizerInput['picture']> {
  const bytes = await context.workspace.blobs.read(image);
  const content = await context.pool.run('contentOf', { bytes }, { signal: context.signal });
  return { image, content, reading: await readingOf(context, image) };
}

/** An image without a diagram leaves the question to stand alone. */
async function parsedDiagram(context: RunContext, { image, text }: StoredProblem): Promise<TintedDiagram> {
  const reading = image ? await readingOf(context, image.hash) : NOTHING_READ;
  return context.pool.run('diagramFor', { reading, question: text }, { signal: context.signal });
}

/** A row's outcome is the solver's on the new formalization. */
export const FORMALIZE_RUN: RunKind<FormalizeRequest, FormalizeConfig> = {
  name: 'formalize',

  plan(workspace, options) {
    const { config, ...estimate } = planFormalize(workspace, options);
    return { ...estimate, runs: [config] };
  },

  describe(config) {
    const { as: forms, formalizer, diagramOrigin, without, prompts } = config;
    const how = [
      formalizer?.profile ?? 'the text parser',
      `on ${DIAGRAM_ORIGINS[diagramOrigin]}`,
      ...without.map((stage) => `without ${stage}`),
    ];
    return {
      setting: `${describeProblems(config)} as ${forms}: ${how.join(', ')}`,
      label: `formalize as ${forms}`,
      forms,
      writesForms: true,
      given: { name: forms, diagramOrigin: originOfOutput(config) },
      texts: formalizer && prompts,
    };
  },

  repeat: ([{ config }], workspace) => ({
    as: freeFormsName(workspace, config.dataset, config.as),
    diagramOrigin: STATED_ORIGINS.find((origin) => origin === config.diagramOrigin),
  }),

  remains: ({ forms }) =>
    `The formalizations "${forms}", without the record of whether their diagram literals are annotated or predicted`,

  prepare: (config, workspace, run) => planRows(workspace, run, formalizeKeys(workspace, config), config.diagram),

  async run(config, context) {
    const { workspace, id } = context;
    const { asOf } = readJob(workspace, id);
    const caller = new Caller(context, config.cache);
    const formalizeOne = formalizerFor(config, context, caller);
    await workRows(
      context,
      { forms: config.diagram, width: caller.width(config.formalizer) },
      async (problem, given) => {
        const isParsed = config.parsesDiagrams;
        const diagram = isParsed ? await parsedDiagram(context, problem) : given;
        const { formalization, verdict, rounds } = await formalizeOne(problem, diagram);
        const truth = groundTruth(workspace, problem.key, asOf);
        const isCutOff = rounds.at(-1)?.truncated && verdict.status !== 'solved';
        const isUnaligned = config.formalizer && rounds.every(({ call, literals }) => !call || literals.length === 0);
        const kept = isParsed ? [] : textsOf('diagram', given.literals);
        const drafted = literalTexts(formalization).filter((text) => !kept.includes(text));
        return {
          ...verdictFields(await withDoubtsOfDraft(context, problem, { formalization, drafted, verdict })),
          // Bare images have no literals of their own to tell their shapes and goals by.
          ...(given.literals.length === 0 && categoriesOf(problem, literalTexts(formalization))),
          ...(isUnaligned && {
            unaligned: true,
            message: `No reply held literals, so the draft stands. ${verdict.message}`,
          }),
          outcome: isCutOff ? 'truncated' : outcomeOf(verdict, problem),
          rounds,
          // The parser makes up its own names for unlabelled points.
          jaccard:
            truth.literals.length > 0
              ? similarity(formalization, truth, isParsed ? 'aligned' : 'canonical').jaccard
              : undefined,
          store: () => storeRunOutput(workspace, problem.key, config.as, formalization, id),
        };
      },
    );
  },
};

/** Formalizes the problem on screen. The result is only offered; nothing is stored but the calls. */
export const PROPOSE_JOB: JobKind<PinnedFormalizer & { problem: number; diagram: Formalization }, Formalized> = {
  name: 'propose',
  async run(config, context) {
    const problem = readProblem(context.workspace, config.problem);
    const diagram = hasDiagram(config.diagram) ? config.diagram : await parsedDiagram(context, problem);
    return formalizerFor(config, context, new Caller(context, config.cache))(problem, diagram);
  },
};
