import type { Chart, ChartPoint } from '../../../core/common/chart.ts';
import { uniqueBy } from '../../../core/common/lists.ts';
import { count, describeGain, inPoints, median } from '../../../core/common/numbers.ts';
import type { Table } from '../../../core/common/table.ts';
import type { GradingRule } from '../../../core/grading/reply.ts';
import { mean, meanInterval95 } from '../../../core/grading/statistics.ts';
import { CAUSE_HEADS, CAUSE_NAMES } from '../../../core/runs/diagnosis/causes.ts';
import { RULE_NAMES } from '../../../core/runs/options.ts';
import type { Baseline, SectionName, TableCell } from '../../../core/runs/papers.ts';
import { naturalOrder } from '../../datasets/source/source.ts';
import { unlikeSampling } from '../evaluation/plan.ts';
import type { Run } from '../results.ts';
import { baselineOf, type CellScore, type Gain, gainOver, type Scored, type ScoredCell, scoreOfCell } from './cells.ts';

// The tables and charts that set an experiment's cells side by side.

/** A chart of more bars in a group cannot be read. */
const MOST_SERIES = 10;
const STEP_BOUNDS = [5, 10, 20, 50, 100, 200];

export interface Section {
  name: SectionName;
  table: Table;
  chart?: Chart;
}

export interface Matrix {
  columns: string[];
  rows: { label: string; cells: (MatrixCell | null)[] }[];
  /** How to read it. */
  note: string;
}

export interface MatrixCell extends CellScore {
  runs: number[];
  gain: Gain | null;
  /** What sets it apart from the other cells. */
  marks: string[];
}

const BASELINES = {
  first: 'the first column',
  left: 'the column to the left',
  best: 'the best other column',
  none: '',
};

const distinctOf = (cells: ScoredCell[], field: keyof TableCell): string[] => [
  ...new Set(cells.map((cell) => cell[field])),
];

/** Only by what tells it from the others. */
function labelOf(
  cell: ScoredCell,
  cells: ScoredCell[],
  fields: (keyof TableCell)[] = ['row', 'panel', 'column'],
): string {
  return fields
    .filter((field) => distinctOf(cells, field).length > 1)
    .map((field) => cell[field])
    .filter(Boolean)
    .join(', ');
}

export function matrixOf(cells: ScoredCell[], baseline: Baseline): Matrix {
  const columns = distinctOf(cells, 'column');
  const ruleOf = (run: Run): GradingRule => (run.kind === 'evaluate' ? run.config.method.rule : 'standard');
  const isMixed = new Set(cells.flatMap(({ runs }) => runs.map(ruleOf))).size > 1;
  const figures = (cell: ScoredCell): MatrixCell => {
    const base = baselineOf(cell, cells, baseline);
    const rules = new Set([cell, base ?? cell].flatMap(({ runs }) => runs.map(ruleOf)));
    const marks = [
      cell.runs.some(({ complete }) => !complete) && 'incomplete',
      ...(isMixed ? cell.runs.map((run) => RULE_NAMES[ruleOf(run)].toLowerCase().replace('autogps', 'AutoGPS')) : []),
      cell.runs.some(({ served }) => Object.values(served).some(({ weights }) => weights.length > 1)) &&
        'several weights',
    ];
    return {
      ...scoreOfCell(cell),
      runs: cell.runs.map(({ id }) => id),
      gain: base && rules.size === 1 ? gainOver(base, cell) : null,
      marks: [...new Set(marks.filter((mark) => mark !== false))],
    };
  };
  const lines = Map.groupBy(cells, ({ row, panel }) => [row, panel].filter(Boolean).join(', '));
  const rows = [...lines].map(([label, own]) => ({
    label,
    cells: columns.map((name) => own.filter(({ column }) => column === name).map(figures)[0] ?? null),
  }));
  const all = rows.flatMap((row) => row.cells).filter((cell) => cell !== null);
  const sizes = [...new Set(all.map(({ problems }) => problems))].sort((a, b) => a - b);
  const note = [
    `Accuracy in % on ${sizes.length > 1 ? `${sizes[0]} to ` : ''}${count(sizes.at(-1) ?? 0, 'problem')}, with its 95% interval.`,
    all.some(({ spread }) => spread !== null) && '± is the standard deviation over the seeds.',
    all.some(({ gain }) => gain) && `Gains are over ${BASELINES[baseline]}, with paired 95% intervals.`,
    ...unlikeSampling(cells.flatMap(({ runs }) => runs.flatMap((run) => (run.kind === 'evaluate' ? run.config : [])))),
  ];
  return { columns, rows, note: note.filter(Boolean).join(' ') };
}

export function accuracySection(cells: ScoredCell[], { columns, rows, note }: Matrix): Section {
  const written = (cell: MatrixCell | null): string => {
    if (!cell) return '';
    const figure = cell.accuracy === null ? '–' : `${withSpread(cell)} [${cell.interval.map(inPoints).join(', ')}]`;
    return [figure, ...(cell.gain ? [describeGain(cell.gain)] : []), ...cell.marks].join('; ');
  };
  const plotted = cells.flatMap((cell): ChartPoint[] => {
    const { accuracy, interval } = scoreOfCell(cell);
    return accuracy === null
      ? []
      : [{ panel: cell.panel, at: cell.row, series: cell.column, value: accuracy, interval }];
  });
  return {
    name: 'accuracy',
    table: {
      caption: 'Accuracy',
      note,
      heads: ['', ...columns],
      rows: rows.map(({ label, cells: own }) => [label, ...own.map(written)]),
    },
    chart: {
      kind: 'bars',
      title: 'Accuracy, with 95% intervals',
      measure: 'Accuracy',
      isPercent: true,
      points: plotted,
    },
  };
}

function withSpread({ accuracy, spread }: CellScore): string {
  return accuracy === null ? '–' : `${inPoints(accuracy)}${spread === null ? '' : ` ± ${inPoints(spread)}`}`;
}

export function categorySection(cells: ScoredCell[], field: 'goals' | 'shapes' | 'levels'): Section | undefined {
  const problems = uniqueBy(
    cells.flatMap(({ rows }) => rows.flat()),
    ({ key }) => key,
  );
  const sizes = [
    ...Map.groupBy(
      problems.flatMap((row) => row[field]),
      (name) => name,
    ),
  ].map(([name, own]) => ({ name, size: own.length }));
  if (sizes.length === 0) return undefined;
  sizes.sort((a, b) => (field === 'levels' ? naturalOrder(a.name, b.name) : b.size - a.size));
  const scored = cells.map((cell) => ({
    cell,
    scores: [...sizes.map(({ name }) => scoreOfCell(cell, (row) => row[field].includes(name))), scoreOfCell(cell)],
  }));
  const heads = [...sizes.map(({ name, size }) => `${name} (${size})`), `All (${problems.length})`];
  const caption = `Accuracy by ${field.slice(0, -1)}`;
  const plotted = scored.flatMap(({ cell, scores }) =>
    scores.flatMap(({ accuracy, interval }, index): ChartPoint[] =>
      accuracy === null
        ? []
        : [
            {
              panel: labelOf(cell, cells, ['row', 'panel']),
              at: heads[index] as string,
              series: cell.column,
              value: accuracy,
              interval,
            },
          ],
    ),
  );
  return {
    name: field,
    table: {
      caption,
      note: 'In %. The number of problems is in brackets.',
      heads: ['', ...heads],
      rows: scored.map(({ cell, scores }) => [labelOf(cell, cells) || cell.row, ...scores.map(withSpread)]),
    },
    chart:
      distinctOf(cells, 'column').length <= MOST_SERIES
        ? {
            kind: 'bars',
            title: `${caption}, with 95% intervals`,
            measure: 'Accuracy',
            isPercent: true,
            points: plotted,
          }
        : undefined,
  };
}

export function labelSection(cells: ScoredCell[]): Section | undefined {
  if (!cells.some(({ rows }) => rows.flat().some(({ isProved }) => isProved !== undefined))) return undefined;
  const rows = cells.map((cell) => {
    const scores = [
      scoreOfCell(cell),
      ...[true, false].map((wanted) => scoreOfCell(cell, ({ isProved }) => isProved === wanted)),
    ];
    return [labelOf(cell, cells) || cell.row, ...scores.map((each) => `${withSpread(each)} (${each.problems})`)];
  });
  const note = 'In %, with the number of problems. Where the labels prove the key, a miss is not label noise.';
  return {
    name: 'labels',
    table: {
      caption: 'Accuracy where the labels are proved',
      note,
      heads: ['', 'All', 'Labels proved', 'Labels not proved'],
      rows,
    },
  };
}

export function causeSection(cells: ScoredCell[]): Section | undefined {
  const wrongOf = ({ rows }: ScoredCell): Scored[] => rows.flat().filter(({ cause }) => cause);
  const causes = CAUSE_NAMES.filter((name) => cells.some((cell) => wrongOf(cell).some(({ cause }) => cause === name)));
  if (causes.length === 0) return undefined;
  const rows = cells.map((cell) => {
    const wrong = wrongOf(cell);
    const share = (counts: (row: Scored) => boolean): string =>
      wrong.length > 0 ? inPoints(wrong.filter(counts).length / wrong.length) : '–';
    return [
      labelOf(cell, cells) || cell.row,
      wrong.length,
      ...causes.map((name) => share(({ cause }) => cause === name)),
      share((row) => row.hasFalseMeasure),
    ];
  });
  const note = 'In % of the wrong answers, by what the solver finds of the description that the reasoner was given.';
  return {
    name: 'causes',
    table: {
      caption: 'Why answers are wrong',
      note,
      heads: ['', 'Wrong', ...causes.map((name) => CAUSE_HEADS[name]), 'With a false measure'],
      rows,
    },
  };
}

export function similaritySection(cells: ScoredCell[]): Section | undefined {
  const scored = cells
    .map((cell) => ({ cell, values: cell.rows.flat().flatMap(({ jaccard }) => jaccard ?? []) }))
    .filter(({ values }) => values.length > 0);
  if (scored.length === 0) return undefined;
  const label = (cell: ScoredCell): string => labelOf(cell, cells) || cell.column;
  const plotted = scored.flatMap(({ cell, values }): ChartPoint[] => {
    const { accuracy, interval } = scoreOfCell(cell);
    return [
      {
        panel: '',
        at: 'Jaccard similarity',
        series: label(cell),
        value: mean(values),
        interval: meanInterval95(values),
      },
      { panel: '', at: "The solver's accuracy", series: label(cell), value: accuracy ?? 0, interval },
    ];
  });
  const caption = 'Similarity to the ground truth, and accuracy';
  return {
    name: 'similarity',
    table: {
      caption,
      heads: ['', 'Mean Jaccard', 'Accuracy in %'],
      rows: scored.map(({ cell, values }) => [label(cell), mean(values).toFixed(3), withSpread(scoreOfCell(cell))]),
    },
    chart: {
      kind: 'bars',
      title: `${caption}, with 95% intervals`,
      measure: 'Score',
      isPercent: false,
      points: plotted,
    },
  };
}

export function stepSection(cells: ScoredCell[]): Section | undefined {
  const scored = cells
    .map((cell) => ({
      label: labelOf(cell, cells) || cell.column,
      steps: cell.rows.flat().flatMap(({ steps }) => steps ?? []),
    }))
    .filter(({ steps }) => steps.length > 0);
  if (scored.length === 0) return undefined;
  const bins = [0, ...STEP_BOUNDS].map((above, index) => {
    const most = STEP_BOUNDS[index] ?? Infinity;
    return {
      name: most < Infinity ? `${above + Math.sign(above)} to ${most} steps` : `Over ${above} steps`,
      has: (steps: number): boolean => (above === 0 || steps > above) && steps <= most,
    };
  });
  const plotted = bins.flatMap(({ name, has }) =>
    scored.map(({ label, steps }) => ({
      panel: '',
      at: name,
      series: label,
      value: steps.filter(has).length / steps.length,
    })),
  );
  return {
    name: 'steps',
    table: {
      caption: 'Steps in a proof',
      heads: ['', 'Proofs', 'Mean', 'Median', 'Most'],
      rows: scored.map(({ label, steps }) => [
        label,
        steps.length,
        mean(steps).toFixed(1),
        median(steps),
        steps.reduce((a, b) => Math.max(a, b)),
      ]),
    },
    chart: {
      kind: 'bars',
      title: 'Steps in a proof',
      measure: 'Share of the proofs',
      isPercent: true,
      points: plotted,
    },
  };
}
