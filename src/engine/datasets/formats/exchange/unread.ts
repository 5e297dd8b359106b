import { InputError } from '../../../../core/common/errors.ts';
import { omit } from '../../../../core/common/lists.ts';
import { hasKey } from '../../../../core/grading/value.ts';
import { NO_COLUMN, printMapping } from '../../../../core/tables/mapping.ts';
import { guessProblemColumns, PROBLEM_PARTS } from '../../../../core/tables/problem-columns.ts';
import type { JsonObject } from '../json.ts';
import { EXCHANGE_KEYS, type ExchangeRecord } from './record.ts';

/** Refuses a record that would come in without a part which it holds under a key that is not read. */
export function requireNothingLost(record: JsonObject, { problem, formalization, image }: ExchangeRecord): void {
  const unread = omit(record, EXCHANGE_KEYS);
  if (Object.keys(unread).length === 0) return;
  const { mapping } = guessProblemColumns([unread]);
  const has = {
    text:
      problem.text !== '' ||
      (formalization.literals.length > 0 && !PROBLEM_PARTS.text.names.some((name) => name.test(mapping.text ?? ''))),
    answer: hasKey(problem),
    choices: problem.choices.length > 0,
    image: image !== null,
  };
  const lost = (Object.keys(has) as (keyof typeof has)[]).filter(
    (part) => !has[part] && mapping[part] && mapping[part] !== NO_COLUMN,
  );
  if (lost.length === 0) return;
  const flag = printMapping(Object.fromEntries(lost.map((part) => [part, mapping[part]])));
  throw new InputError(
    `It would lose ${lost.map((part) => `the ${PROBLEM_PARTS[part].label} in "${mapping[part]}"`).join(' and ')}, which the exchange format does not read. To read the file as a table, give ${flag}.`,
  );
}
