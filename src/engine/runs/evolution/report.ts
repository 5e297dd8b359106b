import { count, percent } from '../../../core/common/numbers.ts';
import type { Table } from '../../../core/common/table.ts';
import { mean } from '../../../core/grading/statistics.ts';
import type { Budget } from '../../../core/runs/evolution/budget.ts';
import { ARMS, describeRefused, type FinalReport } from '../../../core/runs/evolution/final-report.ts';
import { bestOf, RESULTS } from '../../../core/runs/evolution/step.ts';
import { type Job, listJobs, readJob } from '../../jobs/records.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { OwnReport, RunOf } from '../kind.ts';
import { countRunsOn } from '../run-rows.ts';
import type { EvolveConfig } from './plan.ts';
import { evolutionSection, pathSection } from './sections.ts';
import { readSteps, type StoredStep } from './steps.ts';

export interface EvolutionResult {
  /** The budget that ended the search early, if one did. */
  stoppedBy: keyof Budget | null;
  /** The best policy's name in the library. */
  winner: string;
  report: FinalReport | null;
  /** The test problems that the report lacks, since the server would not answer them. */
  refused?: { id: string; message: string }[];
}

export type Evolution = RunOf<EvolveConfig> & {
  steps: StoredStep[];
  /** The iteration that made the best policy. */
  best: number | null;
  result: EvolutionResult | null;
  /** Final reports and evaluations so far on these test problems. Each look makes the next less of a test. */
  testUses: number;
};

export const EVOLUTION_REPORT: OwnReport<EvolveConfig> = {
  unit: 'iteration',
  json: (workspace, run, isWhole) =>
    isWhole ? evolutionOf(workspace, run) : withoutFailures(evolutionOf(workspace, run)),
  tables: (workspace, run) => evolutionTables(evolutionOf(workspace, run)),
  records: (workspace, run) =>
    readSteps(workspace, run).map(({ failures: _, ...step }) => ({
      run,
      ...step,
      validationScore: step.validation && mean(step.validation),
    })),
  fields: ['run', 'iteration', 'result', 'parent', 'parentScore', 'childScore', 'validationScore', 'policy'],
  sections(workspace, runs) {
    const evolutions = runs.map((run) => evolutionOf(workspace, run));
    return [evolutionSection(evolutions), pathSection(evolutions)];
  },
};

export function evolutionOf(workspace: Workspace, run: RunOf<EvolveConfig>): Evolution {
  const { testMark, test } = run.config;
  const steps = readSteps(workspace, run.id);
  const evolutions = listJobs(workspace, ['evolve']) as Job<EvolveConfig, EvolutionResult>[];
  const reports = evolutions.filter(({ config, result }) => config.testMark === testMark && result?.report);
  return {
    ...run,
    steps,
    result: readJob(workspace, run.id).result as EvolutionResult | null,
    best: bestOf(steps)?.iteration ?? null,
    testUses: reports.length + countRunsOn(workspace, 'evaluate', test),
  };
}

/** The failures of its steps are most of an evolution's size. */
export function withoutFailures(
  evolution: Evolution,
): Omit<Evolution, 'steps'> & { steps: Omit<StoredStep, 'failures'>[] } {
  return { ...evolution, steps: evolution.steps.map(({ failures: _, ...step }) => step) };
}

function evolutionTables({ id, status, title, steps, best, result, testUses, usage }: Evolution): Table[] {
  const shown = (score: number | undefined): string => (score === undefined ? '' : percent(score));
  const remarks = [
    `${count(usage.calls, 'call')}, ${count(usage.promptTokens + usage.completionTokens, 'token')}.`,
    result?.stoppedBy && `The budget in ${result.stoppedBy} ended the search.`,
    result && `The best policy is that of iteration ${best ?? 0}. It is in the library as ${result.winner}.`,
    result?.refused?.length && describeRefused(result.refused),
  ];
  const search = {
    caption: `Run ${id} (evolve, ${status}): ${title}`,
    heads: ['iteration', 'parent', "parent's score", "child's", 'validation', 'result'],
    rows: steps.map((step) => [
      step.iteration,
      step.parent ?? '',
      shown(step.parentScore),
      shown(step.childScore),
      shown(step.validation && mean(step.validation)),
      [RESULTS[step.result], ...(step.quotes ?? []), ...(step.refusal ? [step.refusal] : [])].join('. '),
    ]),
    note: remarks.filter(Boolean).join(' '),
  };
  if (!result?.report) return [search];
  const { problems, arms, gains } = result.report;
  const test = {
    caption: `On ${count(problems, 'test problem')}, used ${count(testUses, 'time')} so far`,
    heads: ['', 'score', '95% interval'],
    rows: arms.map(({ arm, score, interval }) => [ARMS[arm], percent(score), interval.map(percent).join(' to ')]),
    note: gains
      .map(
        ({ verdict, better, worse, p }) =>
          `${verdict} Better on ${better}, worse on ${worse}; p = ${p.toPrecision(2)}.`,
      )
      .join(' '),
  };
  return [search, test];
}
