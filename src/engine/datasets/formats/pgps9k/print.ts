import { isDeepStrictEqual } from 'node:util';
import { goldValue } from '../../../../core/grading/value.ts';
import { renumberExpression } from '../../../../core/parsers/clauses/expression.ts';
import { writeClauses } from '../../../../core/parsers/clauses/write.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import { safeName } from '../../export/names.ts';
import type { JsonObject } from '../json.ts';
import type { Log } from '../report.ts';
import { changedFields, type OutgoingProblem } from '../writer.ts';
import { clausesOf, type Pgps9kRecord, SPLITS_FOLDER } from './layout.ts';

export function newRecord({ problem, formalization, splitName }: OutgoingProblem): JsonObject {
  const { structure, semantics } = writeClauses(formalization);
  const { text, answer, choices } = questionFields(problem);
  return {
    diagram: problem.image ? `${safeName(`${splitName}_${problem.id}`)}.png` : '',
    text,
    parsing_stru_seqs: structure,
    parsing_sem_seqs: semantics,
    expression: '',
    answer,
    type: problem.shapes[0] ?? '',
    book: '',
    page: '',
    choices,
  };
}

export function editedFields(outgoing: OutgoingProblem, before: Pgps9kRecord, log: Log): JsonObject {
  const { problem, imported, formalization, source, splitName } = outgoing;
  const question = changedFields(questionFields(problem), questionFields(imported));
  const old = clausesOf(before);
  const { structure, semantics } = isDeepStrictEqual(formalization, source) ? old : writeClauses(formalization, old);
  const renumbering = renumberExpression(before.expression, before.text, old, { structure, semantics }, problem.text);
  const { expression } = renumbering;
  const hasOtherAnswer = 'answer' in question && expression.trim() !== '';
  const stale = renumbering.stale ?? (hasOtherAnswer && `the answer is now ${question.answer}`);
  const place = { file: `${SPLITS_FOLDER}/${splitName}.json`, id: problem.id };
  if (expression !== before.expression) {
    const message = `The edit moved the problem's numbers, so "${before.expression}" is now "${expression}".`;
    log.reports.push({ severity: 'note', ...place, kind: 'renumbered-expression', message });
  }
  if (stale) {
    const message = `The expression "${expression}" may be stale: ${stale}. Check it and the answer.`;
    log.reports.push({ severity: 'warning', ...place, kind: 'stale-expression', message });
  }
  return {
    ...question,
    ...changedFields({ parsing_stru_seqs: structure, parsing_sem_seqs: semantics, expression }, before),
  };
}

function questionFields(problem: Problem): JsonObject {
  return {
    text: problem.text,
    answer: goldValue(problem)?.toFixed(3) ?? '',
    choices: problem.choices.map((choice, index) => {
      const value = problem.choiceValues[index] ?? null;
      return value === null ? choice : Number(value.toFixed(3));
    }),
  };
}
