import { choiceNumbers, goldChoice, goldValue, judgeValue } from '../../../../core/grading/value.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import { faultOfLoading } from '../../../../core/programs/loading.ts';
import { faultOfProgram, type Program, runProgram } from '../../../../core/programs/run.ts';
import { safeName } from '../../export/names.ts';
import type { JsonObject } from '../json.ts';
import type { Log } from '../report.ts';
import { changedFields, type OutgoingProblem } from '../writer.ts';
import { clausesOf, type Pgps9kRecord, SPLITS_FOLDER } from './layout.ts';
import type { WrittenProgram } from './program.ts';
export function newRecord({ problem, splitName }: OutgoingProblem, program: WrittenProgram): JsonObject {
  const { text, clauses, expression } = program;
  const { answer, choices } = keyFields(problem, program);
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
  const given = problem.program ?? before.expression;
  if (expression !== given && given.trim() !== '') {
    const message = `To fit the problem's numbers and PGPSNet's executor, "${given}" is now "${expression}".`;
    log.reports.push({ severity: 'note', ...place, kind: 'renumbered-expression', message });
  }
  const fault = expression.trim() !== '' && faultOfProgram(program, problem);
  if (fault || program.stale) {
    const message = `The expression "${expression}" ${fault ? 'is' : 'may be'} stale${program.stale ? `: ${program.stale}` : ''}. ${fault || 'It still gives the key.'}`;
    log.reports.push({ severity: 'warning', ...place, kind: 'stale-expression', message });
  }
  return {
    ...changedFields(keyFields(problem, program), keyFields(imported)),
    ...changedFields(
      { text, parsing_stru_seqs: clauses.structure, parsing_sem_seqs: clauses.semantics, expression },
      before,
    ),
  };
}

/** PGPSNet's score wants the answer and the right choice within this of the program's value. */
const SCORE_TOLERANCE = 0.005;

/** With a program, a key that is rounded becomes the program's value. */
function keyFields(problem: Problem, program?: Program): JsonObject {
  const value = program ? runProgram(program).value : null;
  const exact = (number: number): number =>
    value !== null && judgeValue(value, problem) && Math.abs(number - value) > SCORE_TOLERANCE / 2 ? value : number;
  const gold = goldValue(problem);
  const choices = choiceNumbers(problem);
  const right = choices[goldChoice(problem)];
  return {
    answer: gold === null ? '' : exact(gold).toFixed(3),
    choices: choices.map((number, index) => {
      if (number === null) return problem.choices[index];
      return Number((number === right && judgeValue(number, problem) ? exact(number) : number).toFixed(3));
    }),
  };
}

/** What would stop PGPSNet from loading the whole file, or leave it nothing to train on. */
export function whyUnfit(record: Pgps9kRecord): string | undefined {
  const { diagram, text, expression, answer, choices } = record;
  if (answer === null) return 'The key is no number';
  if (choices.some((choice) => !Number.isFinite(Number(choice)) || choice === '')) return 'A choice is no number';
  const fault = faultOfLoading(text, clausesOf(record));
  if (fault) return fault;
  if (diagram === '') return 'It has no diagram';
  return expression.trim() === '' ? 'It has no program that PGPSNet can run, and no proof gives one' : undefined;
}
