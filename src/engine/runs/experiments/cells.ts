import { leastBy, uniqueBy } from '../../../core/common/lists.ts';
import {
  effectiveSize,
  interval95,
  mean,
  pairedInterval95,
  spreadOf,
  weightedMean,
} from '../../../core/grading/statistics.ts';
import type { Cause } from '../../../core/runs/diagnosis/causes.ts';
import { chanceOfGuess, guesses } from '../../../core/runs/evaluation/scoring.ts';
import type { Side } from '../../../core/runs/experiments.ts';
import { nameOfGiven } from '../../../core/runs/given.ts';
import { type Baseline, relabelled, type TableCell } from '../../../core/runs/papers.ts';
import type { Unit } from '../../problems/variants.ts';
import type { Workspace } from '../../store/workspace.ts';
import { columnsOf, lineOf, plannedCell } from '../evaluation/grid.ts';
import { factsOf, methodOf } from '../kinds.ts';
import { describeGiven } from '../provenance.ts';
import { levelsOf } from '../report.ts';
import { type Evaluation, evaluationsOf, type Run } from '../results.ts';
import { type RunRow, rowPages } from '../run-rows.ts';
import { unitsIn } from '../units.ts';

/** What the tables need of one problem's result. */
export interface Scored extends Pick<RunRow, 'key' | 'goals' | 'shapes' | 'jaccard'> {
  /** The same for a problem and its variants. */
  unit: Unit;
  /** 1 if it is right, and otherwise `guessed`. */
  score: number;
  /** The chance of a guess, where the run's measure makes one. */
  guessed: number;
  levels: string[];
  isProved?: boolean;
  cause?: Cause;
  hasFalseMeasure: boolean;
  steps?: number;
}

/** One cell of an experiment's table, with a run for each repeat. Its labels are for readers. */
export interface ScoredCell extends TableCell {
  /** Its column's place, from 0. */
  place: number;
  /** Its column's name in the plan, which for a grid is that of `--given`. */
  plannedColumn: string;
  given?: string;
  /** Set where variants are compared with their originals. Each original then counts once, however many variants it has. */
  side?: Side;
  isComplete: boolean;
  runs: Run[];
  rows: Scored[][];
}

export interface CellScore {
  problems: number;
  /** The mean over the repeats. */
  accuracy: number | null;
  /** The part of the accuracy that is expected from guesses. */
  guessed: number;
  interval: [number, number];
  /** The standard deviation over the repeats, if there are several. */
  spread: number | null;
}

export interface Gain {
  gain: number;
  interval: [number, number];
}

const MODE_NAMES = new Map([
  ['choice', 'Choice'],
  ['completion', 'Completion'],
]);

/** Runs that do not make a grid each get a row of their own. */
export function cellsOf(workspace: Workspace, runs: Run[]): ScoredCell[] {
  const evaluations = evaluationsOf(runs);
  const isOneExperiment = new Set(runs.map(({ experiment }) => experiment)).size === 1;
  const isGrid = isOneExperiment
    ? evaluations.length > 0
    : new Set(evaluations.map((run) => JSON.stringify(plannedCell(run.config)))).size === runs.length;
  const placed: { run: Run; planned: TableCell; labels: TableCell }[] = isGrid
    ? evaluations.map((run) => ({ run, planned: plannedCell(run.config), labels: labelsOf(run) }))
    : runs
        .filter(({ hasRows }) => hasRows)
        .map((run) => {
          const planned = { panel: '', row: `Run ${run.id}: ${run.title}`, column: 'accuracy' };
          return { run, planned, labels: { ...planned, column: 'Accuracy' } };
        });
  const columns = isGrid ? columnsOf(evaluations.map(({ config }) => config)) : ['accuracy'];
  const groups = Map.groupBy(placed, ({ planned }) => JSON.stringify(planned));
  const cells = [...groups.values()].map((own): ScoredCell => {
    const [{ run: first, planned, labels }] = own as [(typeof own)[number]];
    return {
      ...labels,
      place: columns.indexOf(planned.column),
      plannedColumn: planned.column,
      given: describeGiven(workspace, first),
      side: evaluationsOf([first])[0]?.config.side,
      isComplete: own.every(({ run }) => run.complete),
      runs: own.map(({ run }) => run),
      rows: own.map(({ run }) => scoredRows(workspace, run, runs)),
    };
  });
  return [...Map.groupBy(cells, lineOf).values()].flatMap((line) => line.sort((a, b) => a.place - b.place));
}

function labelsOf(run: Evaluation): TableCell {
  const { given, reasoner } = run.config;
  const { panel, row, column } = relabelled(plannedCell(run.config), reasoner !== undefined, given, nameOfGiven(given));
  const named = (label: string): string => MODE_NAMES.get(label) ?? label;
  return { panel: panel.split(', ').map(named).join(', '), row, column: named(column) };
}

function scoredRows(workspace: Workspace, run: Run, all: Run[]): Scored[] {
  // The run that wrote a formalization knows how near to the ground truth it is.
  const { method, given } = factsOf(run);
  const writer =
    method &&
    all.find(
      (each) => factsOf(each).writesForms && each.forms === given?.forms && each.config.dataset === run.config.dataset,
    );
  const jaccards = new Map<number, number | undefined>();
  for (const rows of writer ? rowPages(workspace, writer.id) : [])
    for (const { key, jaccard } of rows) jaccards.set(key, jaccard);
  const isGuessed = guesses(methodOf(run));
  const unitOf = unitsIn(workspace, run.config.dataset);
  const scoredOf = (row: RunRow): Scored | [] => {
    const { key, outcome, expected, goals, shapes, jaccard, diagnosis, status, steps } = row;
    if (outcome === 'failed' || expected === null) return [];
    const guessed = isGuessed ? chanceOfGuess(row) : 0;
    return {
      key,
      unit: unitOf(key),
      goals,
      shapes,
      score: outcome === 'right' ? 1 : guessed,
      guessed,
      levels: levelsOf(row),
      jaccard: jaccard ?? jaccards.get(key),
      isProved: diagnosis?.isProved,
      cause: diagnosis?.cause,
      hasFalseMeasure: diagnosis?.falseMeasure !== undefined,
      steps: status === 'solved' ? steps : undefined,
    };
  };
  return Array.from(rowPages(workspace, run.id), (rows) => rows.flatMap(scoredOf)).flat();
}

type RowFilter = (row: Scored) => boolean;

/** A problem with its variants, or any other problem alone. */
interface ScoredUnit extends Pick<Scored, 'score' | 'guessed'> {
  problems: number;
  weight: number;
}

/** A problem's score is its mean over the repeats. */
function unitsOf(cell: ScoredCell, rows: Scored[]): Map<Unit, ScoredUnit> {
  return new Map(
    [...Map.groupBy(rows, ({ unit }) => unit)].map(([unit, own]) => {
      const problems = [...Map.groupBy(own, ({ key }) => key).values()];
      const meanOf = (part: 'score' | 'guessed'): number =>
        mean(problems.map((repeats) => mean(repeats.map((row) => row[part]))));
      const weight = cell.side ? 1 : problems.length;
      return [unit, { score: meanOf('score'), guessed: meanOf('guessed'), problems: problems.length, weight }];
    }),
  );
}

function meanOver(units: ScoredUnit[], part: 'score' | 'guessed'): number {
  return weightedMean(
    units.map((unit) => unit[part]),
    units.map(({ weight }) => weight),
  );
}

/** Neither repeats nor more variants of the same problems narrow the interval. */
export function scoreOfCell(cell: ScoredCell, counts: RowFilter = () => true): CellScore {
  const unitsAmong = (rows: Scored[]): ScoredUnit[] => [...unitsOf(cell, rows.filter(counts)).values()];
  const units = unitsAmong(cell.rows.flat());
  const repeats = (cell.rows.length > 1 ? cell.rows.map(unitsAmong) : []).filter((own) => own.length > 0);
  const [accuracy, size] = [meanOver(units, 'score'), effectiveSize(units.map(({ weight }) => weight))];
  return {
    problems: units.reduce((total, { problems }) => total + problems, 0),
    accuracy: units.length > 0 ? accuracy : null,
    guessed: meanOver(units, 'guessed'),
    interval: interval95(accuracy * size, size),
    spread: repeats.length > 1 ? spreadOf(repeats.map((own) => meanOver(own, 'score'))) : null,
  };
}

/** On the units that both have. `counts` picks among the rows of `cell`. */
export function gainOver(baseline: ScoredCell, cell: ScoredCell, counts: RowFilter = () => true): Gain | null {
  const before = unitsOf(baseline, baseline.rows.flat());
  const pairs = [...unitsOf(cell, cell.rows.flat().filter(counts))].flatMap(([unit, { score, weight }]) => {
    const earlier = before.get(unit);
    return earlier ? { difference: score - earlier.score, weight } : [];
  });
  if (pairs.length === 0) return null;
  const [differences, weights] = [pairs.map(({ difference }) => difference), pairs.map(({ weight }) => weight)];
  return { gain: weightedMean(differences, weights), interval: pairedInterval95(differences, weights) };
}

/** A cell whose line lacks the column that the rule names has none. */
export function baselineOf(cell: ScoredCell, cells: ScoredCell[], rule: Baseline): ScoredCell | undefined {
  const earlier = cells.filter((each) => lineOf(each) === lineOf(cell) && each.place < cell.place);
  if (rule === 'best')
    return cells.every(({ place }) => place <= cell.place)
      ? leastBy(earlier, (each) => -(scoreOfCell(each).accuracy ?? 0))
      : undefined;
  return rule === 'none' ? undefined : earlier.find(({ place }) => place === (rule === 'first' ? 0 : cell.place - 1));
}

/** One cell of each column, from left to right. */
export function headsOf(cells: ScoredCell[]): ScoredCell[] {
  return uniqueBy(cells, ({ place }) => place).sort((a, b) => a.place - b.place);
}

/** Only by what tells it from the others. */
export function labelOf(
  cell: ScoredCell,
  cells: ScoredCell[],
  fields: (keyof TableCell)[] = ['row', 'panel', 'column'],
): string {
  return fields
    .filter((field) => cells.some((other) => other[field] !== cell[field]))
    .map((field) => cell[field])
    .filter(Boolean)
    .join(', ');
}
