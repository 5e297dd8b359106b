import { isDeepStrictEqual } from 'node:util';
import { renumberExpression } from '../../../../core/parsers/clauses/expression.ts';
import type { Clauses } from '../../../../core/parsers/clauses/read.ts';
import { writeClauses } from '../../../../core/parsers/clauses/write.ts';
import { type Formalization, SOURCE, WORKING } from '../../../../core/problem/formalization.ts';
import { type Operands, operandsOf } from '../../../../core/programs/loading.ts';
import type { Program } from '../../../../core/programs/run.ts';
import { formalizationAsOf, problemAsOf } from '../../../problems/as-of.ts';
import { readFormalization } from '../../../problems/formalizations.ts';
import { revisionThatSetProgram } from '../../../problems/history.ts';
import { type StoredProblem, sourceFields } from '../../../problems/problems.ts';
import { readSourceRecord, sourceFormat } from '../../../problems/source-records.ts';
import type { Workspace } from '../../../store/workspace.ts';
import { clausesOf, parsePgps9kRecord } from './layout.ts';
import { asWords } from './text.ts';

/** The words whose numbers a program counts. */
interface Basis {
  text: string;
  clauses: Clauses;
}

/** A problem's text, clauses and program, as an export would write them. */
export interface WrittenProgram extends Program, Operands, Basis {
  /** Why the program may no longer fit, after an edit. */
  stale?: string;
}

/** With `isAnew`, the clauses are those that another format's reader would write, without the source's record. */
export function programOf(
  workspace: Workspace,
  problem: StoredProblem,
  formalization: Formalization,
  isAnew = false,
): WrittenProgram {
  const stored = readSourceRecord(workspace, problem.key);
  const record = stored?.format === 'pgps9k' && stored.json.record ? parsePgps9kRecord(stored.json.record) : undefined;
  const source = readFormalization(workspace, problem.key, SOURCE)?.content ?? formalization;
  const old = record && clausesOf(record);
  const wordsFor = (text: string, content: Formalization): Basis => ({
    text: text === record?.text ? text : asWords(text),
    clauses: old && isDeepStrictEqual(content, source) ? old : writeClauses(content, old),
  });
  const now = isAnew
    ? { text: asWords(problem.text), clauses: writeClauses(formalization) }
    : wordsFor(problem.text, formalization);

  function basis(): Basis {
    if (problem.programBasis) return readBasis(problem.programBasis);
    const imported = sourceFields(workspace, problem.key);
    if (problem.program === imported.program) return wordsFor(record?.text ?? imported.text, source);
    // The program was stored without its basis.
    const asOf = revisionThatSetProgram(workspace, problem.key, problem.program ?? '');
    if (asOf === undefined) return now;
    return wordsFor(
      problemAsOf(workspace, problem.key, asOf).text,
      formalizationAsOf(workspace, problem.key, WORKING, asOf),
    );
  }

  const expression = problem.program ?? record?.expression ?? '';
  const before = expression.trim() === '' ? now : basis();
  const renumbered = renumberExpression(expression, before.text, before.clauses, now.clauses, now.text);
  return { ...renumbered, ...now, ...operandsOf(now.text, now.clauses) };
}

/** What to store with a program that is written for the problem as it now stands. People see it in a merge conflict, so it is plain lines. */
export function basisOf({ text, clauses }: WrittenProgram): string {
  const lines = [text, clauses.structure.join('; '), clauses.semantics.join('; ')];
  return lines.map((line) => line.replaceAll('\n', ' ')).join('\n');
}

function readBasis(stored: string): Basis {
  const [text = '', ...lists] = stored.split('\n');
  const [structure = [], semantics = []] = lists.map((list) => list.split('; ').filter(Boolean));
  return { text, clauses: { structure, semantics } };
}

/** Undefined for a problem that has none. That is told without writing its clauses, since most have none. */
export function statedProgram(
  workspace: Workspace,
  problem: StoredProblem,
  formalization: Formalization,
): (Program & Operands) | undefined {
  if (!problem.program && sourceFormat(workspace, problem.key) !== 'pgps9k') return undefined;
  const { expression, numbers, usable } = programOf(workspace, problem, formalization);
  return expression.trim() === '' ? undefined : { expression, numbers, usable };
}
