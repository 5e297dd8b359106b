import { count, duration, percent, score } from '../../core/common/numbers.ts';
import type { Table } from '../../core/common/table.ts';
import { OUTCOMES, outcomeName } from '../../core/grading/outcome.ts';
import { guesses } from '../../core/runs/evaluation/scoring.ts';
import type { DiagramOrigin } from '../../core/runs/given.ts';
import type { Workspace } from '../store/workspace.ts';
import { methodOf } from './kinds.ts';
import { provenanceTable } from './provenance.ts';
import type { Category, CategoryField, RunReport } from './report.ts';
import { LABELS_PROVED } from './report.ts';
import type { Score } from './results.ts';

export interface HeadlineFigure {
  name: string;
  value: string;
  detail: string;
}

const ORIGIN_DETAILS: Record<DiagramOrigin, string> = {
  annotated: 'not read from the image',
  predicted: 'read from the image',
  mixed: 'some annotated, some predicted',
  unknown: 'annotated or predicted',
  none: 'the formalization has none',
};

const span = (interval: [number, number]): string => interval.map(percent).join(' to ');

function withInterval({ accuracy, interval }: Score): string {
  return accuracy === null ? '–' : `${percent(accuracy)} (${span(interval)})`;
}

/** The figures at the head of a run, the same in the window, on the command line and in exports. */
export function headlineFigures(run: RunReport): HeadlineFigure[] {
  const { accuracy, passAt, withGuessing, meanJaccard, stepwise, medianMs, medianSteps, usage, unaligned } = run;
  const { unformalized = 0, keyless = 0 } = ('leftOut' in run.config && run.config.leftOut) || {};
  const withoutKey = run.done - run.counts.failed - run.graded + keyless;
  const proved = run.byLabels.find(({ name }) => name === LABELS_PROVED);
  const method = methodOf(run);
  const [isGuessed, isPass] = [guesses(method), method.measure === 'pass'];
  const bySamples = isPass ? `pass@${passAt.length}` : 'Right by majority vote';
  const figures: (HeadlineFigure | false)[] = [
    isGuessed &&
      withGuessing !== null && {
        name: 'Right with guesses',
        value: percent(withGuessing),
        detail: `${percent(withGuessing - (accuracy ?? 0))} expected from guessing`,
      },
    {
      name: isGuessed ? 'Right by proof' : passAt.length > 0 ? bySamples : 'Right',
      value: percent(accuracy),
      detail: accuracy === null ? 'nothing graded' : `95% interval ${span(run.interval)}`,
    },
    {
      name: 'Problems',
      value: String(run.done - run.counts.failed),
      detail: run.complete
        ? `${run.counts.right} right${run.graded < run.done ? ` of the ${run.graded} with a key` : ''}`
        : `of ${run.total}: incomplete`,
    },
    proved !== undefined && {
      name: 'Right where labels are proved',
      value: percent(proved.accuracy),
      detail: `${count(proved.graded, 'problem')}; ${span(proved.interval)}`,
    },
    run.doubted > 0 && {
      name: 'Answers in doubt',
      value: String(run.doubted),
      detail: 'from drafts that may be misread',
    },
    run.reached.computed > 0 && {
      name: 'Key computed',
      value: String(run.reached.computed),
      detail: 'on a figure, not proved',
    },
    run.reached.intended > 0 && {
      name: 'Key intended',
      value: String(run.reached.intended),
      detail: `despite a fault; ${run.counts.right + run.reached.intended} with the proved`,
    },
    withoutKey > 0 && { name: 'Without a key', value: String(withoutKey), detail: 'not in the accuracy' },
    unformalized > 0 && { name: 'Without a formalization', value: String(unformalized), detail: 'left out of the run' },
    passAt.length > 0 &&
      isPass && { name: 'pass@1', value: percent(passAt[0] ?? null), detail: 'the mean of the samples' },
    passAt.length > 0 &&
      !isPass && {
        name: `pass@${passAt.length}`,
        value: percent(passAt.at(-1) ?? null),
        detail: `pass@1 ${percent(passAt[0] ?? null)}`,
      },
    withGuessing !== null &&
      !isGuessed && {
        name: 'Expected with guessing',
        value: percent(withGuessing),
        detail: 'if the unanswered were guessed',
      },
    meanJaccard !== null && { name: 'Mean Jaccard', value: score(meanJaccard, 3), detail: 'against the ground truth' },
    run.diagramOrigin !== null && {
      name: 'Diagram literals',
      value: run.diagramOrigin,
      detail: ORIGIN_DETAILS[run.diagramOrigin],
    },
    unaligned > 0 && { name: 'Drafts left standing', value: String(unaligned), detail: 'the model gave no literals' },
    stepwise !== null && {
      name: 'Stepwise accuracy',
      value: percent(stepwise.accuracy),
      detail: `${stepwise.rated} rated; ${span(stepwise.interval)}`,
    },
    medianMs !== null && {
      name: 'Median solving time',
      value: duration(medianMs),
      detail: `${medianSteps ?? '–'} steps a proof`,
    },
    run.isStale && { name: 'Stale', value: 'yes', detail: 'by another version of the solver or grader' },
    usage.calls + usage.cached > 0 && {
      name: 'Calls',
      value: String(usage.calls),
      detail: `${count(usage.promptTokens + usage.completionTokens, 'token')}`,
    },
    usage.cached > 0 && {
      name: 'Replies from the cache',
      value: String(usage.cached),
      detail: 'an earlier run asked the same',
    },
  ];
  return figures.filter((figure) => figure !== false);
}

/** What a reader must know of a run's breakdowns, in the window and in print. */
export function breakdownNote(run: RunReport): string {
  const sentences = [
    !run.complete &&
      `Incomplete: these figures cover ${run.done - run.counts.failed} of ${count(run.total, 'problem')}.`,
    guesses(methodOf(run)) && 'The figures count proved answers only, and no guesses.',
  ];
  return sentences.filter(Boolean).join(' ');
}

export interface Breakdown {
  /** Such as `goal`. */
  by: string;
  field: CategoryField;
  categories: Category[];
}

/** The first begins with a line for the whole run, which `all` names. Levels, labels and proofs stand only where the run has them. */
export function breakdownsOf(run: RunReport, all: string): Breakdown[] {
  const { counts, graded, accuracy, interval, done: total } = run;
  const optional: Breakdown[] = [
    { by: 'level', field: 'levels', categories: run.byLevel },
    { by: 'labels', field: 'labels', categories: run.byLabels },
    { by: 'steps', field: 'steps', categories: run.bySteps },
    { by: 'theorem', field: 'theorems', categories: run.byTheorem },
  ];
  return [
    {
      by: 'goal',
      field: 'goals',
      categories: [{ name: all, total, counts, graded, accuracy, interval }, ...run.byGoal],
    },
    { by: 'shape', field: 'shapes', categories: run.byShape },
    ...optional.filter(({ categories }) => categories.length > 0),
  ];
}

export function runTables(workspace: Workspace, run: RunReport): Table[] {
  const shown = OUTCOMES.filter((outcome) => run.counts[outcome] > 0);
  const note = breakdownNote(run);
  const figures = {
    caption: `Run ${run.id} (${run.kind}, ${run.status}): ${run.title}`,
    heads: ['figure', 'value', ''],
    rows: headlineFigures(run).map(({ name, value, detail }) => [name, value, detail]),
  };
  const breakdowns = breakdownsOf(run, 'all').map(({ by, categories }) => ({
    caption: `Run ${run.id} by ${by}`,
    note,
    heads: [by, 'problems', 'accuracy (95% interval)', ...shown.map(outcomeName)],
    rows: categories.map((each) => [
      each.name,
      each.total,
      withInterval(each),
      ...shown.map((outcome) => each.counts[outcome]),
    ]),
  }));
  const causes = {
    caption: `Why run ${run.id}'s answers are wrong`,
    note,
    heads: ['cause', 'answers', 'share'],
    rows: run.causes.map(({ name, keys, share }) => [name, keys.length, percent(share)]),
  };
  return [figures, ...breakdowns, ...(run.causes.length > 0 ? [causes] : []), provenanceTable(workspace, [run])];
}
