import { leastBy } from '../../../core/common/lists.ts';
import { interval95, mean, pairedInterval95, spreadOf } from '../../../core/grading/statistics.ts';
import type { Cause } from '../../../core/runs/diagnosis/causes.ts';
import type { Baseline, TableCell } from '../../../core/runs/papers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { answererOf } from '../kinds.ts';
import { type Run, type RunRow, rowsAfter } from '../results.ts';
/** What the tables need of one problem's result. */
export interface Scored extends Pick<RunRow, 'key' | 'goals' | 'shapes' | 'jaccard'> {
  isRight: boolean;
  levels: string[];
  isProved?: boolean;
  cause?: Cause;
  hasFalseMeasure: boolean;
  steps?: number;
}

/** One cell of an experiment's table, with a run for each repeat. */
export interface ScoredCell extends TableCell {
  runs: Run[];
  rows: Scored[][];
}

export interface CellScore {
  problems: number;
  /** The mean over the repeats. */
  accuracy: number | null;
  interval: [number, number];
  /** The standard deviation over the repeats, if there are several. */
  spread: number | null;
}

export interface Gain {
  gain: number;
  interval: [number, number];
}

/** Runs that do not make a grid each get a row of their own. */
export function cellsOf(workspace: Workspace, runs: Run[]): ScoredCell[] {
  const evaluations = runs.filter((run) => run.kind === 'evaluate');
  const isOneExperiment = new Set(runs.map(({ experiment }) => experiment)).size === 1;
  const inGrid = evaluations.map((run) => ({
    run,
    place: run.config.cell ?? { panel: run.config.method.mode, row: answererOf(run.config), column: run.config.given },
  }));
  const isGrid = isOneExperiment
    ? evaluations.length > 0
    : new Set(inGrid.map(({ place }) => JSON.stringify(place))).size === runs.length;
  const placed = isGrid
    ? inGrid
    : runs
        .filter(({ kind }) => kind !== 'evolve')
        .map((run) => ({ run, place: { panel: '', row: `Run ${run.id}: ${run.title}`, column: 'accuracy' } }));
  const groups = Map.groupBy<string, { run: Run; place: TableCell }>(placed, ({ place }) => JSON.stringify(place));
  return [...groups.values()].map((own) => ({
    ...(own[0]?.place as TableCell),
    runs: own.map(({ run }) => run),
    rows: own.map(({ run }) => scoredRows(workspace, run, runs)),
  }));
}

function scoredRows(workspace: Workspace, run: Run, all: Run[]): Scored[] {
  // The run that wrote a formalization knows how near to the ground truth it is.
  const writer =
    run.kind === 'evaluate' &&
    all.find(
      (each) =>
        each.kind === 'formalize' && each.config.as === run.config.given && each.config.dataset === run.config.dataset,
    );
  const jaccards = new Map(writer ? [...everyRow(workspace, writer.id)].map(({ key, jaccard }) => [key, jaccard]) : []);
  const scored: Scored[] = [];
  for (const { key, outcome, expected, goals, shapes, level, jaccard, diagnosis, status, steps } of everyRow(
    workspace,
    run.id,
  )) {
    if (outcome === 'failed' || expected === null) continue;
    scored.push({
      key,
      goals,
      shapes,
      isRight: outcome === 'right',
      levels: level === undefined ? [] : [`Level ${level}`],
      jaccard: jaccard ?? jaccards.get(key),
      isProved: diagnosis?.isProved,
      cause: diagnosis?.cause,
      hasFalseMeasure: diagnosis?.falseMeasure !== undefined,
      steps: status === 'solved' ? steps : undefined,
    });
  }
  return scored;
}

function* everyRow(workspace: Workspace, run: number): Generator<RunRow> {
  for (
    let rows = rowsAfter(workspace, run, 0);
    rows.length > 0;
    rows = rowsAfter(workspace, run, (rows.at(-1) as RunRow).key)
  )
    yield* rows;
}

/** Each problem's share of the repeats that got it right. */
function sharesOf({ rows }: ScoredCell, counts: (row: Scored) => boolean = () => true): Map<number, number> {
  const byProblem = Map.groupBy(rows.flat().filter(counts), ({ key }) => key);
  return new Map([...byProblem].map(([key, own]) => [key, mean(own.map(({ isRight }) => Number(isRight)))]));
}

/** Repeats are of the same problems, so they do not narrow the interval. */
export function scoreOfCell(cell: ScoredCell, counts: (row: Scored) => boolean = () => true): CellScore {
  const shares = [...sharesOf(cell, counts).values()];
  const repeats = cell.rows
    .map((rows) => rows.filter(counts))
    .filter((rows) => rows.length > 0)
    .map((rows) => mean(rows.map(({ isRight }) => Number(isRight))));
  const accuracy = shares.length > 0 ? mean(shares) : null;
  return {
    problems: shares.length,
    accuracy,
    interval: interval95((accuracy ?? 0) * shares.length, shares.length),
    spread: repeats.length > 1 ? spreadOf(repeats) : null,
  };
}

/** On the problems that both have. */
export function gainOver(baseline: ScoredCell, cell: ScoredCell): Gain | null {
  const before = sharesOf(baseline);
  const differences = [...sharesOf(cell)].flatMap(([key, share]) =>
    before.has(key) ? share - (before.get(key) as number) : [],
  );
  return differences.length > 0 ? { gain: mean(differences), interval: pairedInterval95(differences) } : null;
}

export function baselineOf(cell: ScoredCell, cells: ScoredCell[], rule: Baseline): ScoredCell | undefined {
  const line = cells.filter(({ panel, row }) => panel === cell.panel && row === cell.row);
  const earlier = line.slice(0, line.indexOf(cell));
  if (rule === 'best')
    return cell === line.at(-1) ? leastBy(earlier, (each) => -(scoreOfCell(each).accuracy ?? 0)) : undefined;
  return rule === 'none' ? undefined : earlier.at(rule === 'first' ? 0 : -1);
}
