import type { GradingMode } from '../grading/reply.ts';
import { SOURCE } from '../problem/formalization.ts';
import type { Ablation } from '../solver/ablations.ts';
import { INITIAL_POLICY, NOTHING, POLICY_PREFIX, type PresetName } from './evaluation/settings.ts';
import type { Stage } from './formalizer/stages.ts';
// The papers' tables and figures, as the runs that each needs. What the user has stands in for the papers' models and data.

/** A part of an experiment's report: a table, and mostly a chart. */
export type SectionName =
  | 'accuracy'
  | 'goals'
  | 'shapes'
  | 'levels'
  | 'labels'
  | 'causes'
  | 'similarity'
  | 'steps'
  | 'evolutions'
  | 'path'
  | 'variants'
  | 'changes';

/** Where a run's result stands in its experiment's table. Repeats share a cell. */
export interface TableCell {
  panel: string;
  row: string;
  column: string;
}

/** Gives another name to the formalization that a cell is labelled by. A reasoner's row has the reasoner's name. */
export function relabelled(cell: TableCell, hasReasoner: boolean, from: string, to: string): TableCell {
  const renamed = (label: string): string =>
    label === from || label.startsWith(`${from}, with`) ? to + label.slice(from.length) : label;
  return { ...cell, row: hasReasoner ? cell.row : renamed(cell.row), column: renamed(cell.column) };
}

/** What each cell's gain is measured against: the first column, the one to its left or, for the last, the best other. */
export type Baseline = 'first' | 'left' | 'best' | 'none';

/** What an evaluation is given: a name as in `--given`, or what an earlier run of the experiment makes. */
export type PaperGiven = string | { evolvedFor: string } | { formalizer: string | undefined; without: Stage[] };

export interface PaperCell extends TableCell {
  mode: GradingMode;
  given: PaperGiven;
  /** Without one, the solver answers. */
  reasoner?: string;
  without?: Ablation[];
}

/** The user's endpoints and formalizations, for one data set. */
export interface Materials {
  reasoners: string[];
  formalizers: string[];
  given: string[];
  /** The data set's own literals, or else the initial policy. */
  structure: string;
}

export interface PaperResult {
  paper: PresetName;
  label: string;
  about: string;
  /** Which of the user's materials it takes. */
  takes: ('datasets' | 'reasoner' | 'formalizer' | 'formalizers' | 'given' | 'diagram' | 'evolution')[];
  baseline: Baseline;
  /** These come first in its report. */
  shows: SectionName[];
  cells(materials: Materials): PaperCell[];
}

const MODES = ['choice', 'completion'] as const;
const INITIAL = POLICY_PREFIX + INITIAL_POLICY;
const DRAFT: PaperGiven = { formalizer: undefined, without: ['alignment'] };
const formalizedBy = (formalizer: string, ...without: Stage[]): PaperGiven => ({ formalizer, without });

/** Each reasoner alone, with each of `columns`, and with the policy that was evolved for it. */
function againstEvolved(
  reasoners: string[],
  columns: Record<string, PaperGiven>,
  modes: readonly GradingMode[] = MODES,
): PaperCell[] {
  return reasoners.flatMap((reasoner) =>
    byReasoner([reasoner], { 'Model alone': NOTHING, ...columns, 'Evolved policy': { evolvedFor: reasoner } }, modes),
  );
}

function byReasoner(
  reasoners: string[],
  columns: Record<string, PaperGiven>,
  modes: readonly GradingMode[] = MODES,
): PaperCell[] {
  return modes.flatMap((mode) =>
    reasoners.flatMap((reasoner) =>
      Object.entries(columns).map(([column, given]) => ({ panel: mode, row: reasoner, column, mode, given, reasoner })),
    ),
  );
}

function bySolver(
  row: string,
  column: string,
  given: PaperGiven,
  without: Ablation[] = [],
  mode: GradingMode = 'completion',
): PaperCell {
  return { panel: mode, row, column, mode, given, without };
}

const named = (given: string[]): Record<string, PaperGiven> => Object.fromEntries(given.map((name) => [name, name]));
const EVOLVES: PaperResult['takes'] = ['reasoner', 'formalizer', 'evolution'];
/** GeoReform's rivals are what parsers and AutoGPS's formalizer read from the page, and never the ground truth. */
function rivals(given: string[], formalizers: string[]): Record<string, PaperGiven> {
  if (given.length > 0) return named(given);
  const aligned = formalizers.map((name) => [`Parsers, aligned by ${name}`, formalizedBy(name)]);
  return { Parsers: DRAFT, ...Object.fromEntries(aligned) };
}

const AGAINST_OTHERS = {
  paper: 'georeform',
  takes: [...EVOLVES, 'given', 'diagram'],
  baseline: 'best',
  shows: ['accuracy'],
  cells: ({ reasoners, formalizers, given }) => againstEvolved(reasoners, rivals(given, formalizers)),
} satisfies Partial<PaperResult>;

const TABLES = {
  'georeform-table-1': {
    paper: 'georeform',
    label: 'GeoReform, Table 1',
    about: 'Each reasoner alone, with the initial policy, and with a policy evolved for it',
    takes: EVOLVES,
    baseline: 'left',
    shows: ['accuracy'],
    cells: ({ reasoners }) => againstEvolved(reasoners, { 'Initial policy': INITIAL }),
  },
  'georeform-table-2': {
    ...AGAINST_OTHERS,
    label: 'GeoReform, Table 2',
    about: "An evolved policy against the parsers' output, as it is and as a model aligns it",
  },
  'georeform-table-3': {
    paper: 'georeform',
    label: 'GeoReform, Table 3',
    about: "Reasoners with and without structure: the data set's literals, or else the initial policy's",
    takes: ['datasets', 'reasoner', 'formalizer'],
    baseline: 'first',
    shows: ['accuracy'],
    cells: ({ reasoners, structure }) => byReasoner(reasoners, { 'Model alone': NOTHING, 'With structure': structure }),
  },
  'georeform-table-4': {
    paper: 'georeform',
    label: 'GeoReform, Table 4',
    about: "The best policy's line of descent, with training and validation scores",
    takes: EVOLVES,
    baseline: 'none',
    shows: ['path', 'evolutions'],
    cells: () => [],
  },
  'georeform-figure-3': {
    ...AGAINST_OTHERS,
    label: 'GeoReform, Figure 3',
    about: "An evolved policy against the parsers' output, as a chart",
  },
  'georeform-figure-4': {
    ...AGAINST_OTHERS,
    label: 'GeoReform, Figure 4',
    about: "Choice accuracy by shape: alone, with the parsers' output, and with an evolved policy",
    shows: ['shapes'],
    cells: ({ reasoners, given }) => againstEvolved(reasoners, rivals(given, []), ['choice']),
  },
  'autogps-table-1': {
    paper: 'autogps',
    label: 'AutoGPS, Table 1',
    about: "Models alone against the solver on each formalizer's literals",
    takes: ['datasets', 'reasoner', 'formalizers', 'diagram'],
    baseline: 'none',
    shows: ['accuracy'],
    cells: ({ reasoners, formalizers }) =>
      MODES.flatMap((mode) =>
        [
          ...reasoners.map((reasoner) => ({ row: `${reasoner} alone`, given: NOTHING, reasoner })),
          { row: 'Solver, on the parsers', given: DRAFT },
          ...formalizers.map((name) => ({ row: `Solver, on ${name}`, given: formalizedBy(name) })),
        ].map((cell) => ({ ...cell, panel: '', column: mode, mode })),
      ),
  },
  'autogps-table-2': {
    paper: 'autogps',
    label: 'AutoGPS, Table 2',
    about: 'The solver on the ground truth, by goal and shape',
    takes: ['given'],
    baseline: 'first',
    shows: ['goals', 'shapes'],
    cells: ({ given }) => given.map((name) => bySolver('The solver', name, name, [], 'choice')),
  },
  'autogps-table-3': {
    paper: 'autogps',
    label: 'AutoGPS, Table 3',
    about: 'The solver with and without its completion of relations',
    takes: ['formalizers', 'given', 'diagram'],
    baseline: 'first',
    shows: ['accuracy'],
    cells: ({ formalizers, given }) =>
      [...formalizers.map((name) => [name, formalizedBy(name)] as const), ...Object.entries(named(given))].flatMap(
        ([row, forms]) => [
          bySolver(row, 'Without completion', forms, ['completion']),
          bySolver(row, 'With completion', forms),
        ],
      ),
  },
  'autogps-table-4': {
    paper: 'autogps',
    label: 'AutoGPS, Table 4',
    about: 'The solver with and without deduction and algebra',
    takes: ['given'],
    baseline: 'first',
    shows: ['accuracy'],
    cells: ({ given }) =>
      given.flatMap((name) =>
        [['algebra'] as const, []].flatMap((without) => {
          const row = `${name}, ${without.length > 0 ? 'without' : 'with'} algebra`;
          return [
            bySolver(row, 'Without deduction', name, [...without, 'deduction']),
            bySolver(row, 'With deduction', name, [...without]),
          ];
        }),
      ),
  },
  'autogps-figure-5': {
    paper: 'autogps',
    label: 'AutoGPS, Figure 5',
    about: "Similarity to the ground truth, and the solver's accuracy: the parsers against each formalizer",
    takes: ['formalizers', 'diagram'],
    baseline: 'first',
    shows: ['similarity', 'accuracy'],
    cells: ({ formalizers }) => [
      bySolver('The solver', 'Parsers alone', DRAFT),
      ...formalizers.map((name) => bySolver('The solver', name, formalizedBy(name))),
    ],
  },
  'autogps-figure-8': {
    paper: 'autogps',
    label: 'AutoGPS, Figure 8',
    about: "Each formalizer with and without the parsers' draft",
    takes: ['formalizers', 'diagram'],
    baseline: 'first',
    shows: ['accuracy'],
    cells: ({ formalizers }) =>
      formalizers.flatMap((name) => [
        bySolver(name, 'Without the draft', formalizedBy(name, 'preformalization')),
        bySolver(name, 'With the draft', formalizedBy(name)),
      ]),
  },
  'autogps-figure-9': {
    paper: 'autogps',
    label: 'AutoGPS, Figure 9',
    about: 'The draft as it is, and as each model aligns it',
    takes: ['formalizers', 'diagram'],
    baseline: 'first',
    shows: ['accuracy'],
    cells: ({ formalizers }) => [
      bySolver('The solver', 'No alignment', DRAFT),
      ...formalizers.map((name) => bySolver('The solver', name, formalizedBy(name))),
    ],
  },
  'autogps-figure-10': {
    paper: 'autogps',
    label: 'AutoGPS, Figure 10',
    about: 'The lengths of proofs, with and without minimizing them',
    takes: ['given'],
    baseline: 'first',
    shows: ['steps'],
    cells: ({ given }) =>
      given.flatMap((name) => [bySolver(name, 'Not minimized', name, ['minimize']), bySolver(name, 'Minimized', name)]),
  },
} satisfies Record<string, PaperResult>;

export type PaperResultName = keyof typeof TABLES;
export const PAPER_RESULTS: Record<PaperResultName, PaperResult> = TABLES;
export const PAPER_RESULT_NAMES = Object.keys(TABLES) as PaperResultName[];

/** The stored formalizations that a result compares unless others are chosen. */
export function usualGiven({ paper, takes }: PaperResult): string[] {
  return paper === 'autogps' && takes.includes('given') ? [SOURCE] : [];
}

/** The splits that an evolution trains and validates on unless others are chosen. Neither is one for testing. */
export function usualSplits(
  splits: string[],
  { split, trainSplit }: { split?: string; trainSplit?: string },
): { trainSplit?: string; validationSplit?: string } {
  const free = splits.filter((name) => name !== split && name.toLowerCase() !== 'test');
  const validation = free.find((name) => /^(?:val|valid|validation|dev)$/i.test(name));
  const training =
    trainSplit ?? free.find((name) => /^train/i.test(name)) ?? free.find((name) => name !== validation) ?? validation;
  return { trainSplit: training, validationSplit: validation ?? training };
}
