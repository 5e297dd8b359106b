import { only } from '../../core/common/lists.ts';
import { isMachine, type LineCredit } from '../../core/problem/credits.ts';
import { SOURCE, WORKING } from '../../core/problem/formalization.ts';
import type { DiagramOrigin } from '../../core/runs/given.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { givenTo, originOfOutput } from './kinds.ts';
import type { Run } from './results.ts';

/** A larger run is judged by this many of its problems, evenly spaced, so that its report stays quick. */
const MOST_PROBLEMS = 1000;

interface Stored {
  problem: number;
  origin: 'person' | 'file' | 'run';
  hasDiagram: 0 | 1;
  isCopied: 0 | 1;
  /** The configuration of the run that wrote it, unless that was removed. */
  writer: string | null;
}

/** Undefined where the run was given no stored formalization, or waits for the run that writes it. */
export function diagramOriginOf(workspace: Workspace, run: Run): DiagramOrigin | undefined {
  const { forms, diagramOrigin } = givenTo(run) ?? {};
  if (forms === undefined) return diagramOrigin;
  const problems = selectKeys(workspace, 'SELECT problem FROM run_rows WHERE run = ?', run.id);
  const found = originOfForms(workspace, problems, forms, run.asOf);
  return found === 'unknown' ? (diagramOrigin ?? found) : found;
}

/** Of the formalizations of one name. Those without diagram literals do not count. */
export function originOfForms(
  workspace: Workspace,
  problems: readonly number[],
  forms: string,
  asOf = Number.MAX_SAFE_INTEGER,
): DiagramOrigin | undefined {
  const step = Math.ceil(problems.length / MOST_PROBLEMS);
  const keys = JSON.stringify(problems.filter((_, index) => index % step === 0));
  const storedAs = (name: string): Stored[] =>
    workspace.all<Stored>(
      `SELECT f.problem, f.origin, instr(f.content, '"origin":"diagram"') > 0 AS hasDiagram,
         instr(f.flags, '"copied-points"') > 0 AS isCopied,
         (SELECT json_remove(config, '$.problems', '$.prompts') FROM jobs
          WHERE f.origin = 'run' AND key = f.origin_name AND config ->> 'as' = f.name) AS writer
       FROM json_each(?) wanted CROSS JOIN formalizations f ON f.problem = wanted.value AND f.name = ?`,
      keys,
      name,
    );
  const isOwn = forms === SOURCE || forms === WORKING;
  const stored = storedAs(isOwn ? SOURCE : forms);
  if (stored.length === 0) return undefined;
  const originOf = ({ problem, origin, hasDiagram, isCopied, writer }: Stored): DiagramOrigin => {
    if (!hasDiagram) return forms === WORKING ? originOfEdits(workspace, problem, asOf) : 'none';
    if (isOwn || isCopied || origin === 'person') return 'annotated';
    // A file does not tell: published formalizations often hold the data set's own annotation.
    return writer === null ? 'unknown' : originOfOutput(JSON.parse(writer));
  };
  const origins = [...new Set(stored.map(originOf))].filter((origin) => origin !== 'none');
  return origins.length === 0 ? 'none' : origins.includes('unknown') ? 'unknown' : (only(origins) ?? 'mixed');
}

/** For a problem that came without diagram literals, by who has written its working formalization. */
function originOfEdits(workspace: Workspace, problem: number, asOf: number): DiagramOrigin {
  const sql =
    "SELECT author, credits FROM revisions WHERE problem = ? AND part = ? AND key <= ? AND kind <> 'discarded'";
  const authors = workspace
    .all<{ author: string; credits: string | null }>(sql, problem, WORKING, asOf)
    .flatMap(({ author, credits }) => {
      const credited: LineCredit[] = JSON.parse(credits ?? '[{}]');
      return credited.map((credit) => credit.author ?? author);
    });
  const origins = new Set(authors.map((author) => (isMachine(author) ? 'predicted' : 'annotated')));
  return origins.size === 0 ? 'none' : (only([...origins]) ?? 'mixed');
}
