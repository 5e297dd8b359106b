import { z } from 'zod';
import { DEFAULT_SEED } from '../chat/profile.ts';
import { GRADING_MODES, GRADING_RULES } from '../grading/reply.ts';
import { WORKING } from '../problem/formalization.ts';
import { ABLATION_NAMES, ABLATIONS } from '../solver/ablations.ts';
import { DEFAULT_TIMEOUT_MS } from '../solver/verdict.ts';
import {
  ANSWERERS,
  MEASURE_NAMES,
  MEASURES,
  RULE_NAMES,
  UNSOLVED_NAMES,
  UNSOLVED_RULES,
} from './evaluation/scoring.ts';
import { INITIAL_POLICY, NOTHING, POLICY_PREFIX, PRESET_NAMES, PRESETS } from './evaluation/settings.ts';
import {
  DEFAULT_VALIDATION_SIZE,
  OBJECTIVE_NAMES,
  OBJECTIVES,
  PARENT_RULES,
  SEARCH_DEFAULTS,
} from './evolution/step.ts';
import { DEFAULT_ROUNDS, DIAGRAM_PARSER, STAGE_NAMES } from './formalizer/stages.ts';
import { PAPER_RESULT_NAMES } from './papers.ts';

// Each kind of run has one schema. Its flags, the keys of its configuration file and its form's fields follow from it.

interface OptionText {
  /** What holds without it, where that is no fixed value. */
  otherwise?: string;
  /** Its choices, as a form names them. */
  names?: Record<string, string>;
  /** It has no flag and no field. */
  isOnlyInFile?: true;
  /** A form that follows from the schema folds it away under More options. */
  isRare?: true;
}

function option<Schema extends z.ZodType>(schema: Schema, title: string, text: OptionText = {}): Schema {
  return schema.meta({ title, ...text });
}

/** A configuration file may give one value where a list is allowed. */
function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[], z.input<Item> | z.input<Item>[]> {
  return z.preprocess((value) => [...new Set([value].flat())], z.array(item).min(1)) as never;
}

const positive = z.int().positive();
const endpoint = (title: string): z.ZodOptional<z.ZodString> =>
  option(z.string().optional(), title, { otherwise: "The role's" });

const dataset = option(z.string(), 'Data set');
const split = option(z.string().optional(), 'Split', { otherwise: 'All' });
const seed = option(z.int().min(0).default(DEFAULT_SEED), 'Seed');
const cache = option(z.boolean().default(true), 'Reuse replies that the same server gave earlier');
const annotate = option(z.boolean().optional(), "Draw the keypoints' names on the diagram");
const selection = {
  dataset,
  split,
  sample: option(positive.optional(), 'Sample of problems', { otherwise: 'All' }),
  seed,
};

export const samplingFields = {
  temperature: option(z.number().min(0).max(2).optional(), 'Temperature', {
    otherwise: "The endpoint's",
  }),
  topP: option(z.number().gt(0).max(1).optional(), 'Top-p', { otherwise: "The endpoint's" }),
  maxTokens: option(positive.optional(), 'Tokens in a reply, at most', { otherwise: "The endpoint's" }),
};

const pinned = option(
  z
    .strictObject({
      texts: z.record(z.string(), z.string().min(1)).default({}),
      models: z
        .record(
          z.string(),
          z.strictObject({
            model: z.string(),
            images: z.boolean(),
            extraBody: z.record(z.string(), z.unknown()),
            ...samplingFields,
          }),
        )
        .default({}),
    })
    .optional(),
  'The prompts, policies and models of the run to repeat',
  { isOnlyInFile: true },
);

/** What belongs to an experiment, and to none of its runs. */
const experiment = {
  title: option(z.string().trim().max(200).optional(), 'Title', { otherwise: 'Its setting' }),
  notes: option(z.string().max(20_000).optional(), 'Notes'),
  pinned,
};
export const EXPERIMENT_OPTIONS = ['title', 'notes', 'pinned', 'repeats'] as const;
const repeats = option(z.int().min(1).max(20).default(1), 'Repeats, each with the next seed');
const solverAblations = option(z.array(z.enum(ABLATION_NAMES)).default([]), 'Parts of the solver to switch off', {
  names: Object.fromEntries(ABLATION_NAMES.map((name) => [name, `Without ${ABLATIONS[name].label}`])),
});

export const STATED_ORIGINS = ['annotated', 'predicted'] as const;
const importedOrigin = option(z.enum(STATED_ORIGINS).optional(), 'Imported diagram literals are', {
  otherwise: 'Of unknown origin',
  isRare: true,
});

export const solveSchema = z.strictObject({
  dataset,
  split,
  forms: option(z.string().default(WORKING), 'Formalizations'),
  timeout: option(z.number().positive().max(3600).optional(), 'Seconds for one problem, at most', {
    otherwise: String(DEFAULT_TIMEOUT_MS / 1000),
  }),
  without: solverAblations,
  diagramOrigin: importedOrigin,
});

/** What a proposal for one problem takes too. */
export const formalizerSchema = z.strictObject({
  formalizer: endpoint('Formalizer'),
  without: option(z.array(z.enum(STAGE_NAMES)).default([]), 'Stages to switch off'),
  rounds: option(z.int().min(0).max(20).default(DEFAULT_ROUNDS), 'Rounds of objections, at most'),
  ...samplingFields,
  cache,
});

export const formalizeSchema = formalizerSchema.extend({
  ...experiment,
  ...selection,
  unproved: option(z.boolean().optional(), 'Only problems whose labels are not known to prove the key'),
  as: option(z.string().trim().min(1), 'Store the result as'),
  diagram: option(z.string().optional(), 'Keypoints and diagram literals from', {
    otherwise: 'source; for bare images, diagram-parser',
  }),
  diagramOrigin: option(z.enum(STATED_ORIGINS).optional(), 'Those were', {
    otherwise: 'As their origin says',
  }),
});
export type FormalizeRequest = z.infer<typeof formalizeSchema>;

const scoringFields = (otherwise: string) => ({
  rule: option(z.enum(GRADING_RULES).optional(), 'A value is right', { otherwise, names: RULE_NAMES }),
  measure: option(z.enum(MEASURES).optional(), 'With several samples', { otherwise, names: MEASURE_NAMES }),
  unsolved: option(z.enum(UNSOLVED_RULES).optional(), 'For the solver in Choice', { otherwise, names: UNSOLVED_NAMES }),
});

/** What grading again may change. */
export const scoringSchema = z.strictObject(scoringFields('As it is'));

/** The lists make a grid: one run for each reasoner, given and mode. */
export const evaluationSchema = z.strictObject({
  ...experiment,
  ...selection,
  repeats,
  testOf: option(z.int().optional(), 'Only the problems that this run tests on'),
  withOriginals: option(
    z.boolean().optional(),
    'Compare these variants with their originals, as they are and only redrawn',
  ),
  reasoner: option(oneOrMore(z.string()).optional(), 'Reasoners', { otherwise: "The role's" }),
  given: option(
    oneOrMore(z.string()).default([NOTHING]),
    `Given: ${NOTHING}, a formalization, or ${POLICY_PREFIX}NAME`,
  ),
  mode: option(oneOrMore(z.enum(GRADING_MODES)).default(['choice']), 'Modes'),
  answerer: option(z.enum(ANSWERERS).default('model'), 'Who answers', {
    names: { model: 'A model', solver: 'The solver', hybrid: 'The solver, then a model' },
  }),
  formalizer: endpoint('Formalizer'),
  preset: option(z.enum(PRESET_NAMES).default('georeform'), 'Settings of', {
    names: { georeform: 'GeoReform', autogps: 'AutoGPS' },
  }),
  samples: option(z.int().min(1).max(256).optional(), 'Samples for each problem', { otherwise: "The preset's" }),
  ...samplingFields,
  ...scoringFields("The preset's"),
  diagramOrigin: importedOrigin,
  without: solverAblations,
  diagnose: option(z.boolean().default(true), 'Find out why each wrong answer is wrong, and which labels are proved'),
  annotate,
  cache,
});
export type EvaluationRequest = z.infer<typeof evaluationSchema>;

export const evolveSchema = z.strictObject({
  ...experiment,
  dataset,
  repeats,
  policy: option(z.string().default(INITIAL_POLICY), 'Start from'),
  objective: option(z.enum(OBJECTIVE_NAMES).default('choice'), 'Objective', { names: OBJECTIVES }),
  iterations: option(positive.default(SEARCH_DEFAULTS.iterations), 'Iterations'),
  formalizer: endpoint('Formalizer'),
  reasoner: endpoint('Reasoner'),
  reflector: endpoint('Reflector'),
  trainSplit: option(z.string().default('train'), 'Train on'),
  variants: option(z.string().optional(), 'Also train on the variants in', { otherwise: 'None' }),
  validationSplit: option(z.string().default('val'), 'Validate on'),
  testSplit: option(z.string().optional(), 'Test split', { otherwise: 'test, if there is one' }),
  holdOut: option(positive.optional(), 'Or hold out of training', { otherwise: 'None' }),
  budget: option(
    z
      .strictObject({
        calls: positive.optional(),
        tokens: positive.optional(),
        minutes: z.number().positive().optional(),
      })
      .default({}),
    'Budget, such as calls=3000,tokens=5000000,minutes=480',
  ),
  finalReport: option(z.boolean().default(false), 'End with a report on the test problems'),
  symbolicFeedback: option(
    z.boolean().default(false),
    "Give the reflector the solver's findings on each description, and the first false measure in the reasoning",
  ),
  cache,
  minibatch: option(positive.default(SEARCH_DEFAULTS.minibatch), 'Minibatch'),
  failures: option(positive.default(SEARCH_DEFAULTS.failures), 'Failures in a reflection, at most'),
  validationSize: option(positive.default(DEFAULT_VALIDATION_SIZE), 'Validation problems'),
  parents: option(z.enum(PARENT_RULES).default(SEARCH_DEFAULTS.parents), 'Parents', {
    names: { best: 'The best, with chance τ (GeoReform)', pareto: 'The Pareto front (GEPA)' },
  }),
  tau: option(z.number().min(0).max(1).default(SEARCH_DEFAULTS.tau), 'Chance τ of the best as parent'),
  seed,
  maxTokens: option(positive.default(PRESETS.georeform.maxTokens), "The reasoner's tokens, at most"),
  annotate,
});
export type EvolveRequest = z.infer<typeof evolveSchema>;

const evolving = evolveSchema.shape;

/** One of the papers' tables or figures. `PAPER_RESULTS` says which of these options each takes. */
export const paperSchema = z.strictObject({
  ...experiment,
  result: option(z.enum(PAPER_RESULT_NAMES), 'Table or figure'),
  ...selection,
  dataset: option(oneOrMore(z.string()), 'Data sets'),
  split: option(z.string().optional(), 'Split', { otherwise: 'test, if there is one' }),
  repeats,
  reasoner: evaluationSchema.shape.reasoner,
  formalizer: option(oneOrMore(z.string()).optional(), 'Formalizers', { otherwise: "The role's" }),
  reflector: evolving.reflector,
  given: option(z.preprocess((value) => [value].flat(), z.array(z.string())).optional(), 'Formalizations to compare', {
    otherwise: "The paper's: source for AutoGPS, and the parsers' output for GeoReform",
  }),
  diagram: option(z.string().default(DIAGRAM_PARSER), 'Keypoints and diagram literals from'),
  diagramOrigin: importedOrigin,
  iterations: evolving.iterations,
  minibatch: evolving.minibatch,
  validationSize: evolving.validationSize,
  trainSplit: option(z.string().optional(), 'Train on', {
    otherwise: 'train, or another split that is not for testing',
  }),
  validationSplit: option(z.string().optional(), 'Validate on', { otherwise: 'val, or else the training split' }),
  holdOut: option(positive.optional(), 'Test problems to hold out of training', {
    otherwise: 'Without a test split, 200 or a fifth',
  }),
  maxTokens: option(positive.optional(), 'Tokens in a reply, at most', { otherwise: "The paper's" }),
  ...scoringFields("The paper's"),
  cache,
});
export type PaperRequest = z.infer<typeof paperSchema>;

interface RunCommandText {
  schema: z.ZodObject;
  /** On its button in the window. */
  label: string;
  /** In the window's list of commands. */
  title: string;
  /** In the command line's help. */
  help: string;
  keys?: string[];
}

const COMMANDS = {
  solve: {
    schema: solveSchema,
    label: 'Solve',
    title: 'Solve a split',
    help: 'solve a file in the exchange format, or a data set as a stored run',
    keys: ['Shift+N'],
  },
  formalize: {
    schema: formalizeSchema,
    label: 'Formalize',
    title: 'Formalize a split',
    help: "AutoGPS's formalizer, as a stored run",
  },
  evaluate: {
    schema: evaluationSchema,
    label: 'Evaluate',
    title: 'Evaluate models',
    help: 'score models or the solver; lists make a grid of runs',
    keys: ['Shift+E'],
  },
  evolve: {
    schema: evolveSchema,
    label: 'Evolve',
    title: 'Evolve a policy',
    help: 'evolve a formalization policy, as GeoReform does',
  },
  paper: {
    schema: paperSchema,
    label: "A paper's table or figure",
    title: "Make a paper's table or figure",
    help: "make one of GeoReform's or AutoGPS's tables or figures, with your models and data",
  },
};

export type CommandName = keyof typeof COMMANDS;
/** The commands that start an experiment. Each has its kind of run, but for `paper`, which plans runs of several. */
export const RUN_COMMANDS: Record<CommandName, RunCommandText> = COMMANDS;
export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];

export type RunKindName = Exclude<CommandName, 'paper'>;
export const RUN_KIND_NAMES = COMMAND_NAMES.filter((name) => name !== 'paper');

/** Whatever calls a model has the option `cache`. */
export function callsModels(command: CommandName): boolean {
  return 'cache' in RUN_COMMANDS[command].schema.shape;
}

/** An option as JSON Schema has it, which is all that a flag or a field needs. */
export interface RunOption extends OptionText {
  name: string;
  title: string;
  type: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object';
  default?: unknown;
  choices?: string[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
}

export function optionsOf(schema: z.ZodObject): RunOption[] {
  type Property = Omit<RunOption, 'name'> & { enum?: string[]; items?: { enum?: string[] } };
  const properties = z.toJSONSchema(schema).properties as Record<string, Property>;
  return Object.entries(properties)
    .filter(([, { isOnlyInFile }]) => !isOnlyInFile)
    .map(([name, property]) => ({
      ...property,
      name,
      choices: property.enum ?? property.items?.enum,
    }));
}

/** Names the option at fault in a message as its field does. */
export function optionTitle(schema: z.ZodObject): (path: PropertyKey[]) => string {
  return ([name, ...within]) => {
    const title = optionsOf(schema).find((each) => each.name === name)?.title ?? String(name);
    // What follows a colon or "such as" explains the field, and is no part of its name.
    return [title.split(/:|, such as/)[0], ...within.filter((part) => typeof part === 'string')].join(' in ');
  };
}

/** Why a number will not do, if it will not. */
export function faultOfNumber(
  {
    type,
    minimum,
    exclusiveMinimum,
    maximum = Infinity,
  }: Pick<RunOption, 'type' | 'minimum' | 'exclusiveMinimum' | 'maximum'>,
  value: number,
): string | undefined {
  const isWhole = type === 'integer';
  const fits = value >= (minimum ?? -Infinity) && value > (exclusiveMinimum ?? -Infinity) && value <= maximum;
  if (fits && (!isWhole || Number.isInteger(value))) return undefined;
  const from = exclusiveMinimum === undefined ? ` from ${Math.max(0, minimum ?? 0)}` : ` above ${exclusiveMinimum}`;
  return `Give a ${isWhole ? 'whole ' : ''}number${from}${maximum < Number.MAX_SAFE_INTEGER ? `, up to ${maximum}` : ''}.`;
}

/** A profile's numbers. */
export const profileNumbers = {
  ...samplingFields,
  concurrency: z.int().min(1).max(4096),
  idleSeconds: z.number().positive().max(86_400),
  retries: z.int().min(0).max(100),
};

export const PROFILE_RANGES = Object.fromEntries(
  optionsOf(z.object(profileNumbers)).map((each) => [each.name, each]),
) as Record<keyof typeof profileNumbers, RunOption>;
