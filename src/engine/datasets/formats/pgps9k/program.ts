import { isDeepStrictEqual } from 'node:util';
import { programNumbers, renumberExpression } from '../../../../core/parsers/clauses/expression.ts';
import type { Clauses } from '../../../../core/parsers/clauses/read.ts';
import { writeClauses } from '../../../../core/parsers/clauses/write.ts';
import { type Formalization, SOURCE } from '../../../../core/problem/formalization.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import type { Program } from '../../../../core/programs/run.ts';
import { readFormalization, type StoredProblem } from '../../../problems/problems.ts';
import type { Workspace } from '../../../store/workspace.ts';
import { readSourceRecord } from '../../import/source-record.ts';
import { readFields } from '../fields.ts';
import { parseObject } from '../json.ts';
import { clausesOf, type Pgps9kRecord, recordSchema } from './layout.ts';

interface Versions {
  problem: Problem;
  formalization: Formalization;
  source: Formalization;
}

/** A problem's text, clauses and program, as an export would write them. */
export interface WrittenProgram extends Program {
  text: string;
  clauses: Clauses;
  /** Why the source's program may no longer fit, after an edit. */
  stale?: string;
}

/** `before` is the PGPS9K record that the problem came from, if it did. */
export function writtenProgram(
  { problem, formalization, source }: Versions,
  before: Pgps9kRecord | undefined,
): WrittenProgram {
  const old = before && clausesOf(before);
  const clauses = old && isDeepStrictEqual(formalization, source) ? old : writeClauses(formalization, old);
  const text = problem.text === before?.text ? before.text : asWords(problem.text);
  const renumbered =
    problem.program === undefined && old
      ? renumberExpression(before.expression, before.text, old, clauses, text)
      : { expression: problem.program ?? '' };
  return { ...renumbered, text, clauses, numbers: programNumbers(text, clauses) };
}

export function programOf(workspace: Workspace, problem: StoredProblem, formalization: Formalization): WrittenProgram {
  const stored = readSourceRecord(workspace, problem.key);
  const before =
    stored?.format === 'pgps9k' && stored.json.record
      ? readFields(recordSchema, parseObject(stored.json.record))
      : undefined;
  const source = readFormalization(workspace, problem.key, SOURCE)?.content ?? formalization;
  return writtenProgram({ problem, formalization, source }, before);
}

/** Undefined for a problem that has none. That is told without writing its clauses, since most have none. */
export function statedProgram(
  workspace: Workspace,
  problem: StoredProblem,
  formalization: Formalization,
): Program | undefined {
  if (
    !problem.program &&
    !workspace.get("SELECT 1 FROM source_records WHERE problem = ? AND format = 'pgps9k'", problem.key)
  )
    return undefined;
  const { expression, numbers } = programOf(workspace, problem, formalization);
  return expression.trim() === '' ? undefined : { expression, numbers };
}

/** PGPSNet splits a text at single spaces, and takes a name or a number for one word. Geometry3K's LaTeX is spaced out. */
function asWords(text: string): string {
  return text
    .replace(/\$|\\(?:left|right)\b|\^ ?\{? ?\\circ ?\}?|°/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/\\overline ?\{([^{}]*)\}/g, ' $1 ')
    .replace(/\\widehat ?\{([^{}]*)\}/g, '\\widehat $1 ')
    .replace(/(?<=\b[A-Z]) (?=[A-Z]\b)/g, '')
    .replace(/(?<=\d|\\sqrt|\\frac|\}) (?=\{|\\(?:sqrt|frac|pi)|[a-z]\b(?! ?\\| [a-z]{2}))|(?<=\{) | (?=\})/g, '')
    .replace(/(?<=\d[a-z]?|\b[a-z]) ?([-+]) ?(?=\d|[a-z]\b)/g, '$1')
    .replace(/ ?= ?/g, ' = ')
    .replace(/ +(?=[ ,.?](?!\d))/g, '')
    .trim();
}
