import { z } from 'zod';
import { listed } from '../../core/audit/finding.ts';
import { InputError } from '../../core/common/errors.ts';
import { count } from '../../core/common/numbers.ts';
import { SOURCE, WORKING } from '../../core/problem/formalization.ts';
import { requireIdle } from '../jobs/records.ts';
import { allDatasets, type Dataset, requireDataset } from '../problems/datasets.ts';
import { formalizationNames, readFormalization, requireFormalizationName } from '../problems/formalizations.ts';
import { countRows } from '../problems/of-dataset.ts';
import { problemKeys, readProblem } from '../problems/problems.ts';
import { awaitsJudgement, readSignOffs } from '../problems/sign-offs.ts';
import { sourcesOf } from '../problems/variants.ts';
import { dependentsOf } from '../runs/experiments/dependents.ts';
import { factsOf, kindOf } from '../runs/kinds.ts';
import { countRatings } from '../runs/ratings.ts';
import { listRuns, type Run, readRun } from '../runs/results.ts';
import { isInRun } from '../runs/run-rows.ts';
import type { Workspace } from '../store/workspace.ts';

/** Runs; or a data set, one of its problems, or its formalizations of one name, for all problems or for one. */
export const removalSchema = z.union([
  z.strictObject({ runs: z.array(z.int()).min(1) }),
  z.strictObject({ dataset: z.string(), problem: z.int().optional(), forms: z.string().optional() }),
]);
export type Removal = z.infer<typeof removalSchema>;

/** What a person is told before they confirm. */
export interface RemovalPlan {
  subject: string;
  goes: string[];
  stays: string[];
  /** The runs that go or, with one problem, that lose its result. */
  runs: number[];
}

const IMAGES = 'Images that nothing else uses, once no backup needs them';

/** Changes nothing. Throws if the removal is not possible. */
export function planRemoval(workspace: Workspace, removal: Removal, job?: number): RemovalPlan {
  if ('runs' in removal) return planForRuns(workspace, [...new Set(removal.runs)]);
  const dataset = requireDataset(workspace, removal.dataset);
  const problem = removal.problem === undefined ? undefined : readProblem(workspace, removal.problem);
  if (problem && problem.dataset !== dataset.key)
    throw new InputError(`"${dataset.name}" has no problem ${problem.id}.`);
  requireIdle(workspace, dataset.name, job);
  const runs = listRuns(workspace).filter((run) => run.config.dataset === dataset.name);
  const amount = (table: string, values?: Record<string, unknown>): number =>
    countRows(workspace, table, { dataset: dataset.key, problem: problem?.key }, values);
  const hasRow = ({ id }: Run): boolean => problem !== undefined && isInRun(workspace, id, problem.key);

  if (removal.forms !== undefined) {
    const { forms } = removal;
    requireStoredForms(workspace, dataset, forms);
    const formalized = amount('formalizations', { name: forms });
    if (formalized === 0) throw new InputError(`Problem ${problem?.id} has no formalization named "${forms}".`);
    const using = runs.filter(
      (run) =>
        FORMS_KEYS.some((key) => (run.config as Record<string, unknown>)[key] === forms) && (!problem || hasRow(run)),
    );
    const goes = counted([
      [formalized, 'formalization'],
      [amount('revisions', { part: forms }), 'revision'],
    ]);
    const subject = `"${forms}" from ${problem ? `problem ${problem.id}` : dataset.name}`;
    return {
      subject,
      goes: [...goes, ...(problem ? resultsIn(using) : using.map(describeRun))],
      stays: [],
      runs: using.map(({ id }) => id),
    };
  }

  const work = counted([
    [amount('revisions'), 'revision'],
    [amount('comments'), 'comment'],
    [amount('assignments'), 'assignment'],
    [amount('dismissals'), 'dismissed finding'],
  ]);
  const others = formalizationNames(workspace, dataset).filter(
    (name) => name !== SOURCE && name !== WORKING && (!problem || readFormalization(workspace, problem.key, name)),
  );
  const shared = [...work, ...(others.length > 0 ? [`The formalizations ${listed(others)}`] : [])];
  const elsewhere = [`Findings of other problems that name ${problem ? 'it' : 'its problems'} as a twin`, IMAGES];
  const stays = ['The files that it was imported from, exports and releases'];
  if (problem && awaitsJudgement(workspace, problem.key))
    stays.push('Its place in the sample of a sign-off, where it then counts as faulty');
  if (!problem) {
    const staying = listRuns(workspace).filter((run) => run.config.dataset !== dataset.name);
    requireUnneeded(staying, problemKeys(workspace, dataset), `the variants in ${dataset.name}`);
    for (const other of allDatasets(workspace).filter(({ key }) => sourcesOf(workspace, key).includes(dataset.key)))
      stays.push(`The variants in ${other.name}, which then cannot be compared with their originals`);
    const goes = [
      count(problemKeys(workspace, dataset).length, 'problem'),
      ...shared,
      ...counted([[readSignOffs(workspace, dataset.key).length, 'sign-off']]),
      ...runs.map(describeRun),
      ...elsewhere,
    ];
    return { subject: `the data set ${dataset.name}`, goes, stays, runs: runs.map(({ id }) => id) };
  }
  requireUnneeded(listRuns(workspace), [problem.key], `problem ${problem.id}`);
  const scored = runs.filter(hasRow);
  return {
    subject: `problem ${problem.id} of ${dataset.name}`,
    goes: [...shared, ...resultsIn(scored), ...elsewhere],
    stays,
    runs: scored.map(({ id }) => id),
  };
}

function requireUnneeded(runs: Run[], problems: number[], name: string): void {
  const removed = new Set(problems);
  const needing = runs.find(
    (run) =>
      !run.complete &&
      factsOf(run)
        .needs?.flat()
        .some((key) => removed.has(key)),
  );
  if (needing) throw new InputError(`Evolution ${needing.id} needs ${name} to go on. Finish or remove that run first.`);
}

/** The keys under which a run's configuration names formalizations. */
export const FORMS_KEYS = ['forms', 'given', 'diagram', 'as'];

export function requireStoredForms(workspace: Workspace, dataset: Dataset, forms: string): void {
  if (forms === SOURCE || forms === WORKING)
    throw new InputError(`"${forms}" is part of the data set, and cannot be renamed or removed by itself.`);
  requireFormalizationName(workspace, dataset, forms);
}

function planForRuns(workspace: Workspace, ids: number[]): RemovalPlan {
  const runs = ids.map((id) => readRun(workspace, id));
  const { waiting, tested } = dependentsOf(workspace, ids);
  const running = [...runs, ...waiting].find(({ status }) => status === 'running');
  if (running) throw new InputError(`Run ${running.id} is running. Let it end or cancel it first.`);
  const replies = runs.reduce((total, { usage }) => total + usage.calls + usage.cached, 0);
  return {
    subject: `${ids.length === 1 ? 'run' : 'runs'} ${listed(ids.map(String))}`,
    goes: [
      ...runs.map(describeRun),
      ...waiting.map(
        ({ id, title }) =>
          `Run ${id} (${title}), which has not begun and cannot without ${ids.length === 1 ? 'it' : 'them'}`,
      ),
      ...counted([[countRatings(workspace, ids), 'rating']]),
      ...(replies > 0
        ? [`The replies to ${count(replies, 'call')}, which later runs then cannot take from the cache`]
        : []),
    ],
    stays: [
      ...runs.flatMap((run) => kindOf(run).remains?.(run) ?? []),
      ...tested.map(({ id }) => `Run ${id}, with its results on the test problems`),
    ],
    runs: [...ids, ...waiting.map(({ id }) => id)],
  };
}

function counted(amounts: [number, string][]): string[] {
  return amounts.flatMap(([amount, noun]) => (amount > 0 ? count(amount, noun) : []));
}

function describeRun(run: Run): string {
  return `Run ${run.id} (${run.kind}: ${run.title}), with ${count(run.done, kindOf(run).report?.unit ?? 'result')}`;
}

function resultsIn(runs: Run[]): string[] {
  return runs.map(({ id }) => `Its result in run ${id}, whose figures then change`);
}
