import { only } from '../../core/common/lists.ts';
import { isMachine } from '../../core/problem/credits.ts';
import { SOURCE, WORKING } from '../../core/problem/formalization.ts';
import type { DiagramOrigin } from '../../core/runs/given.ts';
import { findJob } from '../jobs/records.ts';
import { type FormalizationOrigin, originsOf } from '../problems/formalizations.ts';
import { authorsOf } from '../problems/history.ts';
import type { Workspace } from '../store/workspace.ts';
import type { FormalizeConfig } from './formalizing/plan.ts';

/** A larger run is judged by this many of its problems, evenly spaced, so that its report stays quick. */
const MOST_PROBLEMS = 1000;

/** Of the formalizations of one name. Those without diagram literals do not count. */
export function originOfForms(
  workspace: Workspace,
  problems: readonly number[],
  forms: string,
  asOf = Number.MAX_SAFE_INTEGER,
): DiagramOrigin | undefined {
  const step = Math.ceil(problems.length / MOST_PROBLEMS);
  const sample = problems.filter((_, index) => index % step === 0);
  const isOwn = forms === SOURCE || forms === WORKING;
  const stored = originsOf(workspace, sample, isOwn ? SOURCE : forms);
  if (stored.length === 0) return undefined;
  const writers = new Set(stored.flatMap(({ origin, originName }) => (origin === 'run' ? originName : [])));
  const written = new Map([...writers].map((run) => [run, originByWriter(workspace, run, forms)]));
  const originOf = ({ problem, origin, originName, hasDiagram, isCopied }: FormalizationOrigin): DiagramOrigin => {
    if (!hasDiagram) return forms === WORKING ? originOfEdits(workspace, problem, asOf) : 'none';
    if (isOwn || isCopied || origin === 'person') return 'annotated';
    // A file does not tell: published formalizations often hold the data set's own annotation.
    return (origin === 'run' && written.get(originName)) || 'unknown';
  };
  const origins = [...new Set(stored.map(originOf))].filter((origin) => origin !== 'none');
  return origins.length === 0 ? 'none' : origins.includes('unknown') ? 'unknown' : (only(origins) ?? 'mixed');
}

/** Undefined if the run that wrote the formalizations was removed. */
function originByWriter(workspace: Workspace, run: string, forms: string): DiagramOrigin | undefined {
  const config = findJob(workspace, Number(run))?.config as FormalizeConfig | undefined;
  return config?.as === forms ? originOfOutput(config) : undefined;
}

/** What a formalizer writes is annotated if its draft was. Without diagram literals to start from, its model predicts them. */
export function originOfOutput({ diagramOrigin, formalizer, without }: FormalizeConfig): DiagramOrigin {
  return formalizer && (diagramOrigin === 'none' || without.includes('preformalization')) ? 'predicted' : diagramOrigin;
}

/** For a problem that came without diagram literals, by who has written its working formalization. */
function originOfEdits(workspace: Workspace, problem: number, asOf: number): DiagramOrigin {
  const authors = authorsOf(workspace, problem, WORKING, asOf);
  const origins = new Set(authors.map((author) => (isMachine(author) ? 'predicted' : 'annotated')));
  return origins.size === 0 ? 'none' : (only([...origins]) ?? 'mixed');
}
