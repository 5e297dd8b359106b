import { type Chart, type ChartPoint, MOST_SERIES } from '../../../core/common/chart.ts';
import { uniqueBy } from '../../../core/common/lists.ts';
import { describeGain, inPoints, median } from '../../../core/common/numbers.ts';
import type { Table } from '../../../core/common/table.ts';
import { mean, meanInterval95 } from '../../../core/grading/statistics.ts';
import { CAUSE_HEADS, CAUSE_NAMES } from '../../../core/runs/diagnosis/causes.ts';
import type { SectionName } from '../../../core/runs/papers.ts';
import { naturalOrder } from '../../datasets/source/source.ts';
import { methodOf } from '../kinds.ts';
import { type CellScore, headsOf, labelOf, type Scored, type ScoredCell, scoreOfCell } from './cells.ts';
import type { Matrix, MatrixCell } from './matrix.ts';
import { chartCaption, givenNote, measureNote, sharedLabel } from './notes.ts';

// The tables and charts that set an experiment's cells side by side.

const STEP_BOUNDS = [5, 10, 20, 50, 100, 200];

export interface Section {
  name: SectionName;
  table: Table;
  chart?: Chart;
}

const noteOf = (cells: ScoredCell[], ...sentences: string[]): string =>
  [sharedLabel(cells) && `${sharedLabel(cells)}.`, ...sentences, givenNote(cells)].filter(Boolean).join(' ');

function rowHead(cell: ScoredCell, cells: ScoredCell[]): string {
  return `${labelOf(cell, cells) || cell.row}${cell.isComplete ? '' : ' (incomplete)'}`;
}

/** A bar's length and what is drawn with it. There is no bar without a result. */
function barOf(cell: ScoredCell, score: CellScore, place: Pick<ChartPoint, 'panel' | 'at' | 'series'>): ChartPoint[] {
  const { accuracy: value, interval, guessed } = score;
  return value === null ? [] : [{ ...place, value, interval, guessed, isIncomplete: !cell.isComplete }];
}

function accuracyChart(cells: ScoredCell[], title: string, points: ChartPoint[], lead?: string): Chart {
  return {
    kind: 'bars',
    title,
    caption: chartCaption(cells, lead),
    measure: 'Accuracy',
    isPercent: true,
    series: headsOf(cells).map(({ column }) => column),
    points,
  };
}

export function accuracySection(cells: ScoredCell[], { heads, rows, note }: Matrix): Section {
  const written = (cell: MatrixCell | null): string => {
    if (!cell) return '';
    const figure = cell.accuracy === null ? '–' : `${withSpread(cell)} [${cell.interval.map(inPoints).join(', ')}]`;
    return [figure, ...(cell.gain ? [describeGain(cell.gain)] : []), ...cell.marks].join('; ');
  };
  const plotted = cells.flatMap((cell) =>
    barOf(cell, scoreOfCell(cell), { panel: cell.panel, at: cell.row, series: cell.column }),
  );
  return {
    name: 'accuracy',
    table: {
      caption: 'Accuracy',
      note,
      heads: ['', ...heads],
      rows: rows.map(({ label, cells: own }) => [label, ...own.map(written)]),
    },
    chart: accuracyChart(cells, 'Accuracy, with 95% intervals', plotted),
  };
}

function withSpread({ accuracy, spread }: CellScore): string {
  return accuracy === null ? '–' : `${inPoints(accuracy)}${spread === null ? '' : ` ± ${inPoints(spread)}`}`;
}

export function categorySection(cells: ScoredCell[], field: 'goals' | 'shapes' | 'levels'): Section | undefined {
  const problems = uniqueBy(
    cells.flatMap(({ rows }) => rows.flat()),
    ({ key, unit }) => (cells[0]?.side ? unit : key),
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
    scores.flatMap((score, index) =>
      barOf(cell, score, {
        panel: labelOf(cell, cells, ['row', 'panel']),
        at: heads[index] as string,
        series: cell.column,
      }),
    ),
  );
  const rows = scored.flatMap(({ cell, scores }) => {
    const head = rowHead(cell, cells);
    const fromGuesses = [`${head}: of that, from guesses`, ...scores.map(({ guessed }) => inPoints(guessed))];
    return [[head, ...scores.map(withSpread)], ...(scores.some(({ guessed }) => guessed > 0) ? [fromGuesses] : [])];
  });
  return {
    name: field,
    table: {
      caption,
      note: noteOf(
        cells,
        `In %. The number of ${cells[0]?.side ? 'originals' : 'problems'} is in brackets.`,
        measureNote(cells),
      ),
      heads: ['', ...heads],
      rows,
    },
    chart:
      headsOf(cells).length <= MOST_SERIES
        ? accuracyChart(cells, `${caption}, with 95% intervals`, plotted, sharedLabel(cells))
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
    return [rowHead(cell, cells), ...scores.map((each) => `${withSpread(each)} (${each.problems})`)];
  });
  const note = noteOf(
    cells,
    'In %, with the number of problems. Where the labels prove the key, a miss is not label noise.',
    measureNote(cells),
  );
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
      rowHead(cell, cells),
      wrong.length,
      ...causes.map((name) => share(({ cause }) => cause === name)),
      share((row) => row.hasFalseMeasure),
    ];
  });
  const note = noteOf(
    cells,
    'In % of the wrong answers, by what the solver finds of the description that the reasoner was given.',
  );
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
  const shown = scored.map(({ cell }) => cell);
  const hasModel = shown.some(({ runs }) => runs.some((run) => methodOf(run).answerer !== 'solver'));
  const answerer = hasModel ? 'Accuracy' : "The solver's accuracy";
  const plotted = scored.flatMap(({ cell, values }): ChartPoint[] => {
    return [
      {
        panel: '',
        at: 'Jaccard similarity',
        series: label(cell),
        value: mean(values),
        interval: meanInterval95(values),
        isIncomplete: !cell.isComplete,
      },
      ...barOf(cell, scoreOfCell(cell), { panel: '', at: answerer, series: label(cell) }),
    ];
  });
  const caption = 'Similarity to the ground truth, and accuracy';
  return {
    name: 'similarity',
    table: {
      caption,
      note: noteOf(cells, measureNote(shown)),
      heads: ['', 'Mean Jaccard', 'Accuracy in %'],
      rows: scored.map(({ cell, values }) => [
        rowHead(cell, cells),
        mean(values).toFixed(3),
        withSpread(scoreOfCell(cell)),
      ]),
    },
    chart: {
      kind: 'bars',
      title: `${caption}, with 95% intervals`,
      caption: chartCaption(cells, sharedLabel(cells)),
      series: shown.map(label),
      measure: 'Score',
      isPercent: false,
      points: plotted,
    },
  };
}

export function stepSection(cells: ScoredCell[]): Section | undefined {
  const scored = cells
    .map((cell) => ({
      cell,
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
    scored.map(({ cell, label, steps }) => ({
      isIncomplete: !cell.isComplete,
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
      note: noteOf(cells),
      heads: ['', 'Proofs', 'Mean', 'Median', 'Most'],
      rows: scored.map(({ cell, steps }) => [
        rowHead(cell, cells),
        steps.length,
        mean(steps).toFixed(1),
        median(steps),
        steps.reduce((a, b) => Math.max(a, b)),
      ]),
    },
    chart: {
      kind: 'bars',
      title: 'Steps in a proof',
      caption: givenNote(cells),
      series: scored.map(({ label }) => label),
      measure: 'Share of the proofs',
      isPercent: true,
      points: plotted,
    },
  };
}
