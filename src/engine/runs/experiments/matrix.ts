import { inPoints } from '../../../core/common/numbers.ts';
import { nameOfMeasure, RULE_NAMES } from '../../../core/runs/evaluation/scoring.ts';
import type { Baseline } from '../../../core/runs/papers.ts';
import { unlikeSampling } from '../evaluation/plan.ts';
import { methodOf } from '../kinds.ts';
import { evaluationsOf, type Run } from '../results.ts';
import { baselineOf, type CellScore, type Gain, gainOver, headsOf, type ScoredCell, scoreOfCell } from './cells.ts';
import { givenNote, measureNote, problemsIn, unitNote } from './notes.ts';

/** An experiment's main table. */
export interface Matrix {
  /** As the plan names them, which for a grid is as in `--given`. */
  columns: string[];
  /** The same, for readers. */
  heads: string[];
  rows: { label: string; cells: (MatrixCell | null)[] }[];
  /** Tells the reader how to read the table. */
  note: string;
}

export interface MatrixCell extends CellScore {
  runs: number[];
  gain: Gain | null;
  /** What sets it apart from the other cells. */
  marks: string[];
}

const ruleOf = (run: Run): string => RULE_NAMES[methodOf(run).rule].replace('Within', 'within');
const measureOf = (run: Run): string | undefined => nameOfMeasure(methodOf(run));
const differ = (runs: Run[], nameOf: (run: Run) => string | undefined): boolean => new Set(runs.map(nameOf)).size > 1;

export function matrixOf(cells: ScoredCell[], baseline: Baseline): Matrix {
  const heads = headsOf(cells);
  const runs = cells.flatMap((cell) => cell.runs);
  const sampled = runs.filter((run) => methodOf(run).answerer !== 'solver');
  const figures = (cell: ScoredCell): MatrixCell => {
    const score = scoreOfCell(cell);
    const base = baselineOf(cell, cells, baseline);
    const compared = [...cell.runs, ...(base?.runs ?? [])];
    const marks = [
      !cell.isComplete && 'incomplete',
      score.guessed > 0 &&
        `${inPoints((score.accuracy ?? 0) - score.guessed)} proved + ${inPoints(score.guessed)} guessed`,
      ...(differ(runs, ruleOf) ? cell.runs.map(ruleOf) : []),
      ...(differ(sampled, measureOf) ? cell.runs.map(measureOf) : []),
      cell.runs.some(({ served }) => Object.values(served).some(({ weights }) => weights.length > 1)) &&
        'several weights',
    ];
    // A vote and a single sample each give one answer to a problem, so they compare. pass@k and guesses do not.
    const isLike = !differ(compared, ruleOf) && !differ(compared, leniencyOf);
    return {
      ...score,
      runs: cell.runs.map(({ id }) => id),
      gain: base && isLike ? gainOver(base, cell) : null,
      marks: [...new Set(marks.filter((mark) => typeof mark === 'string'))],
    };
  };
  const lines = Map.groupBy(cells, ({ row, panel }) => [row, panel].filter(Boolean).join(', '));
  const rows = [...lines].map(([label, own]) => ({
    label,
    cells: heads.map((head) => own.filter(({ place }) => place === head.place).map(figures)[0] ?? null),
  }));
  const all = rows.flatMap((row) => row.cells).filter((cell) => cell !== null);
  const over = {
    first: `the first column (${heads[0]?.column})`,
    left: 'the column to the left',
    best: 'the best other column',
    none: '',
  };
  const note = [
    `Accuracy in % on ${problemsIn(cells)}, with its 95% interval.`,
    unitNote(cells),
    measureNote(cells),
    all.some(({ spread }) => spread !== null) && '± is the standard deviation over the seeds.',
    all.some(({ gain }) => gain) && `Gains are over ${over[baseline]}, with paired 95% intervals.`,
    ...unlikeSampling(evaluationsOf(runs).map(({ config }) => config)),
    givenNote(cells),
  ];
  return {
    columns: heads.map(({ plannedColumn }) => plannedColumn),
    heads: heads.map(({ column }) => column),
    rows,
    note: note.filter(Boolean).join(' '),
  };
}

function leniencyOf(run: Run): string | undefined {
  const { measure, samples } = methodOf(run);
  return samples > 1 && measure !== 'pass' ? undefined : measureOf(run);
}
