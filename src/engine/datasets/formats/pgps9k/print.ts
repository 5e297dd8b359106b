import { choiceNumbers, goldValue } from '../../../../core/grading/value.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import { faultOfProgram } from '../../../../core/programs/run.ts';
import { safeName } from '../../export/names.ts';
import type { JsonObject } from '../json.ts';
import type { Log } from '../report.ts';
import { changedFields, type OutgoingProblem } from '../writer.ts';
import { type Pgps9kRecord, SPLITS_FOLDER } from './layout.ts';
import type { WrittenProgram } from './program.ts';
export function newRecord(
  { problem, splitName }: OutgoingProblem,
  { text, clauses, expression }: WrittenProgram,
): JsonObject {
  const { answer, choices } = keyFields(problem);
  return {
    diagram: problem.image ? `${safeName(`${splitName}_${problem.id}`)}.png` : '',
    text,
    parsing_stru_seqs: clauses.structure,
    parsing_sem_seqs: clauses.semantics,
    expression,
    answer,
    type: problem.shapes[0] ?? '',
    book: '',
    page: '',
    choices,
  };
}

export function editedFields(
  { problem, imported, splitName }: OutgoingProblem,
  before: Pgps9kRecord,
  program: WrittenProgram,
  log: Log,
): JsonObject {
  const { text, clauses, expression } = program;
  const place = { file: `${SPLITS_FOLDER}/${splitName}.json`, id: problem.id };
  if (expression !== before.expression && problem.program === undefined) {
    const message = `The edit moved the problem's numbers, so "${before.expression}" is now "${expression}".`;
    log.reports.push({ severity: 'note', ...place, kind: 'renumbered-expression', message });
  }
  const fault = expression.trim() !== '' && faultOfProgram(program, problem);
  if (fault || program.stale) {
    const message = `The expression "${expression}" ${fault ? 'is' : 'may be'} stale${program.stale ? `: ${program.stale}` : ''}. ${fault || 'It still gives the key.'}`;
    log.reports.push({ severity: 'warning', ...place, kind: 'stale-expression', message });
  }
  return {
    ...changedFields(keyFields(problem), keyFields(imported)),
    ...changedFields(
      { text, parsing_stru_seqs: clauses.structure, parsing_sem_seqs: clauses.semantics, expression },
      before,
    ),
  };
}

function keyFields(problem: Problem): JsonObject {
  return {
    answer: goldValue(problem)?.toFixed(3) ?? '',
    choices: choiceNumbers(problem).map((value, index) =>
      value === null ? problem.choices[index] : Number(value.toFixed(3)),
    ),
  };
}

/** What would stop PGPSNet from loading the whole file, or leave it nothing to train on. */
export function whyUnfit({
  diagram,
  text,
  parsing_stru_seqs,
  parsing_sem_seqs,
  expression,
  answer,
  choices,
}: Pgps9kRecord): string | undefined {
  if (answer === null) return 'The key is no number';
  if (choices.some((choice) => !Number.isFinite(Number(choice)) || choice === '')) return 'A choice is no number';
  if ([text, ...parsing_stru_seqs, ...parsing_sem_seqs].some((words) => words.split(' ').includes('')))
    return 'Its text or a clause has an empty word';
  if (diagram === '') return 'It has no diagram';
  return expression.trim() === '' ? 'It has no solution program, and no proof gives one' : undefined;
}
