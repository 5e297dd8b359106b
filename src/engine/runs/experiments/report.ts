import type { Chart } from '../../../core/common/chart.ts';
import { InputError } from '../../../core/common/errors.ts';
import { only } from '../../../core/common/lists.ts';
import type { Table } from '../../../core/common/table.ts';
import { localTime } from '../../../core/common/wording.ts';
import { PAPER_RESULTS } from '../../../core/runs/papers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { kindOf } from '../kinds.ts';
import { provenanceTable } from '../provenance.ts';
import { type Run, readRun } from '../results.ts';
import { cellsOf } from './cells.ts';
import { type Matrix, matrixOf } from './matrix.ts';
import { readExperiment } from './records.ts';
import {
  accuracySection,
  categorySection,
  causeSection,
  labelSection,
  type Section,
  similaritySection,
  stepSection,
} from './sections.ts';
import { variantSections } from './variant-sections.ts';
export interface ExperimentReport {
  /** Null where no run has a result for each problem. */
  matrix: Matrix | null;
  sections: Section[];
  provenance: Table;
}

/** Of an experiment's runs, or of any others that a person sets side by side. */
export function reportRuns(workspace: Workspace, ids: number[]): ExperimentReport {
  const runs = ids.map((id) => readRun(workspace, id));
  const whole = only([...new Set(runs.map(({ experiment }) => experiment))]);
  const experiment = whole === undefined ? undefined : readExperiment(workspace, whole);
  const { baseline = 'first', shows = [] } = experiment?.paper ? PAPER_RESULTS[experiment.paper.result] : {};
  const cells = cellsOf(workspace, runs);
  const matrix = cells.length > 0 ? matrixOf(cells, baseline) : null;
  const ofCells = [
    matrix && accuracySection(cells, matrix),
    ...variantSections(workspace, cells),
    ...(['goals', 'shapes', 'levels'] as const).map((field) => categorySection(cells, field)),
    labelSection(cells),
    causeSection(cells),
    similaritySection(cells),
    shows.includes('steps') && stepSection(cells),
  ].filter((section) => section !== undefined && section !== null && section !== false);
  const ofOwnReports = [...Map.groupBy(runs, (run) => kindOf(run).report)].flatMap(
    ([report, own]) => report?.sections(workspace, own).map((section) => markedIfIncomplete(section, own)) ?? [],
  );
  const found = [...ofCells.map((section) => markedIfIncomplete(section, runs)), ...ofOwnReports];
  const sections = [
    ...shows.flatMap((name) => found.filter((section) => section.name === name)),
    ...found.filter(({ name }) => !shows.includes(name)),
  ];

  const provenance = provenanceTable(workspace, runs);
  const about = experiment
    ? [
        ['Experiment', `${experiment.id}: ${experiment.title}`],
        ['Started', localTime(Date.parse(experiment.createdAt))],
        ...(experiment.notes ? [['Notes', experiment.notes]] : []),
      ]
    : [];
  return {
    matrix,
    sections: sections.map(({ chart, ...section }) => ({
      ...section,
      chart: chart?.points.length ? chart : undefined,
    })),
    provenance: { ...provenance, rows: [...about, ...provenance.rows] },
  };
}

function markedIfIncomplete(section: Section, runs: Run[]): Section {
  const open = runs.filter(({ complete }) => !complete).length;
  if (open === 0) return section;
  const which = runs.length === 1 ? 'the run has' : `${open} of ${runs.length} runs ${open === 1 ? 'has' : 'have'}`;
  const warning = `Incomplete: ${which} work left, so these figures may change.`;
  const { name, table, chart } = section;
  return {
    name,
    table: { ...table, caption: `${table.caption} (incomplete)`, note: `${warning} ${table.note ?? ''}`.trim() },
    chart: chart && { ...chart, warning },
  };
}

export function tablesOfReport({ sections, provenance }: ExperimentReport): Table[] {
  return [...sections.map(({ table }) => table), provenance];
}

/** With how it was made, a line for each fact. */
export function chartToDraw(
  { sections, provenance }: ExperimentReport,
  name: string | undefined,
): { chart: Chart; provenance: string[] } {
  const charted = sections.filter(({ chart }) => chart);
  const chart = charted.find((section) => section.name === (name ?? section.name))?.chart;
  if (!chart)
    throw new InputError(
      `There is no such chart. The experiment has: ${charted.map((section) => section.name).join(', ') || 'none yet'}.`,
    );
  return { chart, provenance: provenance.rows.filter(([what]) => what !== 'Notes').map((row) => row.join(': ')) };
}
